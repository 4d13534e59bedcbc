import { formatDuration } from '../../core/duration.ts';
import { findPaths } from '../../system/paths.ts';
import { oneLine } from '../answer/text.ts';
import { alignColumns } from '../columns.ts';
import { configInForce } from '../config-in-force.ts';
import { type LinkRow, readLinkRows, summarise } from './rows.ts';

export async function listLinks({ json }: { json?: boolean }): Promise<void> {
  const paths = findPaths(process.env);
  configInForce(paths);
  const rows = await readLinkRows(paths);
  if (json) console.log(JSON.stringify(rows.map(asJson), null, 2));
  else if (rows.length === 0) console.log('There are no links. `nudge link add NAME` makes one.');
  else console.log(alignColumns(rows.map(cellsOf)).join('\n'));
}

const asJson = ({ name, state, since, reason, version, sessions, command }: LinkRow) => ({
  name,
  state,
  since: since === undefined ? null : new Date(since).toISOString(),
  reason: reason ?? null,
  version: version ?? null,
  sessions,
  command,
});

function cellsOf(row: LinkRow): string[] {
  const { name, state, since, reason = '', version } = row;
  const age = since === undefined ? '' : ` for ${formatDuration(Date.now() - since)}`;
  const detail = state === 'up' ? summarise(row) : `${reason}${version ? ` It has voice-nudge ${version}.` : ''}`;
  return [name, state + age, oneLine(detail)];
}
