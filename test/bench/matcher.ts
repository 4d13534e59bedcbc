// `npm run bench:matcher -- FILE`: how right each rule set is on a file of labelled messages.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { parseLabelled } from './matcher-labels.ts';
import { judgeAll, mistakeOf, score } from './matcher-score.ts';

const RULE_SETS = ['default', 'classic'];
const SHOWN_CHARS = 400;
const SHOWN_PROBLEMS = 20;
const USAGE = `Usage: npm run bench:matcher -- FILE [--misses] [--rules default|classic] [--by lang|source]
FILE has a JSON object a line: "text", "label" (wait, done or unclear), and optionally "ask", "lang" and "source".
--misses lists what the default rules get wrong, or those that --rules names.`;

function fail(message) {
  console.error(message);
  process.exit(2);
}

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { misses: { type: 'boolean' }, rules: { type: 'string' }, by: { type: 'string', default: 'lang' } },
    });
    if (positionals.length !== 1 || !RULE_SETS.includes(values.rules ?? 'default')) fail(USAGE);
    return { ...values, file: positionals[0], content: readFileSync(positionals[0], 'utf8') };
  } catch (error) {
    return fail(`${error.message}\n${USAGE}`);
  }
}

function printScores(rules, results, by) {
  const groupOf = (result) => String(result[by] ?? '(none)');
  const groups = results.some((result) => result[by]) ? [...new Set(results.map(groupOf))].sort() : [];
  const width = Math.max(8, ...groups.map((name) => name.length));
  const print = (name, cells) =>
    console.log(`${name.padEnd(width)}  ${cells.map((cell) => cell.padEnd(20)).join('')}`.trimEnd());
  const share = ([count, of]) => (of === 0 ? '-' : `${(count / of).toFixed(3)} ${count}/${of}`);
  const row = (name, { precision, recall, unmarkedRecall, coverage, rawCoverage, unclear }) =>
    print(name, [precision, recall, unmarkedRecall, coverage, rawCoverage, unclear].map(share));

  console.log();
  print(rules, ['precision', 'recall', 'recall, no final ?', 'ask coverage', 'raw ask coverage', 'unclear spoken']);
  const all = score(results);
  row('all', all);
  for (const name of groups) row(name, score(results.filter((result) => groupOf(result) === name)));
  console.log(`median ${all.medianMs.toFixed(3)} ms a message`);
}

function printMiss(result) {
  const { id, line, lang, source, text, ask, verdict } = result;
  console.log(`\n${[mistakeOf(result), `line ${line}`, id, lang, source].filter(Boolean).join('  ')}`);
  console.log(`  rule: ${verdict.rule}${verdict.matched ? ` ${JSON.stringify(verdict.matched)}` : ''}`);
  if (ask) console.log(`  ask:  ${JSON.stringify(ask)}`);
  if (verdict.tail) console.log(`  tail: ${JSON.stringify(verdict.tail)}`);
  console.log(`  end:  ${JSON.stringify(text.slice(-SHOWN_CHARS))}`);
}

const { file, content, misses, rules, by } = readArguments();
const { items, problems } = parseLabelled(content);
if (problems.length > 0) {
  const shown = problems.slice(0, SHOWN_PROBLEMS).map((problem) => `${file}, ${problem}`);
  fail([...shown, `Lines that are no labelled message: ${problems.length}. Nothing was scored.`].join('\n'));
}
if (items.length === 0) fail(`${file} has no messages.\n${USAGE}`);

const runs = (rules ? [rules] : RULE_SETS).map((name) => ({ name, results: judgeAll(items, name) }));
if (misses) for (const result of runs[0].results.filter(mistakeOf)) printMiss(result);
const count = (label) => `${items.filter((item) => item.label === label).length} ${label}`;
console.log(`\n${file}: ${items.length} messages, ${['wait', 'done', 'unclear'].map(count).join(', ')}`);
for (const { name, results } of runs) printScores(name, results, by);
