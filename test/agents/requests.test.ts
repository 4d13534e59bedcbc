import { expect, test } from 'vitest';
import { approvableText } from '../../daemon/outlets/notification/approvable.ts';
import { answerableDialog } from '../../src/agents/claude/request.ts';
import { findPaths } from '../../src/system/paths.ts';

const ENV = { HOME: '/nowhere', CLAUDE_PROJECT_DIR: '/p' };
const WIDE = [
  { type: 'addDirectories', directories: ['/p'], destination: 'session' },
  { type: 'setMode', mode: 'acceptEdits', destination: 'session' },
];
const suggest = (ruleContent) => [{ type: 'addRules', behavior: 'allow', rules: [{ toolName: 'Bash', ruleContent }] }];
const dialog = (tool_name, tool_input, permission_suggestions = WIDE) =>
  answerableDialog({ tool_name, tool_input, permission_suggestions, cwd: '/p' }, ENV, findPaths(ENV));

test.for([
  ['Bash', { command: 'touch a' }, WIDE, [['Bash(touch a)']]],
  [
    'Bash',
    { command: 'deploy prod now' },
    suggest('deploy prod *'),
    [['Bash(deploy prod now)'], ['Bash(deploy prod *)']],
  ],
  ['Bash', { command: 'node -e 1' }, suggest('node -e 1'), [['Bash(node -e 1)']]],
  ['Bash', { command: 'rm *' }, WIDE, []],
  ['Bash', { command: 'touch a' }, [], []],
  ['Write', { file_path: '/p/none.txt', content: '' }, WIDE, [['Edit(//p/none.txt)']]],
  ['Write', { file_path: '/p/[id].txt', content: '' }, WIDE, []],
])('"Always allow" for %s %j', ([tool, input, suggestions, expected]) => {
  const { request, respond } = dialog(tool, input, suggestions);
  expect(request.always.map(({ rules }) => rules)).toEqual(expected);
  for (const index of expected.keys()) {
    const { updatedPermissions } = respond({ type: 'always', index }).hookSpecificOutput.decision;
    const written = updatedPermissions.flatMap(({ rules }) =>
      rules.map((rule) => `${rule.toolName}(${rule.ruleContent})`),
    );
    expect(written).toEqual(expected[index]);
  }
  expect(respond({ type: 'allow', scope: 'session' }).hookSpecificOutput.decision).toEqual({ behavior: 'allow' });
});

test.for([
  ['Bash', { command: 'git push origin main' }, 'Bash: git push origin main'],
  ['Read', { file_path: '/etc/hosts' }, 'Read: {"file_path":"/etc/hosts"}'],
  ['Bash', { command: 'ls\nrm x' }, undefined],
  ['Bash', { command: `ls ${'a'.repeat(118)}` }, undefined],
  ['Bash', { command: 'ls \u202egnp.x' }, undefined],
  ['Bash', { command: 'l\u200bs' }, undefined],
  ['Bash', { command: `ls${' '.repeat(90)}; rm x` }, undefined],
  ['Bash', { command: 'ls', dangerouslyDisableSandbox: true }, undefined],
  ['Edit', { file_path: '/p/a', old_string: 'a', new_string: 'b' }, undefined],
  ['ExitPlanMode', { plan: 'Do it' }, undefined],
])('a notification may approve %s %j as %s', ([tool, input, line]) => {
  const request = { ...dialog(tool, input).request, project: '/p' };
  expect(approvableText(request, { home: ENV.HOME })).toBe(line && `${line}\nIn /p (project p)`);
});

test.for([
  ['/home/sam/shop/prod', 'In ~/shop/prod (project shop)'],
  ['/home/samuel', 'In /home/samuel (project shop)'],
  [`/${'deep/'.repeat(20)}`, undefined],
  ['/srv/\u202edorp', undefined],
  [undefined, undefined],
])('a notification names the folder %s, or has no Approve', ([folder, place]) => {
  const request = { ...dialog('Bash', { command: 'rm -rf data' }).request, project: '/home/sam/shop', folder };
  expect(approvableText(request, { home: '/home/sam' })).toBe(place && `Bash: rm -rf data\n${place}`);
  // This machine's home says nothing of another's.
  const remote = approvableText(request, { home: '/home/sam', host: 'box' });
  if (place) expect(remote).toContain(`\nIn box:${request.folder} `);
});

test.for([
  [suggest('deploy *'), 'every command that starts with "deploy"'],
  [suggest('deploy:*'), 'every command that starts with "deploy"'],
  [suggest('deploy * now'), 'every command that matches "deploy * now"'],
])('a wide Always button for %j says %s', ([suggestions, words]) => {
  expect(dialog('Bash', { command: 'deploy prod now' }, suggestions).request.always.map(({ label }) => label)).toEqual([
    'Always allow this exact command, anywhere in this project',
    `Always allow ${words}, anywhere in this project`,
  ]);
});

const folders = (...directories) => ({ type: 'addDirectories', directories, destination: 'session' });
const reading = (ruleContent) => ({
  ...suggest()[0],
  rules: [{ toolName: 'Read', ruleContent }],
  destination: 'session',
});
const EDITS = 'accept all file edits and common file commands in the project';

test.for([
  ['/p/a', WIDE, EDITS],
  ['/srv/a', [WIDE[1], folders('/srv')], `${EDITS}, and treat /srv as part of the project`],
  ['/srv/a', [reading('//srv/**')], 'allow reading every file under /srv'],
  ['/p/.git/config', WIDE, undefined],
  ['/nowhere/a', [WIDE[1], folders('/nowhere')], undefined],
  ['/a', [reading('//**')], undefined],
  ['/p/a', [{ ...WIDE[1], mode: 'bypassPermissions' }], undefined],
  ['/p/a', [WIDE[1], { type: 'new', destination: 'session' }], undefined],
  ['/p/a', [], undefined],
])("the dialog's own choice for %s with %j", ([file_path, suggestions, words]) => {
  const { offers } = dialog('Write', { file_path, content: '' }, suggestions).request;
  expect(offers?.[0].label).toBe(words && `Allow, and for the rest of this session ${words}`);
});

test("a request names its subagent, and keeps an option's preview", () => {
  const of = (payload) => answerableDialog({ cwd: '/p', ...payload }, ENV, findPaths(ENV)).request;
  expect(of({ tool_name: 'Bash', agent_id: 'a1', agent_type: 'Explore' }).subagent).toBe('Explore');
  const questions = [{ question: 'Which?', options: [{ label: 'Wide', preview: '[    ]' }] }];
  expect(of({ tool_name: 'AskUserQuestion', tool_input: { questions } }).questions[0].options[0].preview).toBe(
    '[    ]',
  );
});
