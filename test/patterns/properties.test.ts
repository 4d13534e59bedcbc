// biome-ignore-all lint/suspicious/noTemplateCurlyInString: shell code
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesGlob } from '../../src/patterns/glob.ts';
import { matchPatterns } from '../../src/patterns/match.ts';
import { parsePatterns } from '../../src/patterns/parse.ts';
import { fitsPieces } from '../../src/patterns/wildcard.ts';
import { shellQuote } from '../../src/system/shell-quote.ts';
import { scratchHome } from '../rig/scratch.ts';

const SEEDED = { seed: 1, numRuns: 1000 };
const madeOf = (...pieces) => fc.array(fc.constantFrom(...pieces)).map((chosen) => chosen.join(''));
const { patterns } = parsePatterns('Bash(probe:*)');
const matches = (subject) => matchPatterns(patterns, { tool: 'Bash', subject }).length > 0;

const SEEDS = ['probe', 'probe a', 'A=1 probe', 'env probe', 'pro"be" a', 'probes', 'echo probe', ': "a; probe"'];
/** Each either always runs the code, or never does. */
const CONTEXTS = [
  (code) => `true && { ${code}\n}`,
  (code) => `false || ( ${code}\n) 2>&1`,
  (code) => `: # it's; probe\n${code}`,
  (code) => `: <<'END'\nDon't "\nEND\n${code}`,
  (code) => `if true; then ${code}\nfi`,
  (code) => `for a in 1; do ${code}\ndone | cat`,
  (code) => `case a in a) ${code}\n;; esac`,
  (code) => `: "$( ${code}\n)"`,
  (code) => `: \${none:-$( ${code}\n)}`,
  (code) => `: \`${code.replace(/[\\`$]/g, '\\$&')}\n\``,
  (code) => `cat <( ${code}\n)`,
  (code) => `bash -c ${shellQuote(code)}`,
  (code) => `eval ${shellQuote(code)}`,
  (code) => `: ${shellQuote(code)}`,
  (code) => `: "${code.replace(/["\\`$]/g, '\\$&')}"`,
];

test('a rule matches exactly when bash runs its program', async () => {
  const code = fc
    .tuple(fc.constantFrom(...SEEDS), fc.array(fc.constantFrom(...CONTEXTS), { maxLength: 3 }))
    .map(([seed, contexts]) => contexts.reduce((inner, wrap) => wrap(inner), seed));
  const samples = fc.sample(code, { seed: 1, numRuns: 300 });
  const home = scratchHome();
  home.stub('probe', 'echo "$SAMPLE" >&3');
  const input = samples
    .map((each, index) => `SAMPLE=${index} bash -c ${shellQuote(each)} 3>&1 >&2 </dev/null`)
    .join('\n');
  const ran = (await home.exec('bash', [], { input })).stdout.split('\n').map((index) => samples[index]);
  expect(ran.length).toBeGreaterThan(100);
  expect(samples.filter((each) => matches(each) !== ran.includes(each))).toEqual([]);
});

test('no text after a command hides it', () => {
  const noise = madeOf(...' \n\\\'"`(){}#;&|<$a', '$(', '${', '<<', '((', 'if ', 'done');
  fc.assert(
    fc.property(noise, (text) => matches(`probe a\n${text}`)),
    SEEDED,
  );
});

test('each line is blank, a comment, a rule or a problem, and a rule reads back as itself', () => {
  const text = madeOf(...'()*# \n/a', 'Bash(', 'Edit(', ':*', ')\n');
  fc.assert(
    fc.property(text, (file) => {
      const { patterns, problems } = parsePatterns(file);
      const meant = file.split('\n').flatMap((line, index) => (/^ *(#|$)/.test(line) ? [] : [index + 1]));
      expect(new Set([...patterns, ...problems].map(({ line }) => line))).toEqual(new Set(meant));
      for (const each of patterns) expect(parsePatterns(each.rule).patterns).toEqual([{ ...each, line: 1 }]);
    }),
    SEEDED,
  );
});

test('a glob agrees with the regular expression that it stands for', () => {
  const asRegExp = (glob) =>
    glob.replace(/(?<=\/)(\*{2,}\/)+|\*+|\?/g, (mark) =>
      mark.endsWith('/') ? '(.*/)?' : ({ '*': '[^/]*', '?': '[^/]' }[mark] ?? '.*'),
    );
  fc.assert(
    fc.property(
      madeOf(...'a/*?', '**'),
      madeOf(...'ab/'),
      (glob, path) => matchesGlob(glob, path) === new RegExp(`^${asRegExp(glob)}$`).test(path),
    ),
    SEEDED,
  );
});

test('a wildcard agrees with the regular expression that it stands for, from any start', () => {
  fc.assert(
    fc.property(madeOf(...'ab*'), madeOf(...'ab'), fc.subarray([0, 1, 2, 3]), (rule, text, places) => {
      const starts = places.filter((place) => place <= text.length);
      const expression = new RegExp(`^${rule.replaceAll('*', '.*')}$`);
      return fitsPieces(rule.split('*'), text, starts) === starts.some((start) => expression.test(text.slice(start)));
    }),
    SEEDED,
  );
});
