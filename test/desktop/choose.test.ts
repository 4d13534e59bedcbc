import { expect, test } from 'vitest';
import { chooseWindow } from '../../src/desktop/window/choose.ts';
import { workspaceNames } from '../../src/desktop/window/workspace.ts';
import { writeWithFolders } from '../rig/home.ts';
import { scratchHome } from '../rig/scratch.ts';

const owned = (...titles) => titles.map((title, index) => ({ id: 'abc'[index], pid: 7, title }));
const stranger = { id: 'z', pid: 9, title: 'x - shop - Code' };
const shop = { folders: ['shop'] };

test.each([
  ['the only window of an ancestor', owned('anything'), {}, 'a'],
  ['the nearest ancestor', owned('anything'), { pids: [1000, 7, 9] }, 'a'],
  ['no window of an ancestor, whatever the titles', [], shop, undefined],
  ['WINDOWID among windows of one process', owned('t', 't'), { windowId: 'b' }, 'b'],
  ['an inherited WINDOWID', owned('t'), { windowId: 'z', trustWindowId: true }, 'a'],
  ['WINDOWID alone', [], { windowId: 'z', trustWindowId: true }, 'z'],
  ['WINDOWID alone, in a multiplexer', [], { windowId: 'z' }, undefined],
  ['a whole segment', owned('x - shop-api - Code', 'x - shop - Code', 'shop.ts - blog - Code'), shop, 'b'],
  ['em dashes', owned('x — blog', 'x — shop — Work'), shop, 'b'],
  ['a remote folder', owned('x - blog - Code', 'x - shop [SSH: box] - Code'), shop, 'b'],
  ['a name that holds the separator', owned('x - a - Code', 'x - a - b (1) - Code'), { folders: ['a - b (1)'] }, 'b'],
  ['decomposed accents', owned('x — blog', 'x — cafe\u0301'), { folders: ['café'] }, 'b'],
  ['an editor with no file open', owned('blog', 'shop'), { ...shop, inEditor: true }, 'b'],
  ['another shell in the same folder', owned('claude', 'shop'), shop, undefined],
  ['a worktree before its repository', owned('x - shop - Code', 'x - fix - Code'), { folders: ['fix', 'shop'] }, 'b'],
  ['one folder open twice', owned('x - shop - Code', 'y - shop - Code'), shop, undefined],
  ['a tie, by the last prompt', owned('x - shop - Code', 'y - shop - Code'), { ...shop, typedInWindow: 'b' }, 'b'],
  [
    'the folder before the last prompt',
    owned('x - shop - Code', 'y - blog - Code'),
    { ...shop, typedInWindow: 'b' },
    'a',
  ],
  ['a last prompt in another program', owned('t', 't'), { typedInWindow: 'z' }, undefined],
  [
    'a last prompt in a window with no readable title',
    owned('x — shop', undefined),
    { ...shop, typedInWindow: 'b' },
    'b',
  ],
  ["the session's title", owned('✳ Fix login page', '✳ Fix login'), { title: 'Fix login' }, 'b'],
  [
    'a tty',
    [
      { id: 'a', ttys: ['1'] },
      { id: 'b', ttys: ['2', '3'] },
    ],
    { tty: '3', typedInWindow: 'a' },
    'b',
  ],
  ['a tty that no window has', [{ id: 'a', pid: 7, ttys: ['1'] }], { tty: '3' }, undefined],
])('choosing a window: %s', (_, windows, clues, id) => {
  expect(chooseWindow([stranger, ...windows], { pids: [1000, 7], ...clues })?.id).toBe(id);
});

test("the editor's own record of its folders comes before the project's path", async () => {
  const { home } = scratchHome();
  const project = `${home}/code/shop/api`;
  writeWithFolders(
    `${home}/.claude/ide/4100.lock`,
    JSON.stringify({ workspaceFolders: ['/srv/blog'], authToken: 't' }),
  );
  writeWithFolders(`${home}/.claude/ide/4200.lock`, '{"workspaceF');
  const names = (port) => workspaceNames(project, { HOME: home, CLAUDE_CODE_SSE_PORT: port });
  expect(await names('4100')).toEqual(['blog']);
  for (const port of [undefined, '4200', '4300', '../ide/4100'])
    expect(await names(port)).toEqual(['api', 'shop', 'code']);
});

test("code-server's window is told by its folder alone, and a stranger's is not", () => {
  const windows = ['Welcome - shop - code-server', 'Welcome - blog - code-server', 'shop - Search'].map(
    (title, id) => ({ id: String(id), pid: 9, title }),
  );
  const choose = (folder, inEditor = true) => chooseWindow(windows, { pids: [5], folders: [folder], inEditor })?.id;
  expect([choose('shop'), choose('blog'), choose('wiki'), choose('shop', false)]).toEqual([
    '0',
    '1',
    undefined,
    undefined,
  ]);
});
