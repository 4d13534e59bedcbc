// Hearing what the daemon says on the default schedule, without waiting for it.
import { randomUUID } from 'node:crypto';
import { existsSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../../../src/system/files.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { until } from '../../rig/until.ts';

/** Makes the session's wait that many minutes old. */
export function backdate(home, id, minutes) {
  replaceFile(`${home.paths.attempts}/${id}.ts`, `${Math.floor(Date.now() / 1000) - minutes * 60}\n`);
}

/** Writes a nudge as a script would, and waits for the daemon to take it up. */
export async function scriptNudge(home, text, id = randomUUID()) {
  replaceFile(`${home.paths.nudges}/${id}`, `${text}\n`);
  await until(() => existsSync(`${home.paths.attempts}/${id}.ts`));
  return id;
}

/** Lines as they would have been, had no two sessions happened to fall due together. */
export function separately(lines) {
  return lines.flatMap((line) => {
    const [, opening, parts] = /^(.*?), \d+ sessions are waiting\. (.*)$/.exec(line) ?? [];
    if (!parts) return [line];
    return parts.split(/ (?=A note: |The (?:\S+ ){1,8}session[.,] )/).map((part) => {
      return `${opening}, back over here${part.replace(/^A note:/, '.').replace(/^The /, ' on the ')}`;
    });
  });
}

export const heard = (home, words) => separately(home.spoken()).filter((line) => line.includes(words));

/** Resolves with the line once `words` have been spoken `count` times. */
export const hear = (home, words, count = 1) => until(() => heard(home, words)[count - 1]);

/** Has one more nudge spoken. Whatever was due before it has then been spoken too, or never will be. */
export async function drain(home) {
  const words = `Sentinel ${randomUUID()}`;
  backdate(home, await scriptNudge(home, words), 16);
  return hear(home, words);
}

/** Long enough that a held voice does not reach its deadline. */
export const longText = (words) => `${words} ${'and so on '.repeat(90)}then?`;

/** A `speech` setting whose lines last until `release`. A line that starts over another is recorded as OVERLAP. */
export function heldVoice(home) {
  const script = `cd "$0"; line=$(cat)
    [ -s voice.pid ] && kill -0 "$(cat voice.pid)" && echo OVERLAP >> spoken.txt
    echo $$ > voice.pid; printf '%s\\n' "$line" >> spoken.txt
    while [ -d "$0" ] && [ ! -e released ]; do sleep 0.05; done`;
  return {
    speech: { command: ['/bin/sh', '-c', script, home.root] },
    pid: () => Number(readOr(join(home.root, 'voice.pid'))),
    release: () => writeFileSync(join(home.root, 'released'), ''),
  };
}

/** Resolves with the daemon's pid once that process has gone. */
export async function killDaemon(home, signal = 'SIGKILL') {
  const pid = home.daemonPid();
  process.kill(pid, signal);
  await until(() => home.daemonPid() !== pid);
  return pid;
}

/** Waits for another daemon than `pid` without running a command, which would itself start one. */
export const revivedFrom = (home, pid) => until(() => ![undefined, pid].includes(home.daemonPid()));

/** A nudge file that a script wrote that many hours ago. */
export function staleNudge(home, id, hours = 5) {
  const [file, seconds] = [`${home.paths.nudges}/${id}`, Date.now() / 1000 - hours * 3600];
  writeWithFolders(file, `The job ${id} has failed.\n`);
  utimesSync(file, seconds, seconds);
}
