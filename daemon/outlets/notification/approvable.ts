import { basename } from 'node:path';
import { ownWords } from '../../../src/config/language.ts';
import type { Request } from '../../../src/core/answers.ts';
import { fill, joined } from '../../../src/core/phrase.ts';
import { isShownWhole } from '../../../src/desktop/notice-text.ts';

const MAX_CALL_LENGTH = 120;
const MAX_PLACE_LENGTH = 80;
/** Right-to-left letters reorder what is beside them, with no control character. */
const MISLEADING = /[\p{C}\p{DI}\u0590-\u08ff\ufb1d-\ufefc]|[^\S ]| {3}/u;

/** Where a request comes from: the link `host`, or else this machine, on which `home` is the person's. */
export interface Machine {
  home: string;
  host?: string;
}

/** The whole request on one short line, and its place on a second. Undefined where a notification could misshow or would hide any of it. */
export function approvableText(
  request: Request,
  { home, host }: Machine,
  placeWords = ownWords({}).screen.place,
): string | undefined {
  if (request.kind !== 'permission' || request.warnings.length > 0) return undefined;
  const { tool, detail, project, folder } = request;
  const whole = detail.type === 'command' ? detail.command : detail.type === 'input' && JSON.stringify(detail.input);
  if (!whole || whole.length > MAX_CALL_LENGTH || !project || !folder) return undefined;
  const shortFolder = `${folder}/`.startsWith(`${home}/`) ? `~${folder.slice(home.length)}` : folder;
  const place = joined(
    fill(placeWords, '', {
      folder: [{ text: host ? `${host}:${folder}` : shortFolder }],
      project: [{ text: basename(project) }],
    }),
  );
  const lines = [`${tool}: ${whole}`, place];
  if (place.length > MAX_PLACE_LENGTH || lines.some((line) => MISLEADING.test(line))) return undefined;
  const text = lines.join('\n');
  return isShownWhole(text) ? text : undefined;
}
