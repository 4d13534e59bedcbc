// patterns.txt, and the commands that it is held against. Bash itself says whether a command runs.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: shell code
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { DEFAULT_PATTERNS } from '../../src/patterns/defaults.ts';
import { importRules } from '../../src/patterns/import.ts';
import { matchPatterns } from '../../src/patterns/match.ts';
import { parsePatterns } from '../../src/patterns/parse.ts';
import { shellQuote } from '../../src/system/shell-quote.ts';
import { growsLinearly } from './growth.ts';
import { madeOf, mutatedText, oneOf } from './inputs.ts';

const FILE_PIECES = [
  ...'()*?#:/~ \t\na\ufeff\u00a0',
  'Bash(',
  'edit(',
  'Mcp(',
  ':*',
  '**',
  ')\n',
  '__',
  ') #',
  ...'",[]{\\.',
];
/** Bash runs these, so they hold no slash, no loop and no program's name. */
const SYNTAX = [
  ...' \n\t\\\'"`(){}[]#;|<$!=E',
  ...['$(', '${', "$'", '$[', '<<E', "<<'E'", '<<-E', '<<<', '\nE\n', '((', '))', '[[ ', ' ]]', '&&', '\\\n', ': '],
  ...['if ', 'then ', 'fi', 'case E in ', ';;', 'esac', 'a[', ' ]', 'declare '],
];

const SPELLINGS = [
  ...['probe', '\\probe', "'probe'", 'pro"be"', "$'\\x70robe'", '$"probe"', 'pro\\\nbe', '"$STUBS"/probe'],
].flatMap((name) => [`${name} go`, `${name}\t"go" on`, `${name} \\\n go`, `${name} 2>&1 go`]);
const WRAPPERS = [
  ...['A=1', 'A+=1', 'A="a b"', '2>&1', '!', 'time', 'time -p', 'command', 'command -p --', 'builtin command', 'exec'],
  ...[
    'exec -a b',
    'env',
    'env -u A',
    'env -- A=1',
    'env a.b=1',
    'env -C .',
    'env -uA',
    'nice -n 1',
    'nice -1',
    'nohup',
  ],
  ...['timeout 9', 'timeout -s KILL 9s', 'timeout --signal=KILL 1e2', 'timeout "$NINE"', 'timeout -k 1 -- $NINE'],
  ...['stdbuf -o L', 'setsid -w', 'xargs', 'xargs -n 1', 'xargs -d ,', "xargs -E ''", 'ionice -c 3', 'eval', 'coproc'],
];
const simple = fc
  .tuple(fc.array(oneOf(WRAPPERS), { maxLength: 3 }), oneOf(SPELLINGS))
  .map(([wrappers, command]) => [...wrappers, command].join(' '));

const doubleQuote = (code) => `"${code.replace(/["\\`$]/g, '\\$&')}"`;
/** The code stands in for `%`. */
const FRAMES = [
  ...['true && %', 'false || %', ': | %', ': |& %', '% & wait', '{ %\n} 2>&1', '( %\n)', ': # a\\\n%', 'f() { %\n}; f'],
  ...['function f { %\n}; f', 'if %\nthen :; fi', 'if false; then :; elif :; then %\nfi', 'for a in 1; do %\ndone'],
  ...['until %\n:; do :; done', 'for ((a=0; a<1; a++)) { %\n}', 'case a in (b) ;; a) :;& c) %\nesac', ': "$( %\n)"'],
  ...['a=$( %\n)', 'a=( $( %\n) )', 'a[$( %\n)0]=1', 'declare a=( [0]=$( %\n) )', 'export a="$( %\n)"', 'cat <( %\n)'],
  ...[': ${none:-$( %\n)}', ': "${PWD#$( %\n)}"', ': ${PWD/a/$( %\n)}', ': ${PWD:$( %\n)0}', ': ${a[$( %\n)0]}'],
  ...[': $(( $( %\n) + 1 ))', '(( $( %\n) + 1 ))', ': $[ $( %\n) + 1 ]', '[[ -n $( %\n) ]]', '[[ a =~ ($( %\n)) ]]'],
  ...[': {a,$( %\n)}', ': <<<$( %\n)', ': >a$( %\n)', ': <<END\n$( %\n)\nEND', 'for a in $( %\n); do :; done'],
  ...['case $( %\n) in a) esac', 'case a in $( %\n)) esac', ': $(( %\n) )', ': $"$( %\n)"', '[[ a == @($( %\n)) ]]'],
  ...[
    "bash <<'IN'\n%\nIN",
    "cat <<'IN' | sh\n%\nIN",
    ': "$(bash <<\'IN\'\n%\nIN\n)"',
    ': "$(. /dev/stdin <<\'IN\'\n:; %\nIN\n)"',
  ],
];
/** The code stands in for `%` as one quoted word. */
const RUNNERS = [
  ...['bash -c %', 'sh -ec %', 'bash -c -- %', 'bash -o pipefail -c %', 'bash -c -o pipefail %', 'bash -c +e %'],
  ...[
    'bash -co pipefail %',
    'bash --norc -c % a',
    'env bash -c %',
    'eval %',
    'eval -- %',
    'builtin eval %',
    'bash <<<%',
  ],
  ...[
    'trap % EXIT',
    'bash -s <<<%',
    'xargs sh -c %',
    'xargs -I @ sh -c % <<<a',
    'find . -maxdepth 0 -exec sh -c % \\;',
  ],
  ...[
    'source /dev/stdin <<<%',
    '{ bash; } <<<%',
    'env -S "bash -c" %',
    "env '-Ssh -c' %",
    'env --split-string="A=1 sh" -c %',
    'eval : \\; %',
  ],
];
const fill = (frame, code) => frame.replace('%', () => code);
const context = fc.oneof(
  oneOf(FRAMES).map((frame) => (code) => fill(frame, code)),
  fc.tuple(oneOf(RUNNERS), oneOf([shellQuote, doubleQuote])).map(
    ([runner, quote]) =>
      (code) =>
        fill(runner, quote(code)),
  ),
  fc.constant((code) => `: \`${code.replace(/[\\`$]/g, '\\$&')}\n\``),
);
const nested = fc
  .tuple(simple, fc.array(context, { maxLength: 4 }))
  .map(([command, contexts]) => contexts.reduce((code, wrap) => wrap(code), command));
