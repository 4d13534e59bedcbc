import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { codexHooks } from '../../../src/agents/codex/install.ts';
import { allowsNotes } from '../../../src/agents/codex/install-rule.ts';
import { AGENT_SETUPS } from '../../../src/agents/kits.ts';
import { checkSetup } from '../../../src/install/check.ts';
import { addOurs, removeOurs } from '../../../src/install/nested-hooks/edit.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { DROPPED, group } from './codex-files.ts';
import { homeWithSettings, PLAIN } from './settings-home.ts';

const ours = { agent: codexHooks, home: '/home/jo' };
const LINE = 'test -x ~/.local/share/nudge/hook && exec ~/.local/share/nudge/hook codex; cat >/dev/null';
const setup = (home, ...flags) => home.nudge(['setup', '--yes', ...flags]);
const inCodex = (home, name = '') => join(home.home, '.codex', name);

test('the entries are as people have trusted them', () => {
  const entry = (options = {}, matcher = undefined) => [
    { matcher, hooks: [{ type: 'command', command: LINE, ...options }] },
  ];
  expect(JSON.parse(addOurs(undefined, ours).text)).toEqual({
    hooks: {
      SessionStart: entry(),
      UserPromptSubmit: entry(),
      PreToolUse: entry({}, 'request_user_input|request_user_input_async'),
      PermissionRequest: entry({
        timeout: 3600,
        statusMessage: 'voice-nudge: asking you in the panel while you are away',
      }),
      PostToolUse: entry({ async: true }),
      Stop: entry({ timeout: 3600 }),
      Interrupt: entry({ timeout: 3 }),
      SessionEnd: entry({ timeout: 3 }),
    },
  });
});

test('an entry of ours is never rewritten, and its group stays, empty, while another follows', () => {
  const Stop = [group('first'), group(LINE), group('last')];
  const { text } = addOurs(JSON.stringify({ hooks: { Stop } }), ours);
  expect(JSON.parse(text).hooks.Stop).toEqual(Stop);
  expect(JSON.parse(removeOurs(text, ours))).toEqual({ hooks: { Stop: [Stop[0], { hooks: [] }, Stop[2]] } });
});

test.for(DROPPED.filter(([, content]) => typeof content === 'string'))('refused: %s', ([cause, content]) => {
  expect(() => addOurs(content, ours)).toThrow(cause);
});

test('without Codex, nothing of it is made or mentioned', async () => {
  const home = homeWithSettings();
  const { stdout } = await setup(home, '--ask');
  expect(stdout + JSON.stringify(await checkSetup(AGENT_SETUPS, home)) + home.listing()).not.toMatch(/codex/i);
});

test('with Codex alone, Claude Code gets no settings and no mention', async () => {
  const home = homeWithSettings();
  home.configure();
  home.stub('codex', 'echo "unknown command" >&2; exit 2');
  const env = { CODEX_HOME: join(home.home, 'elsewhere') };
  const { stdout } = await home.setup(env);
  const doctor = await home.nudge(['doctor'], { env });
  expect(readOr(join(env.CODEX_HOME, 'hooks.json'))).toContain(LINE);
  expect(stdout).not.toContain('--patterns');
  expect(doctor.stdout).toMatch(/WARN {2}Codex trust: could not tell .*exit 2 \(unknown command\)/);
  expect(doctor.stdout).toContain('OK    Test event');
  expect(stdout + doctor.stdout).not.toContain('Claude');
  expect([home.file, inCodex(home)].filter(existsSync)).toEqual([]);
  expect((await home.nudge(['patterns', 'init'], { env })).stderr).toContain('patterns need Claude Code');
});

test('patterns say in which modes they are quiet, and add nothing to Codex', async () => {
  const home = homeWithSettings(PLAIN);
  mkdirSync(inCodex(home));
  const caveat = 'quiet in the auto, bypass and dontAsk';
  expect((await setup(home, '--patterns', '--dry-run')).stdout).toContain(caveat);
  await setup(home);
  const before = readOr(inCodex(home, 'hooks.json'));
  expect((await home.nudge(['patterns', 'init'])).stdout).toContain(caveat);
  expect(readOr(inCodex(home, 'hooks.json'))).toBe(before);
});

