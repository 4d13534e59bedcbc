// Where this copy is installed, which decides who may replace it.
import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { name } from '../../../package.json';
import { errorCode } from '../../system/files.ts';
import { shellQuote } from '../../system/shell-quote.ts';

const packageIn = (prefix: string) => `${prefix}/lib/node_modules/${name}`;

/** npm's global prefix that holds `dist`, or what to do instead of installing. The prefix `/` is an empty string. */
export function placeOf(dist: string): { prefix: string; instead?: undefined } | { instead: string } {
  const folder = dirname(dist);
  const prefix = folder.slice(0, -packageIn('').length);
  if (folder === packageIn(prefix)) return { prefix };
  if (/\/plugins\/(cache|marketplaces)\//.test(folder)) {
    return { instead: `This copy is a Claude Code plugin. Update it with \`claude plugin update ${name}@${name}\`.` };
  }
  if (/\/(_npx|dlx)\//.test(folder)) {
    return {
      instead: "This copy is in npx's cache. Download the release, run `npm install -g` on it, then `nudge setup`.",
    };
  }
  if (existsSync(`${folder}/.git`)) {
    return { instead: `This copy is a clone. Update it with \`cd ${shellQuote(folder)} && git pull && npm ci\`.` };
  }
  return { instead: `This copy, in ${folder}, is no global npm package. Update it the way that you installed it.` };
}

export function assertWritable(prefix: string): void {
  for (const folder of [dirname(packageIn(prefix)), packageIn(prefix), `${prefix}/bin`].filter(existsSync)) {
    try {
      accessSync(folder, constants.W_OK);
    } catch (error) {
      throw new Error(
        `you cannot write to ${folder} (${errorCode(error)}). Download the release and run \`npm install -g\` on it ` +
          "as that folder's owner, or with a --prefix of your own and then `nudge setup`.",
      );
    }
  }
}