const noise = madeOf(SYNTAX, { maxLength: 8 });

const RULES = parsePatterns(`Bash(probe go:*)\nBash(sudo * a * b)\nBash(* a *b)\n${DEFAULT_PATTERNS}`).patterns;
const isAsked = (subject) => matchPatterns(RULES, { tool: 'Bash', subject }).includes(RULES[0]);
const file = fc.oneof(madeOf(FILE_PIECES), mutatedText(fc.constant(DEFAULT_PATTERNS), FILE_PIECES));

export function patterns(home) {
  const stub = home.stub('probe', '[ "$1" = go ] && echo ran >&3');
  const env = { STUBS: stub.replace(/\/probe$/, ''), NINE: '9' };
  async function assertAskedIfRun(code) {
    if (isAsked(code)) return;
    const script = `bash -c ${shellQuote(code)} 3>&1 >&2 </dev/null`;
    const { stdout } = await home.exec('bash', ['-c', script], { env, timeout: 10_000 });
    assert.ok(!stdout.includes('ran'), 'Bash ran it, and no rule matched');
  }
  return {
    'a command that runs is asked about, however it is wrapped or chained': fc.asyncProperty(nested, assertAskedIfRun),
    'no syntax round a command hides it': fc.asyncProperty(
      noise,
      oneOf(['\n', ';', '$(']),
      noise,
      (before, gap, after) => assertAskedIfRun(`${before}${gap}probe go ${gap === '$(' ? ')' : '\n'}${after}`),
    ),
    'each line is blank, a comment, a rule or a problem, whatever it ends in': fc.property(file, (text) => {
      const read = parsePatterns(text);
      const meant = text.split('\n').flatMap((line, index) => (/^\s*(#|$)/.test(line) ? [] : [index + 1]));
      assert.deepEqual(new Set([...read.patterns, ...read.problems].map(({ line }) => line)), new Set(meant));
      // Where a rule itself holds `) #`, only a comment after it tells where it ends.
      for (const each of read.patterns.filter(({ rule }) => !/\)\s*#/.test(rule)))
        assert.deepEqual(parsePatterns(each.rule).patterns, [{ ...each, line: 1 }]);
      assert.deepEqual(parsePatterns(`\ufeff${text.replaceAll('\n', ' \r\n')}`), read);
    }),
    'an import keeps every rule, and a second adds none': fc.property(file, file, (text, entries) => {
      const add = (to) => importRules(to, entries.split('\n'), { home: '/home/ada', date: '2026-03-02' });
      const { text: after, added } = add(text);
      const rulesOf = (each) => parsePatterns(each).patterns.map(({ rule }) => rule);
      assert.deepEqual(rulesOf(after), [...rulesOf(text), ...added]);
      assert.equal(add(after).text, after);
    }),
    'work on a command is linear': growsLinearly(
      [...SYNTAX, ...',*?@-/1', 'sudo ', 'eval ', 'sh -c ', 'find -exec ', '-a ', 'a=', '$((', '@(', '<('],
      (text) => isAsked(`probe go sudo a b; ${text}`),
      // Long enough to pass the limit on substitutions, below which each open one may cost a scan.
      [4000],
    ),
    'work on the file and on a path is linear': growsLinearly(FILE_PIECES, (text) => {
      matchPatterns(parsePatterns(text).patterns, { tool: 'Edit', subject: '/home/ada/bakery/menu.ts' });
      matchPatterns(RULES, { tool: 'Edit', subject: text });
    }),
  };
}