test('a Codex that never answers is given up on', async () => {
  const home = homeWithSettings();
  home.stub('codex', 'exec sleep 600');
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const checks = codexHooks.checkTrust([LINE], home.env);
  vi.advanceTimersByTime(10_000);
  expect(await checks).toMatchObject([{ status: 'warn', detail: expect.stringMatching(/could not tell.*timed out/) }]);
});

test('the rule needs its flag, a dry run writes nothing, and removal gives the folder back', async () => {
  const home = homeWithSettings(PLAIN);
  const file = inCodex(home, 'hooks.json');
  const original = JSON.stringify({ description: 'é', hooks: { Stop: [group('x')] } }, null, '\t').replaceAll(
    '\n',
    '\r\n',
  );
  writeWithFolders(file, original);
  const before = home.listing();
  expect((await setup(home, '--dry-run', '--sandbox-rule', '--ask')).stdout).toContain('prefix_rule(');
  expect(home.listing()).toEqual(before);

  expect((await setup(home, '--ask')).stdout).toContain('Optional: `nudge setup --sandbox-rule`');
  expect(readOr(`${file}.nudge-backup-1`)).toBe(original);
  expect(allowsNotes(home.env, home.paths)).toBe(false);
  const notes = async () => (await checkSetup(AGENT_SETUPS, home)).find(({ name }) => name === 'Codex notes');
  expect(await notes()).toMatchObject({ status: 'warn', fix: expect.stringContaining('--sandbox-rule') });
  await setup(home, '--sandbox-rule');
  expect(allowsNotes(home.env, home.paths)).toBe(true);
  expect(await notes()).toMatchObject({ status: 'ok' });

  await home.remove();
  expect(readOr(file)).toBe(original);
  expect(readdirSync(inCodex(home)).filter((name) => !name.includes('backup'))).toEqual(['hooks.json']);
});

test("removal keeps a copy of the person's own rule, and warns of a hook that it must move", async () => {
  const home = homeWithSettings();
  const [file, rules] = [inCodex(home, 'hooks.json'), inCodex(home, 'rules/voice-nudge.rules')];
  mkdirSync(inCodex(home));
  await setup(home, '--sandbox-rule');
  appendFileSync(rules, '# mine\n');
  const { hooks } = JSON.parse(readOr(file));
  hooks.Stop[0].hooks.push(...group('say done').hooks);
  writeFileSync(file, JSON.stringify({ hooks }));
  expect((await home.remove()).stdout).toContain('say done shares a group with our hook');
  expect([existsSync(rules), readOr(`${rules}.nudge-backup-1`)]).toEqual([false, expect.stringContaining('# mine')]);
});

test('a HOME that no rule can match is told so', async () => {
  const home = homeWithSettings(undefined, { name: 'two words' });
  mkdirSync(inCodex(home));
  expect((await setup(home, '--sandbox-rule')).stdout).toContain('cannot match a path that needs quotes');
  expect(existsSync(inCodex(home, 'rules'))).toBe(false);
});

test('a broken hooks.json is named and left alone, and Claude Code is set up and removed all the same', async () => {
  const home = homeWithSettings(PLAIN);
  const [cause, content] = DROPPED[1];
  writeWithFolders(inCodex(home, 'hooks.json'), content);
  const { exitCode, stdout, stderr } = await home.setup();
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('Codex was not set up')]);
  expect(stdout).toContain(cause);
  expect(home.settings().hooks.Stop).toHaveLength(1);
  expect((await home.remove()).exitCode).toBe(0);
  expect([home.text(), readFileSync(inCodex(home, 'hooks.json'))]).toEqual([PLAIN, content]);
});
