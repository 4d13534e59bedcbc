// The CPU that a hook costs, launcher included, beside that of `node -e 0` in the same rounds.
import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hookLine } from '../../src/install/hook-line.ts';
import { shellQuote } from '../../src/system/shell-quote.ts';
import { startDisplay } from '../rig/display.ts';
import { pretendSession } from '../rig/events.ts';
import { createHome } from '../rig/home.ts';
import { panelOf } from '../rig/panel.ts';
import { median, report } from './report.ts';

/** For a hook on the path of a prompt or a tool call. */
const LIMIT = 1.25;
/** For a hook that runs when the agent already waits for its person. */
const WAITING_LIMIT = 2;
const WHILE_WAITING = /^(Stop|PermissionRequest)/;
const ROUNDS = 31;
const RUNS = 2;
const MB = 2 ** 20;

const REPORT = `I moved the session check into \`auth/guard.ts\` and **updated** the tests:

- \`login.test.ts\` covers the redirect
- \`logout.test.ts\` covers an expired cookie

All 42 tests pass.`;

/** Milliseconds of CPU for one run. The shell's `times` counts every process that the runs started. */
async function cpuOf(home, commands, env = {}) {
  const script = Array.from({ length: RUNS }, (_, run) => commands[run % commands.length]).join('\n');
  const { stdout } = await home.exec('bash', ['-c', `{\n${script}\n} > /dev/null; times`], { env });
  const children = [...stdout.split('\n')[1].matchAll(/(\d+)m([\d.]+)s/g)];
  return children.reduce((sum, [, minutes, seconds]) => sum + (minutes * 60 + Number(seconds)) * 1000, 0) / RUNS;
}

function growTranscript(session, bytes) {
  session.entitle('Fix login redirect bug');
  session.say(REPORT);
  const content = [{ type: 'tool_result', tool_use_id: 'toolu_1', content: 'a line of output\n'.repeat(200) }];
  session.append({ type: 'user', message: { role: 'user', content } });
  const turn = readFileSync(session.transcript, 'utf8');
  const block = turn.repeat(Math.ceil(MB / 4 / turn.length));
  while (statSync(session.transcript).size < bytes) appendFileSync(session.transcript, block);
}

/** Makes shell lines that each run the installed hook on one payload. */
function hookLines(home, session) {
  let files = 0;
  return (event, fields) => {
    const file = join(home.root, `payload-${files++}.json`);
    writeFileSync(file, JSON.stringify(session.payload(event, fields)));
    return `(${hookLine('claude')}) < ${shellQuote(file)}`;
  };
}

/** A shell line that adds a message to the transcript, with a number of the shell's in place of `$RANDOM`. */
function saying(session, text) {
  const record = {
    type: 'assistant',
    message: { id: '$RANDOM', role: 'assistant', content: [{ type: 'text', text }] },
  };
  const line = JSON.stringify(record).split('$RANDOM').map(shellQuote).join('$RANDOM');
  return `printf '%s\\n' ${line} >> ${shellQuote(session.transcript)}`;
}

/** Two questions in turn, so that every run rewrites the nudge. */
const asking = (hook) =>
  ['Want me to commit this?', 'Should I push it too?'].map((question) =>
    hook('Stop', { last_assistant_message: `${REPORT} ${question}` }),
  );

/** From then on the call goes to the daemon and back with no person to wait for. */
async function allowForSession(home, session, call) {
  const panel = await panelOf(home);
  const held = session.holdPermission(call.tool_name, call.tool_input);
  await panel.answer(await panel.prompt(), { type: 'allow', scope: 'session' });
  await held;
  panel.close();
}

async function measure(home, size, bytes) {
  const session = pretendSession(home);
  await session.start();
  await session.prompt('Fix the login redirect');
  growTranscript(session, bytes);
  const hook = hookLines(home, session);
  const call = { tool_name: 'Bash', tool_input: { command: 'git push origin main' } };
  await allowForSession(home, session, call);
  const inTmux = (command) => `export TMUX=/nonexistent,1,0 TMUX_PANE=%1; ${command}`;
  const toolEnded = hook('PostToolUse', { ...call, tool_response: { stdout: 'ok\n'.repeat(300) } });
  const afterNewMessage = `${saying(session, `Step $RANDOM. ${REPORT}`)}; ${toolEnded}`;
  const cases = {
    'PostToolUse, new message': [afterNewMessage],
    'PostToolUse, same message': [toolEnded],
    'Stop, asking': asking(hook),
    'Stop, asking in tmux': asking(hook).map(inTmux),
    'Stop, finished': [hook('Stop', { last_assistant_message: REPORT })],
    PermissionRequest: [hook('PermissionRequest', call)],
    UserPromptSubmit: [hook('UserPromptSubmit', { prompt: 'Yes' })],
    SessionStart: [hook('SessionStart', { source: 'compact' })],
  };
  await compare(home, session, cases, (name) => `${name} hook, ${size} transcript`);
}

