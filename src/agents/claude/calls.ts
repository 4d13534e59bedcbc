// Which tool call a dialog is about, and whether the client has got past it.
import { parseRecord, timeOf } from '../../../matcher/transcript/json.ts';
import { fingerprint } from '../../core/fingerprint.ts';
import { asList, asObject, asText, type JsonObject } from '../../system/json.ts';
import { ifReadable } from '../transcripts/file.ts';
import { MAX_PARSED_BYTES } from '../transcripts/happening.ts';
import { linesFromEnd } from '../transcripts/lines-from-end.ts';

const MAX_SCAN_BYTES = 2 * 1024 * 1024;

/** PermissionRequest has no tool use id, and a built-in tool's input differs between events. These fields do not. */
export function callOf(tool: string, input: JsonObject, subagent: string | undefined): string {
  const subject = [input.command, input.file_path, input.notebook_path, input.path, input.url].find(asText);
  const details = tool.startsWith('mcp__') ? Object.entries(input).sort() : [input.pattern, input.query, input.offset];
  const rest = details.some(Boolean) ? JSON.stringify(details) : '';
  return fingerprint(`${subagent ?? ''}\n${tool}\n${(asText(subject) ?? '').trim()}${rest}`);
}

/**
 * Whether the newest call with this fingerprint has been started, or has got its result, since its dialog opened. That
 * tells one answered dialog from the others in a queue. Never throws.
 */
export function isPastDialog(path: string, call: string, subagent: string | undefined, openedAt: number): boolean {
  const isPast = ifReadable(path, (file) => {
    const decidedAt = new Map<unknown, number>();
    for (const line of linesFromEnd(file, MAX_SCAN_BYTES)) {
      const isOfCall = line.length <= MAX_PARSED_BYTES && /"(tool_use|tool_use_id|call-started)"/.test(line.head);
      const record = isOfCall ? parseRecord(line.text()) : undefined;
      // A second terminal writes this for each call that the first is still asking about.
      if (!record || record.toolCallEnded === 'end_unknown') continue;
      const at = timeOf(record) ?? 0;
      if (record.type === 'call-started') decidedAt.set(record.toolUseId, at);
      for (const block of asList(asObject(record.message).content).map(asObject)) {
        if (block.type === 'tool_result' && !decidedAt.has(block.tool_use_id)) decidedAt.set(block.tool_use_id, at);
        if (block.type === 'tool_use' && callOf(asText(block.name) ?? '', asObject(block.input), subagent) === call)
          return (decidedAt.get(block.id) ?? 0) > openedAt;
      }
    }
    return false;
  });
  return isPast ?? false;
}
