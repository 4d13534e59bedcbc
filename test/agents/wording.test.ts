import { expect, test } from 'vitest';
import { describeDialog, describeFailure } from '../../src/agents/claude/wording.ts';
import { nameCommand } from '../../src/agents/name-command.ts';

test.each([
  ['git push origin main', 'git push'],
  ['cd "my app" && npm test', 'npm test'],
  ['cd app && \\\n  npm test', 'npm test'],
  ['sudo env DEBUG=1 /usr/bin/make install', 'make install'],
  ['ls\nrm -r build', 'ls and more'],
  ['touch a && git push', 'touch and more'],
  ['npm test 2>&1 | tail', 'npm test'],
  ['(cd app; cargo build)', 'cargo build'],
  ["# Let's see; quietly\nls -la", 'ls'],
  ['git -c user.name=x commit', 'git'],
  ['for file in *; do rm "$file"; done', undefined],
  ['', undefined],
])('the command %j is called %j', (command, name) => expect(nameCommand(command)).toBe(name));

test.each([
  'echo swordfish',
  'mysql -pswordfish',
  'curl -H "Authorization: swordfish" localhost',
  'KEY=swordfish deploy',
  'KEY="a swordfish b" deploy',
  'KEY="a; swordfish',
  'KEY=a\\ swordfish deploy',
  'KEYS=(swordfish other); deploy',
  'KEY=$(swordfish) deploy',
  'KEY=`a swordfish b` deploy',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the shell's
  'KEY=${OTHER:-a swordfish b} deploy',
  'export KEY=swordfish; deploy',
  '# the key is; swordfish\ndeploy',
  'source <<END\nswordfish\nEND',
  'sudo -p swordfish deploy',
])('nothing but the program is said of %j', (command) => {
  expect(describeDialog('Bash', { command }, 'Claude').text).toMatch(
    /^Claude wants to run (a command|echo|mysql|curl|deploy)\.$/,
  );
});

const options = (...labels) => labels.map((label) => ({ label, description: 'not spoken' }));

test.each([
  ['Write', { file_path: '/srv/app/notes.md', content: 'swordfish' }, 'permission', 'Claude wants to write notes.md.'],
  ['Edit', { new_string: 'swordfish' }, 'permission', 'Claude wants to edit a file.'],
  [
    'WebFetch',
    { url: 'https://me:swordfish@example.com/a?key=swordfish' },
    'permission',
    'Claude wants to fetch a page from example.com.',
  ],
  ['WebFetch', { url: 'swordfish' }, 'permission', 'Claude wants to fetch a page from the web.'],
  ['mcp__mail__send_draft', { body: 'swordfish' }, 'permission', 'Claude wants to use send draft from mail.'],
  ['ExitPlanMode', { plan: 'swordfish' }, 'plan', 'Claude has a plan for you to review.'],
  ['AskUserQuestion', { questions: 7 }, 'choice', 'Claude has a question for you.'],
  [
    'AskUserQuestion',
    { questions: [{ question: 'Which queue?', options: options('Redis', 'Kafka', 'Neither') }, { question: 'Why?' }] },
    'choice',
    'Which queue? Redis, Kafka or Neither. And 1 more question.',
  ],
])('a dialog for %s with %j', (tool, input, form, text) => {
  expect(describeDialog(tool, input, 'Claude')).toEqual({ form, text });
});

test('a secret inside a multiple-choice question is not said', () => {
  const questions = [{ question: 'Keep password=swordfish?', options: options('Use token: swordfish', 'No') }];
  expect(describeDialog('AskUserQuestion', { questions }, 'Claude').text).toMatch(/^Keep (?!.*swordfish)/);
});

test.each([
  ['rate_limit', 'Claude stopped on a rate limit.'],
  ['constructor', 'Claude stopped on an error.'],
  [undefined, 'Claude stopped on an error.'],
])('the failure %s is named', (error, text) => expect(describeFailure(error)).toBe(text));
