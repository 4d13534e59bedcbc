// How soon the voice starts after a deadline, and stops after an answer, as seen from the speech program.
import { once } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { readSession } from '../../src/store/store.ts';
import { makeFolder } from '../../src/system/files.ts';
import { pretendSession } from '../rig/events.ts';
import { createHome } from '../rig/home.ts';
import { reportDelays } from './report.ts';

const ROUNDS = 10;
const THRESHOLD_MS = 1000;

export async function reminderDelay() {
  const home = createHome();
  const marks = join(home.root, 'marks');
  makeFolder(marks);
  const watcher = watch(marks);
  const timeOf = async (mark) => {
    while ((await once(watcher, 'change'))[1] !== mark);
    return Date.now();
  };
  try {
    const voice = 'trap \': > "$0/stopped"; exit\' TERM; : > "$0/started"; sleep 60 & wait';
    home.configure({ schedule: [`${THRESHOLD_MS}ms`], speech: { command: ['/bin/sh', '-c', voice, marks] } });
    await home.nudge(['daemon', 'start']);
    const session = pretendSession(home);
    const starts = [];
    const stops = [];
    for (let round = 0; round < ROUNDS; round++) {
      const started = timeOf('started');
      await session.stop('Want me to commit this?');
      const { since } = readSession(home.paths, session.id).waits[0].reminders;
      starts.push((await started) - since - THRESHOLD_MS);

      const stopped = timeOf('stopped');
      const answeredAt = Date.now();
      await session.prompt('Yes');
      stops.push((await stopped) - answeredAt);
    }
    reportDelays('Deadline to voice', starts, 1000);
    reportDelays('Answer to silence', stops, 500);
  } finally {
    watcher.close();
    await home.dispose();
  }
}
