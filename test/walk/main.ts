// `npm run walk`: its options and its report. docs/testing.md has the method.
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { useRelease } from '../../.scripts/testing/clients.mjs';
import { DRIVERS } from './drivers.ts';
import { shrink } from './shrink.ts';
import { interruption, replay, type Stretch, walk } from './walk.ts';
import { Disagreement, formatMoves, parseMoves } from './walker.ts';

/** Each stretch has a HOME of its own, which keeps a failing sequence short enough to shrink. */
const STRETCH = 50;

const text = (value) => ({ type: 'string', default: value });
const { values } = parseArgs({
  options: {
    client: text(Object.keys(DRIVERS).join(',')),
    steps: text('200'),
    seed: text('1'),
    jobs: text('2'),
    replay: text(''),
    'no-shrink': { type: 'boolean' },
  },
});
const clients = values.client.split(',').map((each) => each.split('@'));
const [steps, jobs] = [Number(values.steps), Number(values.jobs)];
if (clients.some(([id]) => !DRIVERS[id]) || ![steps, jobs].every((n) => Number.isInteger(n) && n > 0)) {
  console.error(`--client takes NAME or NAME@VERSION, of ${Object.keys(DRIVERS)}. --steps and --jobs take a number.`);
  process.exit(2);
}

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => {
    process.exitCode = 130;
    interruption.abort();
  });
}

async function reportFailure(client: string, driver, { taken, error }: Stretch) {
  const isDisagreement = error instanceof Disagreement;
  console.log(`${isDisagreement ? 'DISAGREEMENT' : 'STUCK'} after: ${formatMoves(taken)}\n${error.message}`);
  process.exitCode = 1;
  if (!isDisagreement || values['no-shrink']) return;
  console.log('Looking for the shortest sequence that gives it.');
  const shortest = await shrink(taken, async (moves) => {
    const again = await replay(driver, moves);
    return again.error instanceof Disagreement ? again.taken : undefined;
  });
  console.log(`Shortest: npm run walk -- --client ${client} --replay '${formatMoves(shortest)}'`);
}

for (const [id, wanted] of clients) {
  const [client, driver, startedAt] = [`${id}@${useRelease(id, wanted)}`, DRIVERS[id], Date.now()];
  const seeded = values.seed.split(',').flatMap((seed) =>
    Array.from({ length: Math.ceil(steps / STRETCH) }, (_, index) => ({
      name: `seed ${seed}, stretch ${index + 1}`,
      go: () => walk(driver, `${seed} ${index}`, Math.min(STRETCH, steps - index * STRETCH)),
    })),
  );
  const plans = values.replay ? [{ name: 'replay', go: () => replay(driver, parseMoves(values.replay)) }] : seeded;
  const stretches = await pLimit(jobs).map(plans, async ({ name, go }) => {
    const stretch = await go();
    if (interruption.signal.aborted) return stretch;
    console.log(`${stretch.error ? 'FAIL' : 'ok  '}  ${client}, ${name}: ${stretch.taken.length} steps`);
    if (stretch.error) await reportFailure(client, driver, stretch);
    return stretch;
  });
  const names = stretches.flatMap(({ taken }) => taken.map(({ name }) => name)).sort();
  console.log([...new Set(names)].map((name) => `${name} ${names.filter((each) => each === name).length}`).join(', '));
  const failed = stretches.filter(({ error }) => error).length;
  console.log(
    `${client}: ${names.length} steps, ${failed} failed, in ${Math.round((Date.now() - startedAt) / 1000)} s.`,
  );
}
