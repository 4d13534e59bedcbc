// The soak: its options, its stages in order, and its report. docs/testing.md has the method.
import { writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { readLog } from '../../src/store/log.ts';
import { check, partsOf } from './check.ts';
import { createCrowd } from './crowd.ts';
import { restartDaemon } from './daemon.ts';
import { createFaults } from './faults.ts';
import { idleNodeMb, reportFlat, sample } from './flat.ts';
import { killHooks } from './hook.ts';
import { createRandom } from './random.ts';
import { reportSweepCost } from './sweep-cost.ts';
import { WITNESS_MS } from './voice.ts';
import { createWorld } from './world.ts';

const text = (value) => ({ type: 'string', default: value });
const { values } = parseArgs({
  options: { sessions: text('200'), events: text('10000'), seed: text('1'), only: text(''), dump: text('') },
});
const options = { ...values, sessions: Number(values.sessions), events: Number(values.events) };
const STAGES = { steady, kills, disk, state, clock, sweep: () => {} };
const chosen = options.only ? options.only.split(',') : Object.keys(STAGES);
if (!(options.sessions >= 1 && options.events >= 1) || chosen.some((name) => !STAGES[name])) {
  console.error(`--sessions and --events take a number, and --only some of ${Object.keys(STAGES)}.`);
  process.exit(2);
}

const startedAt = Date.now();
const world = await createWorld();
const { home, ledger } = world;
const crashed = new Promise((_resolve, reject) => {
  world.crash = reject;
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => reject(new Error(`Stopped by ${signal}.`)));
});
const crowd = createCrowd(world, options);
const faults = createFaults(world, crowd, createRandom(options.seed, 'faults'));
const samples = [];
/** The decision log, which rotates and is deleted on the way. */
const log = new Map();
setInterval(() => {
  for (const entry of readLog(home.paths)) log.set(`${entry.at} ${entry.session} ${entry.outcome}`, entry);
}, 4000);

/** Lets the sessions work under a fault, for that share of the run's events. */
async function play(fault, share) {
  const end = world.events() + share * options.events;
  crowd.open();
  await faults[fault](() => world.events() >= end);
  console.log(
    `${String(Math.round((Date.now() - startedAt) / 1000)).padStart(5)} s  ${world.events()} events  ${fault}`,
  );
}

/** One daemon's life, under the faults that it has to outlive. */
async function steady() {
  const rest = async () => {
    await crowd.rest();
    samples.push(await sample(home, world.events()));
  };
  await restartDaemon(world);
  await play('none', 0.1);
  await rest();
  await play('none', 0.08);
  await rest();
  const heard = await faults.hangVoice();
  await play('hungNotifier', 0.06);
  await heard();
  await play('noDisplay', 0.04);
  await play('noBus', 0.04);
  await rest();
  await play('none', 0.1);
  await rest();
}

function kills() {
  return play('kills', 0.15);
}

async function disk() {
  await play('none', 0.02);
  for (const fault of ['fullDisk', 'none', 'noInodes', 'none']) await play(fault, 0.03);
}

async function state() {
  await play('deletions', 0.08);
  await play('damage', 0.06);
}

async function clock() {
  world.clock.move(0);
  await restartDaemon(world);
  await play('none', 0.03);
  await play('clockOn', 0.04);
  await play('clockBack', 0.06);
}

async function soak() {
  for (const name of chosen) {
    await STAGES[name]();
    await crowd.rest();
  }
  // The rests add events of their own, but a full disk may have ended its share early.
  if (!options.only && world.events() < options.events) {
    await play('none', 1 - world.events() / options.events);
    await crowd.rest();
  }
  await delay(2 * WITNESS_MS);
}

function judge() {
  const run = { ...ledger.run, lines: world.voice.lines() };
  const { faults: found, fates } = check(run);
  const reminders = run.lines.flatMap((line) => partsOf(line.text)).length;
  console.table(Object.fromEntries([...world.counts].sort()));
  console.table(fates);
  console.log(
    `Seed ${options.seed}: ${world.events()} events in ${crowd.all.size} sessions, ${crowd.live.size} at once.`,
  );
  console.log(`${run.waits.length} waits, ${reminders} reminders in ${run.lines.length} lines.`);
  for (const kind of ['lost', 'false', 'twice', 'misdirected']) {
    const own = found.filter((fault) => fault.kind === kind);
    console.log(`${own.length > 0 ? 'FAIL' : 'ok  '}  ${kind}: ${own.length}`);
    for (const { session, detail } of own.slice(0, 10)) console.log(`        ${session}: ${detail.slice(0, 200)}`);
  }
  if (!world.counts.has('answers delivered') && reminders > 0) world.fail('no answer went through the panel');
  for (const { outcome } of log.values()) if (outcome.startsWith('daemon: ')) world.fail(outcome);
  for (const failure of new Set(world.failures)) console.log(`FAIL  ${failure}`);
  if (found.length > 0 || world.failures.length > 0) process.exitCode = 1;
  const events = Object.fromEntries([...crowd.all].map(([name, { history }]) => [name, history]));
  if (options.dump) writeFileSync(options.dump, JSON.stringify({ ...run, found, events, log: [...log.values()] }));
}

try {
  await Promise.race([soak(), crashed]);
  judge();
  if (samples.length > 0) reportFlat(samples, await idleNodeMb());
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
world.panel.close();
await home.nudge(['daemon', 'stop']);
killHooks();
world.disk.unmount();
await home.dispose();
if (chosen.includes('sweep')) await reportSweepCost(options.sessions);
console.log(`${process.exitCode ? 'Failed' : 'Passed'} in ${Math.round((Date.now() - startedAt) / 1000)} s.`);
process.exit();
