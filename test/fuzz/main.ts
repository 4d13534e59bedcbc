// Runs the fuzz targets, one after another. Usage: npm run fuzz -- [NAME…] [--minutes N] [--seed S]
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { createHome } from '../rig/home.ts';
import { cpuMs } from './growth.ts';
import { link } from './link.ts';
import { patterns } from './patterns.ts';
import { sentences } from './sentences.ts';
import { settings } from './settings.ts';
import { socket } from './socket.ts';
import { transcripts } from './transcripts.ts';

/** Each takes a scratch HOME, and gives its properties by name. */
const TARGETS = { transcripts, sentences, patterns, socket, link, settings };
const RUNS_PER_SEED = 50;
const MAX_SHRINK_MS = 20_000;
const MAX_SHOWN_CHARS = 1500;

const shorten = (text) =>
  text.replace(/(.{1,12}?)\1{20,}/gs, (run, unit) => `‹${unit}›×${run.length / unit.length}`).slice(0, MAX_SHOWN_CHARS);

function readArguments() {
  const options = { minutes: { type: 'string', default: '1' }, seed: { type: 'string', default: '1' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [minutes, seed] = [Number(values.minutes), Number(values.seed)];
  const unknown = positionals.find((name) => !Object.hasOwn(TARGETS, name));
  if (unknown) throw new Error(`No target "${unknown}". There are: ${Object.keys(TARGETS).join(', ')}.`);
  if (!(minutes >= 0) || !Number.isInteger(seed)) throw new Error('--minutes takes a number, and --seed a whole one.');
  return { names: positionals.length > 0 ? positionals : Object.keys(TARGETS), minutes, seed };
}

/** The properties share the time equally. Each is tried with the first seed, and then the next, until it fails. */
async function fuzz(name, properties, { minutes, seed }) {
  const all = Object.entries(properties).map(([title, property]) => ({ title, property, seed, runs: 0, ms: 0 }));
  const [deadline, cpuBefore] = [performance.now() + minutes * 60_000, cpuMs()];
  for (;;) {
    const [next] = all.filter(({ failed }) => !failed).sort((a, b) => a.ms - b.ms);
    if (!next || (next.runs > 0 && performance.now() > deadline)) break;
    const start = performance.now();
    const result = await fc.check(next.property, {
      seed: next.seed,
      numRuns: RUNS_PER_SEED,
      interruptAfterTimeLimit: MAX_SHRINK_MS,
    });
    next.ms += performance.now() - start;
    next.runs += result.numRuns;
    next.failed = result.counterexample !== null;
    if (next.failed) {
      console.log(`FAIL ${next.title}\n  npm run fuzz -- ${name} --minutes 0 --seed ${next.seed}`);
      for (const text of [fc.stringify(result.counterexample), String(result.errorInstance)])
        console.log(`  ${shorten(text)}`);
    }
    next.seed++;
  }
  console.log(`${name}: ${((cpuMs() - cpuBefore) / 1000).toFixed(0)} s of this process's CPU`);
  for (const { title, runs, failed } of all)
    console.log(`  ${failed ? 'FAIL' : 'ok  '} ${String(runs).padStart(8)} runs  ${title}`);
  if (all.some(({ failed }) => failed)) process.exitCode = 1;
}

let request;
try {
  request = readArguments();
} catch (error) {
  console.error(error.message);
  process.exit(2);
}
for (const name of request.names) {
  const home = createHome();
  try {
    await fuzz(name, await TARGETS[name](home), request);
  } finally {
    await home.dispose();
  }
}
