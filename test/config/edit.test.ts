import { expect, test } from 'vitest';
import { setConfigValue } from '../../src/config/edit.ts';
import { loadConfig } from '../../src/config/load.ts';
import { snoozedUntil } from '../../src/config/pause.ts';
import { readOr, writeWithFolders } from '../rig/home.ts';
import { scratchHome } from '../rig/scratch.ts';

const ADDED = '"alerts": { "finished": true }';

function homeWith(text) {
  const { paths } = scratchHome();
  if (text !== undefined) writeWithFolders(paths.configFile, text);
  return paths;
}

test.each([
  ['no file', undefined, `{\n  ${ADDED}\n}\n`],
  ['only a comment', '// later', `// later\n{\n  ${ADDED}\n}\n`],
  ['one line', '{"name":"Sam"}', `{"name":"Sam", ${ADDED}}`],
  ['BOM, CRLF and tabs', '\uFEFF{\r\n\t"name": "Sam"\r\n}', `\uFEFF{\r\n\t"name": "Sam",\r\n\t${ADDED}\r\n}`],
  ['a last comment', '{\n  "name": "Sam" // me, yes\n}', `{\n  "name": "Sam", // me, yes\n  ${ADDED}\n}`],
  ['a trailing comma', '{\n  "name": "Sam",\n}', `{\n  "name": "Sam",\n  ${ADDED},\n}`],
  ['another spelling', '{"Alerts": {"FINISHED": false /* hm */}}', '{"Alerts": {"FINISHED": true /* hm */}}'],
  ['a dotted key', '{"alerts.finished": false}', '{"alerts.finished": true}'],
  ['a section twice', '{"alerts": {"finished": false}, "alerts": {}}', '{"alerts": {"finished": true}, "alerts": {}}'],
  [
    'a key twice',
    '{"alerts.finished": false, "alerts": {"finished": false}}',
    '{"alerts.finished": true, "alerts": {"finished": true}}',
  ],
  ['a null section', '{"alerts": null}', `{${ADDED}}`],
])('setting a key changes nothing else: %s', (_name, before, after) => {
  const paths = homeWith(before);
  setConfigValue(paths, 'alerts.finished', true);
  expect(readOr(paths.configFile)).toBe(after);
  expect(loadConfig(paths).config.alerts.finished).toBe(true);
});

test.each([
  ['{\n"name": "Sam"\n"x": 1}', true, 'line 3, column 1'],
  ['{}', 'yes', 'alerts.finished: expected true or false'],
])('%j with %j is left as it is', (text, value, cause) => {
  const paths = homeWith(text);
  expect(() => setConfigValue(paths, 'alerts.finished', value)).toThrow(cause);
  expect(readOr(paths.configFile)).toBe(text);
});

test.each([
  [{ alerts: { timeout: 30 } }, 'alerts.timeout: expected a time with its unit'],
  [{ push: { ntfy: { url: 'my-topic' } } }, 'push.ntfy.url: expected an address'],
  [{ push: { ntfy: { url: 'https://ntfy.example/' } } }, 'push.ntfy.url: expected the address of a topic'],
  [{ push: { ntfy: { priority: 6 } } }, 'push.ntfy.priority: expected a whole number'],
  [{ push: { webhook: { headers: { Key: 'a\nb' } } } }, 'push.webhook.headers.Key: expected one line'],
])('%j names its key', (config, problem) => {
  expect(loadConfig(homeWith(JSON.stringify(config))).problem).toContain(problem);
});

test.each([
  ['\uFEFF1772442847512\r\n', 1772442847512],
  ['tomorrow', 0],
  ['9'.repeat(30), 0],
])('a snooze file of %j', (text, until) => {
  const paths = homeWith(undefined);
  writeWithFolders(paths.snoozeFile, text);
  expect(snoozedUntil(paths)).toBe(until);
});
