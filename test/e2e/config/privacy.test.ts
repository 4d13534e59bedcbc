// No mistake in config.json lets out more than the person meant to.
import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createReloader } from '../../../daemon/settings.ts';
import { setConfigValue } from '../../../src/config/edit.ts';
import { loadHookConfig } from '../../../src/config/hook-config.ts';
import { loadConfig, rememberConfig } from '../../../src/config/load.ts';
import { writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';

const ADDRESS = 'https://hooks.example/a';
const WEBHOOK = `"webhook": { "url": "${ADDRESS}" }`;
const OPEN = `{ "name": "Sam", "push": { ${WEBHOOK}, "includeText": true }, "tray.keys": true, "debug.enabled": true }`;

/** A HOME whose daemon has seen `text`. */
function homeWith(text) {
  const home = scratchHome();
  writeWithFolders(home.paths.configFile, text);
  rememberConfig(home.paths, loadConfig(home.paths));
  return home;
}

test('a second push section keeps what the first one said', () => {
  const { paths } = homeWith(`{ "push": { "includeText": false }, "push": { ${WEBHOOK} } }`);
  expect(loadConfig(paths)).toMatchObject({ config: { push: { includeText: false, webhook: { url: ADDRESS } } } });
});

test.for([
  [`"push": { ${WEBHOOK}, "includeTxt": false }`, 'push.includeTxt: no such setting'],
  [`"push": { ${WEBHOOK} }, "include_text": false`, ' push.includeText?'],
  [`"push.webhook": { "url": "${ADDRESS}", "includeText": false }`, ' push.includeText?'],
])('%s keeps text out of pushes, and says so', ([properties, warning]) => {
  const { config, warnings } = loadConfig(homeWith(`{ ${properties} }`).paths);
  expect(config.push.includeText).toBe(false);
  expect(warnings).toEqual([expect.stringContaining(warning), expect.stringContaining('pushes have no text')]);
});

test('an unknown key does not overrule includeText', () => {
  expect(loadConfig(homeWith(OPEN.replace('name', 'nmae')).paths).config.push.includeText).toBe(true);
});

test('a config.jsonc beside the file is named, unless the file is a link to it', () => {
  const { paths } = homeWith(`{ "push": { ${WEBHOOK} } }`);
  writeFileSync(`${paths.configFile}c`, '{ "push.includeText": false }');
  const { config, warnings } = loadConfig(paths);
  expect([config.push.includeText, warnings[0]]).toEqual([false, expect.stringContaining('config.jsonc is not read')]);
  rmSync(paths.configFile);
  symlinkSync('config.jsonc', paths.configFile);
  expect(loadConfig(paths).warnings).toEqual([]);
});

test.for([
  ['a link to gone, which does not exist', ({ configFile }) => symlinkSync('gone', configFile)],
  ['ELOOP', ({ configFile }) => symlinkSync('config.json', configFile)],
  ['it is a folder', ({ configFile }) => mkdirSync(configFile)],
  ...['config.jsonc', 'config.json.txt', 'config.yaml', 'config'].map((name) => [
    `${name} beside it is not read`,
    ({ config }) => writeFileSync(`${config}/${name}`, '{}'),
  ]),
  [
    'its folder is a link to gone',
    ({ config }) => {
      renameSync(config, `${config}-old`);
      symlinkSync('gone', config);
    },
  ],
  [
    'is a file, not a folder',
    ({ config }) => {
      renameSync(config, `${config}-old`);
      writeFileSync(config, '{}');
    },
  ],
])('"%s" is named, and the last good settings stay', async ([cause, misplace]) => {
  const { paths, nudge } = homeWith(OPEN.replace('{', '{ "answers.approve": false,'));
  rmSync(paths.configFile);
  misplace(paths);
  const { problem, config } = loadConfig(paths);
  expect(problem).toContain(cause);
  expect(config).toMatchObject({ name: 'Sam', push: { includeText: false, webhook: { url: ADDRESS } } });
  expect(loadHookConfig(paths).answers.approve).toBe(false);
  expect(() => setConfigValue(paths, 'alerts.finished', true)).toThrow(cause);
  expect((await nudge(['status'])).stderr).toContain(cause);
});

test.for([
  ['is still there', OPEN, ADDRESS],
  ['was changed', OPEN.replace(ADDRESS, `${ADDRESS}b`), undefined],
  ['was commented out', OPEN.replace(WEBHOOK, `/* ${WEBHOOK} */`), undefined],
])('a running daemon with a broken file pushes no text, and minds that the address %s', ([, text, url]) => {
  const { paths } = homeWith(OPEN);
  const context = { paths, config: loadConfig(paths).config, log() {}, attempt: (_what, work) => work() };
  const reload = createReloader(context, () => {});
  reload();
  writeFileSync(paths.configFile, `${text},`);
  reload();
  expect([context.config.push.includeText, context.config.push.webhook.url]).toEqual([false, url]);
  writeFileSync(paths.configFile, OPEN);
  reload();
  expect(context.config.push).toMatchObject({ includeText: true, webhook: { url: ADDRESS } });
});

const OFF =
  '{ "enabled": false, "answers": { "approve": false, "reply": false }, "tray.keys": false, "debug.enabled": false }';

test.for([
  ['a lost comma', OFF.replace(',', '')],
  ['a wrong value elsewhere', OFF.replace('{', '{ "name": 7,')],
  ['a second value', OFF.replace(/ }$/, ', "enabled": true }')],
  ['false in quotes', OFF.replaceAll('false', '"false"')],
  ['False', OFF.replaceAll('false', 'False')],
  ['0', OFF.replaceAll('false', '0')],
  ['bare keys', OFF.replaceAll('"', '')],
  ['single quotes', OFF.replaceAll('"', "'")],
  ['false for a section', '{ "enabled": false, "answers": false, "tray": false, "debug": false }'],
  ['UTF-16', Buffer.from(`\uFEFF${OFF}`, 'utf16le')],
])('what a file with %s switches off is off, with or without good settings before it', ([, text]) => {
  for (const before of [OPEN, '']) {
    const { paths } = homeWith(before);
    writeFileSync(paths.configFile, text);
    const off = { enabled: false, answers: { approve: false, reply: false }, debug: { enabled: false } };
    const loaded = loadConfig(paths);
    expect(loaded).toMatchObject({ problem: expect.any(String), config: { ...off, tray: { keys: false } } });
    expect(loadHookConfig(paths)).toMatchObject(off);
    rememberConfig(paths, loaded);
    expect(loadHookConfig(paths)).toMatchObject(off);
  }
});
