// The modes in which an approved plan can go on. No payload says which of them the terminal offers.
import { parseRecord, timeOf } from '../../../matcher/transcript/json.ts';
import { readCommandLine } from '../../system/command-line.ts';
import { readJson } from '../../system/files.ts';
import { asObject, asText, type JsonObject } from '../../system/json.ts';
import type { Env } from '../../system/paths.ts';
import { ifReadable } from '../transcripts/file.ts';
import { MAX_PARSED_BYTES } from '../transcripts/happening.ts';
import { linesFromEnd } from '../transcripts/lines-from-end.ts';
import { readReport } from './registry.ts';
import { profileOf, projectOf, settingsFiles } from './settings.ts';

const MAX_SCAN_BYTES = 8 * 1024 * 1024;
const BYPASS_FLAG = /^--(allow-)?dangerously-skip-permissions$|^--permission-mode=bypassPermissions$/;

export function planModes(payload: JsonObject, env: Env): { id: string; label: string }[] {
  const settings = settingsFiles(projectOf(payload, env), env).map((file) => asObject(readJson(file)));
  const permissions = settings.map((each) => asObject(each.permissions));
  const isDisabled = (key: string) => [...settings, ...permissions].some((each) => each[key] === 'disable');
  const pid = Number(env.CLAUDE_PID);
  const hasBypass =
    !isDisabled('disableBypassPermissionsMode') &&
    (permissions.some(({ defaultMode }) => defaultMode === 'bypassPermissions') || wasStartedForBypass(pid));
  const { startedAt } = readReport(`${payload.session_id}`, { profile: profileOf(env), process: { pid } }) ?? {};
  const hasAuto = !isDisabled('disableAutoMode') && hasUsedAuto(asText(payload.transcript_path), startedAt);
  return [
    ...(hasBypass ? [{ id: 'bypassPermissions', label: 'Approve, and bypass permissions (no more prompts)' }] : []),
    ...(hasAuto ? [{ id: 'auto', label: 'Approve, and use auto mode' }] : []),
    { id: 'acceptEdits', label: 'Approve, and accept edits' },
    { id: 'default', label: 'Approve, and ask before edits' },
  ];
}

/** The client refuses this mode to a hook unless the session was started with it at hand. */
function wasStartedForBypass(pid: number): boolean {
  const args = (pid > 0 && readCommandLine(pid)?.args) || [];
  return args.some((arg, index) => BYPASS_FLAG.test(arg) || BYPASS_FLAG.test(`${arg}=${args[index + 1]}`));
}

/**
 * The client takes auto mode from a hook even where a policy forbids it, and some policies are in no file. So it is
 * offered only if this run has been in it, or has had its checks, which plan mode uses wherever auto mode is at hand.
 */
function hasUsedAuto(transcript: string | undefined, startedAt: number | undefined): boolean {
  if (!transcript || !startedAt) return false;
  const found = ifReadable(transcript, (file) => {
    for (const line of linesFromEnd(file, MAX_SCAN_BYTES)) {
      const text = line.length <= MAX_PARSED_BYTES ? line.text() : '';
      const record = /"permissionMode":"auto"|"serverClassifierRequest":"/.test(text) ? parseRecord(text) : undefined;
      const at = record && (record.permissionMode === 'auto' || record.serverClassifierRequest) && timeOf(record);
      if (typeof at === 'number') return at >= startedAt;
    }
    return false;
  });
  return found ?? false;
}
