import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { checkSquawkConfig } from '../../src/cli/doctor/own-files.ts';
import { loadHookConfig } from '../../src/config/hook-config.ts';
import { applyAssignments } from '../../src/config/imports/shell-assignments.ts';
import { squawkConfigFile } from '../../src/config/imports/squawk.ts';
import { loadConfig } from '../../src/config/load.ts';
import { sessionSettings } from '../../src/config/session-settings.ts';
import { writeWithFolders } from '../rig/home.ts';
import { scratchHome } from '../rig/scratch.ts';

/** Also holds the hook and the daemon, which read the config each in its own way, to one result. */
function settings(env, file = '', config = {}) {
  const { paths } = scratchHome();
  writeWithFolders(squawkConfigFile(paths), file);
  writeWithFolders(paths.configFile, JSON.stringify(config));
  const result = sessionSettings(loadConfig(paths).config, paths, env);
  const { enabled, approve, reply, debugLog } = result;
  expect(sessionSettings(loadHookConfig(paths), paths, env)).toMatchObject({ enabled, approve, reply, debugLog });
  return result;
}

test.each([
  [{}, {}],
  [{ SQUAWK_ENABLE: '', SQUAWK_SOUND: '', SQUAWK_TIMEOUT: '0' }, {}],
  [{ SQUAWK_ENABLE: 'true' }, { enabled: false }],
  [
    { SQUAWK_APPROVE: 'no', SQUAWK_REPLY: '0' },
    { approve: false, reply: false },
  ],
  [
    { SQUAWK_TIMEOUT: '8', SQUAWK_ICON: 'none' },
    { timeoutMs: 8000, icon: 'none' },
  ],
  [{ SQUAWK_DEBUG: '1', TMPDIR: '/scratch/' }, { debugLog: '/scratch/squawk-debug.log' }],
])('%j', (env, changed) => {
  expect(settings(env)).toEqual({ enabled: true, approve: true, reply: true, ...changed });
});

test("our key wins over squawk's file, and that over the variable", () => {
  const env = { SQUAWK_SOUND: 'Ping', SQUAWK_ICON: 'none', SQUAWK_BANNER: 'env', SQUAWK_TIMEOUT: '5' };
  const file = '\uFEFF# mine\r\n\r\nSQUAWK_SOUND=Glass\r\nexport SQUAWK_BANNER="file"\r\n';
  const found = settings(env, file, { alerts: { banner: ' {label} ', timeout: 0 } });
  expect(found).toMatchObject({ icon: 'none', sound: 'Glass', banner: ' {label} ', timeoutMs: undefined });
});

test.each([
  "X='#[bg=red,bold] ▶ {label} ' # loud",
  'export A=1 X="a \\"b\\" $A"',
  'X=a\\ b#c; Y=2',
  'X=~/debug.log',
  `X="\${UNSET:-Ping}"`,
  `: "\${X:=kept}"`,
  'X=one\\\ntwo',
  'X=1 true',
  'unset X',
  'X=',
  'X=""',
  'A=1 X=$A',
  'X=[a]*{b,c}{label}',
  'X="~/a"',
  `X=\${UNSET:-"$HOME/a b"}`,
  `unset X; : \${X:=new}`,
  'cat >/dev/null <<END\nX=no\nEND',
  'case a in\n  b) X=no ;;\nesac\nX="$X!"',
  'if false; then\n  X=no\nfi\nX="$X!"',
  'f() {\n  X=no\n}',
])('%j reads as a shell reads it', (text) => {
  const env = { HOME: '/home/you', X: 'before' };
  const byShell = execFileSync('/bin/sh', ['-c', `${text}\nprintf %s "$X"`], { env, encoding: 'utf8' });
  expect(applyAssignments(text, env).variables.X ?? '').toBe(byShell);
});

test.each([
  'X=$(echo ran)',
  'X="`echo ran`"',
  '[ -n "$TMUX" ] && X=ran',
  'if true; then export X=ran; fi',
  'true && unset X',
  'X+=more',
])('%j is skipped, not run', (text) => {
  expect(applyAssignments(text, { X: 'before' })).toEqual({
    variables: { X: 'before' },
    skipped: [{ name: 'X', line: 1 }],
  });
});

test("a file is read up to the line at which it passes the parser's limit", () => {
  expect(applyAssignments(`X=1\nX=2${'$(:'.repeat(20_000)}`, {}).variables).toEqual({ X: '1' });
});

test('doctor names each assignment that is skipped, and no other', () => {
  const { paths } = scratchHome();
  expect(checkSquawkConfig(paths, {})).toEqual([]);
  writeWithFolders(
    squawkConfigFile(paths),
    'SQUAWK_ICON=none\r\nif [ -n "$SSH_TTY" ]; then\r\n  SQUAWK_ENABLE=0\r\nfi\r\n',
  );
  expect(checkSquawkConfig(paths, {})).toMatchObject([
    { status: 'warn', detail: expect.stringMatching(/squawk\/config, line 3: .* SQUAWK_ENABLE /) },
  ]);
});

test.for([
  ['256 substitutions', `: ${`\${A:-b}`.repeat(256)}`, `SQUAWK_ICON=\${A:-late}`],
  ['64 KB', '#'.repeat(64 * 1024 - 40), `SQUAWK_ICON=${'a'.repeat(40)}`],
])('doctor names the line at which %s end the reading, and no part of that line counts', ([limit, filler, last]) => {
  const { paths } = scratchHome();
  const start = `SQUAWK_SOUND=Glass\r\n${filler}\r\n`;
  writeWithFolders(squawkConfigFile(paths), start);
  expect(checkSquawkConfig(paths, {})).toEqual([]);
  writeWithFolders(squawkConfigFile(paths), start + last);
  expect(checkSquawkConfig(paths, {})).toMatchObject([{ detail: expect.stringMatching(`line 3: .*${limit}`) }]);
  expect(settings({}, start + last)).toMatchObject({ sound: 'Glass', icon: undefined });
});
