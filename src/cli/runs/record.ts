// A run is an agent that `nudge run` started in tmux. Its files are named after its id.
import { listFolder, readJson, readStart, removeFile, replaceFile } from '../../system/files.ts';
import { asObject } from '../../system/json.ts';
import type { Paths } from '../../system/paths.ts';
import type { ProcessId } from '../../system/process.ts';

export const RUN_VERSION = 1;

export interface Run {
  version: typeof RUN_VERSION;
  id: string;
  agent: string;
  project: string;
  /** Unix milliseconds. */
  createdAt: number;
  tmux: { program: string; socket: string; name: string; pane: string };
  /** The pane's first process, which ends with the agent. */
  process: ProcessId;
}

/** How the agent exited, and what its pane then showed. */
export interface RunEnding {
  status: number;
  screen: string;
  at: number;
}

const MAX_ENDING_BYTES = 1024 * 1024;

const folderOf = (paths: Paths) => paths.runs;

export function runFiles(paths: Paths, id: string) {
  const stem = `${folderOf(paths)}/${id}`;
  return { script: `${stem}.sh`, ending: `${stem}.ending`, record: `${stem}.json` };
}

export function saveRun(paths: Paths, run: Run): void {
  replaceFile(runFiles(paths, run.id).record, JSON.stringify(run));
}

export function removeRun(paths: Paths, id: string): void {
  for (const file of Object.values(runFiles(paths, id))) removeFile(file);
}

/** Newest first. A damaged record, or one of another version, is passed over. */
export function readRuns(paths: Paths): Run[] {
  return listFolder(folderOf(paths))
    .flatMap((name) => /^([0-9a-f]+)\.json$/.exec(name)?.[1] ?? [])
    .flatMap((id) => parseRun(id, readJson(runFiles(paths, id).record)) ?? [])
    .sort((a, b) => b.createdAt - a.createdAt);
}

function parseRun(id: string, value: unknown): Run | undefined {
  const { version, agent, project, createdAt, tmux, process } = asObject(value);
  const { program, socket, name, pane } = asObject(tmux);
  const whole =
    version === RUN_VERSION &&
    [agent, project, program, socket, name, pane].every((field) => typeof field === 'string') &&
    [createdAt, asObject(process).pid].every(Number.isFinite);
  return whole ? { ...(value as Run), id } : undefined;
}

/** The file is the exit status on a line, then the screen. There is none when the pane itself was killed. */
export function readEnding(paths: Paths, id: string): RunEnding | undefined {
  const file = readStart(runFiles(paths, id).ending, MAX_ENDING_BYTES);
  const [status = '', ...rows] = file?.text.split('\n') ?? [];
  if (!file || !/^\d+$/.test(status)) return undefined;
  const screen = rows.map((row) => row.trimEnd()).join('\n');
  return { status: Number(status), screen: screen.replace(/^\n+/, '').trimEnd(), at: file.modifiedAt };
}