/** The daemon looks at the desktop before it lets the hook go, since the person is at the session. */
async function measureOnDesktop(home) {
  const display = await startDisplay({ notifications: true });
  try {
    const { id, shellPid } = await display.openWindow();
    await display.focus(id);
    const session = pretendSession(home, { env: { ...display.env, CLAUDE_PID: String(shellPid) } });
    await session.prompt('Fix the login redirect');
    growTranscript(session, MB);
    await compare(home, session, { 'Stop, asking hook, on a desktop': asking(hookLines(home, session)) });
    await session.end();
  } finally {
    await display.dispose();
  }
}

/** With the default patterns. The last row is the dialog that follows a match, which matches again to name its rule. */
async function measurePatterns(home) {
  await home.nudge(['patterns', 'init']);
  const session = pretendSession(home);
  await session.start();
  const hook = hookLines(home, session);
  const running = (command) => ({ tool_name: 'Bash', tool_input: { command } });
  const push = running('npm test 2>&1 | tail -5 && git push origin main');
  if (!(await session.send('PreToolUse', push)).stdout) throw new Error('No pattern matched.');
  await allowForSession(home, session, push);
  const cases = {
    'Pattern hook, no match': [hook('PreToolUse', running('npm test 2>&1 | tail -5 && git status'))],
    'Pattern hook, no match after parsing': [hook('PreToolUse', running('npm run format && git status'))],
    'Pattern hook, match': [hook('PreToolUse', push)],
    "PermissionRequest hook, a pattern's": [hook('PermissionRequest', push)],
  };
  await compare(home, session, cases);
}

/** Each round goes through every case, so that a busy minute falls on all alike. */
async function compare(home, session, cases, label = (name) => name) {
  const samples = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, commands] of Object.entries(cases)) {
      const node = await cpuOf(home, [`${shellQuote(process.execPath)} -e 0`]);
      samples.push({ name, node, hook: await cpuOf(home, commands, session.env) });
    }
  }
  for (const name of Object.keys(cases)) {
    const of = (pick) => median(samples.filter((sample) => sample.name === name).map(pick));
    const ratio = of(({ hook, node }) => hook / node);
    const detail = `${of(({ hook }) => hook).toFixed(1)} ms against ${of(({ node }) => node).toFixed(1)} ms`;
    report(label(name), ratio, WHILE_WAITING.test(name) ? WAITING_LIMIT : LIMIT, detail);
  }
  const errors = home.log().filter(({ outcome }) => outcome.startsWith('hook: '));
  if (errors.length > 0) throw new Error(`The hook failed, so the figures mean nothing: ${errors[0].outcome}`);
}

function reportToolCallHooks(home) {
  const { hooks } = JSON.parse(readFileSync(join(home.home, '.claude/settings.json'), 'utf8'));
  const handlers = Object.entries(hooks)
    .filter(([event]) => /^(Pre|Post)Tool/.test(event))
    .flatMap(([, groups]) => groups.flatMap((group) => group.hooks));
  const blocking = handlers.filter((handler) => !handler.async).length;
  report(
    'Hooks that a tool call waits for',
    blocking / handlers.length,
    0,
    `${blocking} of ${handlers.length} installed`,
  );
}

export async function hookCost() {
  const home = createHome();
  try {
    home.configure({ name: 'Sam', presence: { idleAfter: '1h' } });
    await home.nudge(['setup', '--yes']);
    await measure(home, '1 MB', MB);
    await measure(home, '1 GB', 1024 * MB);
    reportToolCallHooks(home);
    await measurePatterns(home);
    await measureOnDesktop(home);
  } finally {
    await home.dispose();
  }
}
