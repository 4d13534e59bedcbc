// What a card says of a call, against what the real client then does.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasClaude } from '../../rig/claude/index.ts';
import { bash, tool } from '../../rig/claude/turns.ts';
import { hasCodex } from '../../rig/codex/index.ts';
import { anyPatch } from '../../rig/codex/turns.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { has } from '../../rig/needs.ts';
import { panelOf } from '../../rig/panel.ts';
import { leftDesk, makeCall, planFile } from './calls.ts';
import { installed, installedWithCodex } from './installed.ts';

const ALLOW = { type: 'allow', scope: 'once' };
const without = (kind, { runs }) => runs.flatMap(({ is, text }) => (is === kind ? [] : text)).join('');
const sides = (diff) => [without('added', diff), without('removed', diff)];

async function claudeAtPanel(options = {}, settings = undefined) {
  const { home, claude } = await installed();
  if (settings) writeWithFolders(join(home.project, '.claude/settings.local.json'), JSON.stringify(settings));
  const [session, panel] = await Promise.all([claude.start(options), panelOf(home)]);
  await session.begin();
  const call = (step, answer = ALLOW) => makeCall({ session, panel }, step, answer);
  /** A file that the model has read. */
  async function known(name, content) {
    const file_path = join(home.project, name);
    writeWithFolders(file_path, content);
    await call(tool('Read', { file_path }));
    return file_path;
  }
  async function plan(mode) {
    if (!options.args?.includes('plan')) await call(tool('EnterPlanMode', {}));
    await call(tool('Write', { file_path: planFile(session.model), content: '# Move the cache\n' }));
    await session.until('the plan in the transcript', () => session.transcript().includes('# Move the cache'));
    const { modes } = await call(tool('ExitPlanMode', {}), { type: 'approve-plan', mode });
    return modes.map(({ id }) => id);
  }
  return { home, session, panel, call, known, plan };
}

describe.skipIf(!hasClaude())('a card for the real Claude Code', () => {
  test('shows what an edit or a write then does to its file', async () => {
    const { home, call, known } = await claudeAtPanel();
    const edit = (old_string, new_string, replace_all) => ['Edit', { old_string, new_string, replace_all }];
    const cases = [
      ['a\r\nb\r\nc\r\n', edit('a\nb', 'x\ny')],
      ['a\r\nb\r\nc\r\nd\ne\nf\r\n', edit('d\ne', 'x\ny\nz')],
      ['a\nb\nc\nd\r\ne\r\nf\n', edit('d\ne', 'x\ny\nz')],
      ['a\r\nb\r\nc\nd\r\n', edit('a\nb', 'x\nb\ny')],
      ['\ufeffa\nb', edit('a', '$& $1')],
      [Buffer.from('\ufeffa\r\nb\r\n', 'utf16le'), edit('a', 'x\ny')],
      ['say “hi”, it’s me\n', edit(`say "hi", it's`, `("yo") it's 'q'`)],
      ['b\nb c\nab\n', edit('b', '', true), ['Replaces all 2 occurrences']],
      [' \n', edit('', 'new\n'), ['Writes over the whole file']],
      [undefined, edit('', 'new\n'), ['New file']],
      ['\ufeffa\r\nb\r\n', ['Write', { content: 'a\nx  \nb' }], ['Writes over the whole file']],
    ];
    for (const [index, [content, [name, input], notes = []]] of cases.entries()) {
      const file_path = content === undefined ? join(home.project, 'new.txt') : await known(`${index}.txt`, content);
      const decode = (bytes) => new TextDecoder(Buffer.isBuffer(content) ? 'utf-16le' : 'utf-8').decode(bytes);
      const { diffs } = await call(tool(name, { file_path, ...input }));
      expect.soft(sides(diffs[0])).toEqual([Buffer.from(content ?? ''), readFileSync(file_path)].map(decode));
      expect.soft(diffs[0].notes).toEqual(notes);
    }
  });

  test("shows a notebook's cell, and follows a file that changes", async () => {
    const { panel, call, known } = await claudeAtPanel();
    const outputs = [{ output_type: 'stream', name: 'stdout', text: '1' }];
    const cell = { id: 'a1', cell_type: 'code', source: ['x = 1\n', 'y = 2'], metadata: {}, outputs };
    const notebook = { nbformat: 4, nbformat_minor: 5, metadata: {}, cells: [cell] };
    const notebook_path = await known('n.ipynb', JSON.stringify(notebook));
    const change = async (input) => {
      const [diff] = (await call(tool('NotebookEdit', { notebook_path, ...input }))).diffs;
      const { cells } = JSON.parse(readOr(notebook_path));
      return [...diff.notes, ...sides(diff), cells.flatMap(({ source, outputs = [] }) => [source, ...outputs])];
    };
    expect(await change({ cell_id: 'cell-0', new_source: 'x = 3' })).toEqual([
      ...['Replaces code cell 1 of 1 (cell-0)', 'Clears its output'],
      ...['x = 1\ny = 2\n', 'x = 3\n', ['x = 3']],
    ]);
    expect(await change({ edit_mode: 'insert', cell_type: 'markdown', new_source: '# Top' })).toEqual([
      ...['Inserts a markdown cell at the start', '', '# Top\n', ['# Top', 'x = 3']],
    ]);
    expect(await change({ edit_mode: 'delete', cell_id: 'a1', new_source: '' })).toEqual([
      ...['Deletes code cell 2 of 2 (a1)', 'x = 3\n', '', ['# Top']],
    ]);

    const file_path = await known('list.txt', 'old\n');
    await call(tool('Edit', { file_path, old_string: 'old', new_string: 'new', replace_all: true }), async (first) => {
      writeWithFolders(file_path, 'top\nold\n');
      expect((await panel.prompt(({ request }) => request.diffs[0].runs[0].text === 'top\n')).id).toBe(first.id);
      writeWithFolders(file_path, 'top\nold\nold too\n');
      expect(await panel.answer(first, ALLOW)).toMatch(/just changed|no longer open/);
      const second = await panel.prompt(({ id }) => id !== first.id);
      expect(second.request).toMatchObject({ changed: true, diffs: [{ notes: ['Replaces all 2 occurrences'] }] });
      return panel.answer(second, ALLOW);
    });
    expect(readOr(file_path)).toBe('top\nnew\nnew too\n');
  });

  test("offers the dialog's choices for the session, and names the rule that asks", async () => {
    const { home, session, call, plan } = await claudeAtPanel(
      {},
      { disableAutoMode: 'disable', permissions: { ask: ['Bash(echo *)'] } },
    );
    const offer = { type: 'offer', id: 'session' };
    const [notes, out] = ['notes', 'out'].map((name) => join(home.home, name));
    for (const name of ['a', 'b']) writeWithFolders(join(notes, name), name);
    const read = (name) => tool('Read', { file_path: join(notes, name) });
    const write = (folder, name) => tool('Write', { file_path: join(folder, name), content: name });

    expect((await call(read('a'), offer)).offers[0].label).toContain(`reading every file under ${notes}`);
    expect(await call(read('b'))).toBeUndefined();
    expect((await call(write(out, 'a'), offer)).offers[0].label).toContain(`treat ${out} as part of the project`);
    await session.see('accept edits on');
    for (const folder of [out, home.project]) expect(await call(write(folder, 'b'))).toBeUndefined();
    expect([out, home.project].map((folder) => readOr(join(folder, 'b')))).toEqual(['b', 'b']);

    const asked = await call(bash('echo hello'));
    expect(asked.reason).toBe(`The rule Bash(echo *) in ${home.project}/.claude/settings.local.json says to ask.`);
    expect(asked.offers).toBeUndefined();
    expect(await plan('default')).toEqual(['acceptEdits', 'default']);
  });

  test.for([
    ['auto', ['--permission-mode', 'auto'], 'auto mode on'],
    ['auto', ['--permission-mode', 'plan'], 'auto mode on'],
    ['bypassPermissions', ['--permission-mode', 'bypassPermissions'], 'bypass permissions on'],
  ])('lets a plan go on in the mode %s, in a session started with %j', async ([mode, args, footer]) => {
    const settings = { skipDangerousModePermissionPrompt: true };
    // The client refuses bypass mode to root, unless it is told that it is in a sandbox.
    const { session, plan } = await claudeAtPanel({ args, env: { IS_SANDBOX: '1' } }, settings);
    expect(await plan(mode)).toEqual([mode, 'acceptEdits', 'default']);
    await session.see(footer);
  });
});

