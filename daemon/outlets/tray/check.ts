// The tray's lines in `nudge doctor`.
import type { Check } from '../../../src/system/check.ts';
import type { Lacks } from '../../../src/ui/tray/protocol.ts';
import { type HelperState, TRY_AGAIN } from './supervisor.ts';

const PARTS: Record<keyof Lacks, string> = {
  icon: 'Tray icon',
  popover: 'Popover',
  flash: 'Frame',
  keys: 'Enter and Esc',
};
const INSTEAD = 'Notifications take its place';

export function checkTray(
  state: HelperState,
  { wantsKeys, brokenBy }: { wantsKeys: boolean; brokenBy?: string },
): Check[] {
  const name = 'Tray';
  if (state.is === 'off') return [{ name, status: 'ok', detail: 'switched off in config.json' }];
  if (state.is !== 'running') {
    const { detail, fix } =
      state.is === 'unable' ? state.problem : { detail: 'it is still starting', fix: 'Run `nudge doctor` again.' };
    return [{ name, status: 'warn', detail: `${sentence(detail)} ${INSTEAD}.`, fix }];
  }
  const broken = brokenBy && { detail: `it keeps failing: ${brokenBy}`, fix: `Mend what that names. ${TRY_AGAIN}` };
  const lacks = { ...state.lacks, popover: state.lacks.popover ?? broken, keys: wantsKeys && state.lacks.keys };
  const warnings = (Object.keys(PARTS) as (keyof Lacks)[]).flatMap((part): Check[] => {
    const problem = lacks[part];
    if (!problem) return [];
    const detail = part === 'popover' ? `${sentence(problem.detail)} ${INSTEAD}.` : problem.detail;
    return [{ name: PARTS[part], status: 'warn', detail, fix: problem.fix }];
  });
  return [{ name, status: 'ok', detail: 'its helper is running' }, ...warnings];
}

const sentence = (text: string) => text.replace(/\.?$/, '.');
