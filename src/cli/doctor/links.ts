import { type Check, fail, ok } from '../../system/check.ts';
import type { Paths } from '../../system/paths.ts';
import { oneLine } from '../answer/text.ts';
import { NO_ANSWER, NO_DAEMON, settledLinkRows, summarise } from '../link/rows.ts';

/** The daemon is asked, since a link that opens from this shell may still fail with the daemon's variables. */
export async function checkLinks(paths: Paths): Promise<Check[]> {
  return (await settledLinkRows(paths)).map((row) => {
    const { name, state, reason = NO_ANSWER } = row;
    if (state === 'up') return ok(`Link ${name}`, oneLine(`up, ${summarise(row)}`));
    const fix = `Run \`nudge link add ${name}\` to test and mend it, or \`nudge link remove ${name}\`.`;
    return fail(`Link ${name}`, oneLine(`down. ${reason}`), reason === NO_DAEMON ? 'Run `nudge daemon start`.' : fix);
  });
}
