// What goes wrong while the sessions work. Each fault lasts until `isOver`, and then puts things right.
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { HOUR } from '../../src/core/duration.ts';
import { listFolder, replaceFile } from '../../src/system/files.ts';
import { poll } from '../../src/system/poll.ts';
import { SCHEDULE_MS } from './model.ts';
import { signal } from './processes.ts';
import { PATIENCE_MS } from './session.ts';

const DAMAGES = [
  (bytes) => bytes.subarray(0, bytes.length >> 1),
  (bytes) => Buffer.alloc(bytes.length),
  (bytes) => Buffer.from(bytes).reverse(),
  () => '',
  () => 'null',
  () => '{"version":1,"waits":7}',
  () => '{"version":1,"title":7,"turn":7,"origin":{"env":{},"project":7}}',
];

export function createFaults(world, crowd, random) {
  const { home, desktop, disk, clock, ledger, tally } = world;
  const { paths } = home;
  const until = (isOver, mostMs = Infinity) => poll(isOver, mostMs);
  async function repeat(isOver, [soonestMs, latestMs], work) {
    do await work();
    while (!(await until(isOver, random.between(soonestMs, latestMs))));
  }
  const during = (begin, end) => async (isOver) => {
    await begin();
    await until(isOver);
    await end();
    const before = desktop.posted();
    if (!(await until(() => desktop.posted() > before, PATIENCE_MS))) world.fail('notifications did not come back');
  };

  function damage(file) {
    try {
      writeFileSync(file, random.pick(DAMAGES)(readFileSync(file)));
      tally('files damaged');
    } catch (error) {
      if (error.code !== 'ENOENT') throw error;
    }
  }

  const fullDisk = (options) => async (isOver) => {
    // No reminder can be counted meanwhile, so in the end every session would be waiting for one.
    const end = Date.now() + 20_000;
    await repeat(
      () => isOver() || Date.now() > end,
      [50, 500],
      () => disk.fill(options),
    );
    disk.free();
  };

  return {
    none: (isOver) => until(isOver),
    hungNotifier: during(
      () => desktop.hang(true),
      () => desktop.hang(false),
    ),
    noDisplay: during(desktop.stopDisplay, desktop.startDisplay),
    noBus: during(desktop.stopBus, desktop.startBus),

    /** Call it at rest: the line that hangs is a script's nudge, which no answer will cut off. */
    async hangVoice() {
      const [key, from] = ['backup', Date.now()];
      world.voice.hangOnce();
      const wait = { key, words: key, from, fewest: 3, most: 3 };
      ledger.run.waits.push(wait);
      replaceFile(`${paths.nudges}/${key}`, `${key}\n`);
      if (!(await until(world.voice.hasHung, PATIENCE_MS))) world.fail('the voice was never started');
      return async () => {
        const isRetired = await until(() => !listFolder(paths.nudges).includes(key), PATIENCE_MS);
        Object.assign(wait, isRetired ? { retiredBy: Date.now() } : { isStuck: true });
      };
    },

    async kills(isOver) {
      world.killsHooks = true;
      await repeat(isOver, [1000, SCHEDULE_MS.at(-1)], () => {
        const [pid, at] = [home.daemonPid(), Date.now()];
        if (!pid || !signal(pid, 'SIGKILL')) return;
        ledger.run.kills.push({ at, pid });
        tally('daemons killed');
      });
      world.killsHooks = false;
      // With every session waiting, no hook would come to start it.
      await home.nudge(['daemon', 'start'], { env: desktop.env });
    },

    fullDisk: fullDisk({ inodes: false }),
    noInodes: fullDisk({ inodes: true }),

    async deletions(isOver) {
      world.losesRecords = true;
      await repeat(isOver, [3000, 12_000], () =>
        world.outOfOrder.alone(() => {
          for (const { account } of crowd.live) account.recordLost();
          // As `rm -rf` does, it fails where the product writes into the folder again at once.
          const isMoved = random.chance(0.3);
          if (isMoved) renameSync(paths.state, `${paths.state}.gone`);
          try {
            rmSync(isMoved ? `${paths.state}.gone` : paths.state, { recursive: true, force: true });
          } catch (error) {
            if (error.code !== 'ENOTEMPTY') throw error;
          }
          tally('state folders deleted');
        }),
      );
    },

    async damage(isOver) {
      world.losesRecords = true;
      await repeat(isOver, [200, 1000], () =>
        world.outOfOrder.alone(() => {
          const all = [...crowd.live];
          const waiting = all.filter(({ account }) => account.standing().some(({ retiredBy }) => !retiredBy));
          for (const { id, account } of [random.pick(all), random.pick(waiting)].filter(Boolean)) {
            account.recordLost();
            damage(`${paths.records}/${id}.json`);
          }
          damage(
            random.pick([
              paths.daemonFile,
              paths.logFile,
              paths.lastGoodConfigFile,
              `${paths.state}/hook-cache-claude-Stop`,
            ]),
          );
        }),
      );
    },

    async clockOn(isOver) {
      await world.outOfOrder.alone(() => {
        clock.move(8 * HOUR);
        ledger.hoursPassed();
      });
      await until(isOver);
    },

    async clockBack(isOver) {
      clock.move(-HOUR);
      await until(isOver);
    },
  };
}
