// A working day's sessions, through the built hook and daemon.
import { join } from 'node:path';
import { pretendSession } from '../../rig/events.ts';
import { writeWithFolders } from '../../rig/home.ts';
import { backdate } from '../daemon/listen.ts';

const RETRY = `import { sleep } from './time.ts';

export async function withRetry(send, options) {
  let lastError;
  for (let attempt = 1; attempt <= options.tries; attempt++) {
    try {
      return await send();
    } catch (error) {
      lastError = error;
      await sleep(1000);
    }
  }
  throw lastError;
}
`;

const QUESTION = `| Suite | Tests | Time |
|---|--:|--:|
| auth | 148 | 3.2 s |
| checkout | 1,204 | 41.7 s |

The login now keeps \`returnTo\`, for **paths on this site** only. Want me to commit this?`;

const choice = {
  question: 'Where should the search index live?',
  header: 'Storage',
  multiSelect: false,
  options: [
    { label: 'Postgres', description: 'No new service, and slower on long queries' },
    { label: 'A search server', description: 'Faster, and one more thing to run' },
  ],
};

/** Resolves with the sessions by their part. */
export async function gather(home) {
  async function session(folder, branch, title, prompt) {
    const project = join(home.home, 'src', folder);
    writeWithFolders(join(project, '.git/HEAD'), `ref: refs/heads/${branch}\n`);
    const made = pretendSession(home, { project });
    if (title) made.entitle(title);
    await (prompt ? made.prompt(prompt) : made.start());
    const call = (id, name, input) =>
      made.append({
        type: 'assistant',
        message: { role: 'assistant', content: [{ type: 'tool_use', id, name, input }] },
      });
    const result = (id, content) =>
      made.append({
        type: 'user',
        message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] },
      });
    return { ...made, project, call, result };
  }

  const fresh = await session('notes', 'main');
  const done = await session('site', 'main', 'Update the changelog', 'Update the changelog');
  const busy = await session('api', 'node-24', 'Move the API to Node 24', 'Upgrade Node');
  const asking = await session(
    'shop',
    'fix/login',
    'Fix the redirect after login',
    'After login I land on the home page.',
  );
  const editing = await session(
    'billing',
    'retry',
    'Retry failed invoices with a backoff',
    'Invoices fail when the bank is slow. Can you back off between tries?',
  );
  const choosing = await session('search', 'main', 'Add product search', 'Add search');
  const failed = await session('mobile', 'release/4.2', 'Prepare the 4.2 release', 'Prepare the release');

  await done.stop('The changelog is up to date.');
  busy.call('1', 'Bash', { command: 'npm test' });
  await asking.stop(QUESTION);
  const file_path = join(editing.project, 'src/retry.ts');
  writeWithFolders(file_path, RETRY);
  editing.call('1', 'Bash', { command: 'npm test -- invoices' });
  editing.result('1', 'FAIL invoices: the bank answered 429 three times in 3 s');
  editing.say(
    'The bank limits us to one call every few seconds, and `withRetry` always waits one. I will double the wait each time.',
  );
  await editing.permission('Edit', { file_path, old_string: 'sleep(1000)', new_string: 'sleep(1000 * 2 ** attempt)' });
  await choosing.permission('AskUserQuestion', { questions: [choice] });
  await failed.send('StopFailure', { error: 'rate_limit', last_assistant_message: 'API Error: Rate limit reached' });
  for (const [{ id }, minutes] of [
    [editing, 115],
    [asking, 62],
    [choosing, 9],
  ])
    backdate(home, id, minutes);
  return { fresh, done, busy, asking, editing, choosing, failed };
}
