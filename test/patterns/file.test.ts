import { expect, test } from 'vitest';
import { allowRuleFor } from '../../src/agents/claude/pattern-rule.ts';
import { DEFAULT_PATTERNS } from '../../src/patterns/defaults.ts';
import { importRules } from '../../src/patterns/import.ts';
import { parsePatterns } from '../../src/patterns/parse.ts';

test('the defaults are eight rules, however the file is saved', () => {
  const clean = parsePatterns(DEFAULT_PATTERNS);
  expect([clean.patterns.length, clean.problems]).toEqual([8, []]);
  for (const end of ['\r\n', '\r', ' \t\n']) {
    expect(parsePatterns(`\uFEFF${DEFAULT_PATTERNS.replaceAll('\n', end)}`)).toEqual(clean);
  }
});

test.for([
  ['Bash(git push:*)   # prefix', 'git push:*', 'prefix'],
  ['Bash(rm *)# remove (with care)', 'rm *', 'prefix'],
  ['Bash(*a:*)', '*a:*', 'infix'],
  ['Bash(*eval(*) # open', '*eval(*', 'infix'],
  ['Bash(echo $(a) # b)', 'echo $(a) # b', 'exact'],
  ['Bash(git push: *)', 'git push:*', 'prefix'],
  ['Bash(git * main)', 'git * main', 'wildcard'],
  [' bash ( rm:* ) ', 'rm:*', 'prefix'],
])('%j is read', ([line, spec, form]) => {
  expect(parsePatterns(`\n${line}`)).toMatchObject({ patterns: [{ tool: 'Bash', spec, form, line: 2 }], problems: [] });
});

test.for([
  'Bash(rm:*) Bash(echo "a")',
  'Bash(rm:*),Bash(echo "a"), # or Bash(ls)',
  '"Bash(rm:*)",\n  "Bash(echo \\"a\\")" # pasted',
  '["Bash(rm:*)", "Bash(echo \\"a\\")"]',
  `- 'Bash(rm:*)'\n- \`Bash(echo "a")\``,
])('%j is two rules', (text) => {
  const { patterns, problems } = parsePatterns(text);
  expect([patterns.map(({ rule }) => rule), problems]).toEqual([['Bash(rm:*)', 'Bash(echo "a")'], []]);
});

test("an MCP tool or server is read in the client's spelling too", () => {
  expect(parsePatterns('"mcp__a__b",\nmcp__c').patterns.map(({ spec }) => spec)).toEqual(['a__b', 'c__*']);
});

test('a bad rule is named apart from a good one on its line', () => {
  expect(parsePatterns('Bash(rm:*) Shell(ls)')).toMatchObject({
    patterns: [{ rule: 'Bash(rm:*)' }],
    problems: [{ text: 'Shell(ls)' }],
  });
});

test.for([
  ...['Bash()', 'Bash(:*)', 'Bash(*""*)', 'Edit()'].map((line) => [line, 'matches nothing']),
  ['git push', 'Tool(spec)'],
  ['(rm:*)', 'Tool(spec)'],
  ['WebFetch(x)', '"WebFetch" is not one of'],
  ['Bash(rm:*', 'no closing'],
  ['Bash(rm:*) // mine', 'only a # comment'],
  ['Bash', 'Bash(*)'],
  ['Bash(rm:)', 'end it with :*'],
  ['Bash(rm:*, git push:*)', 'a rule of its own'],
  ['Bash(^rm .*)', 'not a regular expression'],
  ['Bash(*—force*)', 'typographic'],
  ['Bash(r\u200Bm:*)', 'invisible'],
  ['Bash(run_in_background:true)', 'no parameter'],
  ['Edit(~bob/.ssh/**)', 'only ~/ and $HOME/'],
  ['Edit($PROJECT/a)', 'only ~/ and $HOME/'],
  ['Edit(../shared/**)', '.. stands for'],
  ['Edit(/a/*/../b)', '.. stands for'],
  ['Edit(src\\keys)', 'separated by /'],
  ['Edit(*.{pem,key})', 'a rule of its own'],
  ['Edit(/etc:*)', '/**'],
  ['Edit(!a)', 'exception'],
  ['Mcp(github.create_issue)', 'only letters'],
  ['Mcp(github__)', '__*'],
  ['Mcp(github)', 'Mcp(github__*)'],
  [Buffer.from('Edit(/café/**)', 'latin1').toString(), 'not saved as UTF-8'],
])('%j is a problem, and the next line still counts', ([text, cause]) => {
  const { patterns, problems } = parsePatterns(`${text}\nBash(ls)`);
  expect(problems).toEqual([{ line: 1, text, cause: expect.stringContaining(cause) }]);
  expect(patterns.at(-1).rule).toBe('Bash(ls)');
});

test.for([
  ['bash(git push:*) # mine', 'Bash(git push:*)'],
  ['Bash(git push *)', 'Bash(git push *)'],
  ['Bash(echo (a))', 'Bash(echo \\(a\\))'],
  ['Edit(/etc/**)', 'Edit(//etc/**)'],
  ['Write(**/.env*)', 'Edit(**/.env*)'],
  ['Read(//a/b)', 'Read(//a/b)'],
  ['Mcp(a__b)', 'mcp__a__b'],
  ...['Bash(*--force*)', 'Bash(ls *.txt)', 'Mcp(a__*)', 'Mcp(a__?)', 'Mcp(a)', 'Edit(/[ab])'].map((line) => [line]),
])('%j is always allowed by %j', ([line, rule]) => {
  expect(allowRuleFor(parsePatterns(line).patterns[0])).toBe(rule);
});

test("import adds what is new, once, with the file's line ends", () => {
  const unfit = ['Bash', 'Edit(../a)', 'WebFetch(domain:a.example)', 'Bash(a)\nBash(b)'];
  const causes = [/Bash\(\*\)/, /whole path/, /not one of/, /not one rule/];
  const skipped = unfit.map((entry, index) => ({ entry, cause: expect.stringMatching(causes[index]) }));
  const entries = ['Bash(rm *)', 'Bash(npm publish:*)', 'mcp__a__b', 'mcp__c', 'mcp__c__*', 'Read(~/.ssh/**)'];
  entries.push('Edit(./.env)', 'Edit(//etc/**)', 'Edit(/docs/**)', 'Bash(git * main)', ...unfit);
  const added = [
    'Bash(npm publish:*)',
    'Mcp(a__b)',
    'Mcp(c__*)',
    'Read(/h/.ssh/**)',
    'Edit(**/.env)',
    'Edit(//etc/**)',
    'Edit(**/docs/**)',
    'Bash(git * main)',
  ];
  const text = ['# mine', 'Bash(rm:*) # old', '', '# Imported from permissions.ask on 2026-03-02', ...added, ''].join(
    '\r\n',
  );
  const options = { home: '/h', date: '2026-03-02' };
  expect(importRules('# mine\r\nBash(rm:*) # old', entries, options)).toEqual({ text, added, skipped });
  expect(importRules(text, entries, options)).toEqual({ text, added: [], skipped });
});