describe.skipIf(!hasCodex() || !has('Xvfb'))('a card for the real Codex', () => {
  test('shows what a patch then does to its files', async () => {
    const { home, codex } = await installedWithCodex();
    const { env } = await leftDesk(home);
    const [session, panel] = await Promise.all([codex.start({ env }), panelOf(home)]);
    await session.begin();
    const updates = [
      ['a\r\nb\r\nc\r\n', '@@\n a\n-b\n+x\n+y'],
      ['a\nb\r\nc\r\n', '@@\n b\n-c\n+x'],
      ['\ufeffa\nb', '@@\n+x'],
      ['  a \n“b” – c\n', '@@\n a\n-"b" - c\n+x'],
      ['a\nb\na\nc\na\n', '@@ b\n-a\n+x\n@@\n-a\n+y\n*** End of File'],
      ['a \na\n\nb\n', '-a\n+x\n\n-b\n'],
    ];
    const files = { ...updates.map(([text]) => text), gone: 'g\n', from: 'f\n', to: 't\n', over: 'o\n' };
    const read = (name) => readOr(join(home.project, name));
    for (const [name, text] of Object.entries(files)) writeWithFolders(join(home.project, name), text);
    const parts = [
      ...updates.map(([, body], index) => `*** Update File: ${index}\n${body}`),
      ...['*** Delete File: gone', '*** Add File: new\n+n', '*** Add File: over\n+p'],
      '*** Update File: from\n*** Move to: to\n@@\n-f\n+m',
    ];

    const { diffs } = await makeCall({ session, panel }, anyPatch(parts.join('\n')), ALLOW);

    expect(diffs.map((diff) => [diff.file, ...diff.notes, ...sides(diff)])).toEqual([
      ...updates.map(([text], index) => [`${index}`, text, read(`${index}`)]),
      ['gone', 'Deletes the file', 'g\n', read('gone')],
      ['new', 'New file', '', read('new')],
      ['over', 'Writes over the whole file', 'o\n', read('over')],
      ['from', 'Moves it to to', 'f\n', read('to')],
      ['to', 'Lost in that move', 't\n', ''],
    ]);
  });
});
