// The edits that setup makes to a client's settings, and the reading and editing of config.json.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { claudeHooks } from '../../src/agents/claude/install.ts';
import { codexHooks } from '../../src/agents/codex/install.ts';
import { parseDocument } from '../../src/config/document.ts';
import { previewConfigValue } from '../../src/config/edit.ts';
import { loadHookConfig } from '../../src/config/hook-config.ts';
import { applyAssignments } from '../../src/config/imports/shell-assignments.ts';
import { loadConfig, rememberConfig } from '../../src/config/load.ts';
import { parseSpan } from '../../src/config/quiet-hours.ts';
import { parseDuration } from '../../src/core/duration.ts';
import { hookLine } from '../../src/install/hook-line.ts';
import { addOurs, removeOurs } from '../../src/install/nested-hooks/edit.ts';
import { listHandlers, missingHooks } from '../../src/install/nested-hooks/read.ts';
import { JsonFault, parseObject } from '../../src/system/json-edit/tree.ts';
import { writeWithFolders } from '../rig/home.ts';
import { growsLinearly } from './growth.ts';
import { mutatedText, mutatedValue, oneOf } from './inputs.ts';

const PIECES = [...' \t\n\r{}[],:"\\/*01-.eé\u00a0\u2028\ufeff\v', '"hooks":', '"a":1,', 'null', '//', '/*', '\\u00'];
const home = '/home/ada';
const group = (command) => ({ matcher: 'Bash', hooks: [{ type: 'command', command, timeout: 5 }] });
const HOOKS = [{}, { Stop: [] }, { Stop: [group('say done'), group('echo "],}"')], PreToolUse: [group('lint')] }];
const SETTINGS = HOOKS.flatMap((hooks) => [{ hooks }, { model: 'opus', permissions: { allow: ['Read'] }, hooks }]);
const CONFIG = {
  name: 'Zoë',
  schedule: ['90s', '1h'],
  Matcher: { rules: 'Classic', done: [' ship it '], waiting: ['over to you'] },
  notes: { reminder: false },
  enabled: true,
  alerts: { immediate: false, banner: ' ! ', sound: 'Glass', timeout: '30s' },
  answers: { approve: false, reply: true },
  debug: { enabled: true, log: '/tmp/nudge.log' },
};

/** The value as text, with one of `gaps` between any two tokens. */
function laidOut(value, gaps) {
  return fc.tuple(value, fc.array(oneOf(gaps), { minLength: 1 }), oneOf(['', '\ufeff'])).map(([each, chosen, mark]) => {
    let turn = 0;
    const gap = () => chosen[turn++ % chosen.length];
    return mark + JSON.stringify(each).replace(/"(?:\\.|[^"\\])*"|[{}[\],:]/g, (token) => gap() + token + gap());
  });
}
const fileOf = (values, gaps) => {
  const text = laidOut(fc.oneof(oneOf(values), mutatedValue(oneOf(values))), gaps);
  return fc.oneof(text, mutatedText(text, PIECES));
};
const SPACES = ['', '', ' ', '\n', '\n  ', '\r\n\t', '\r'];
const settingsFile = fileOf([{}, ...SETTINGS], SPACES);
const configFile = fileOf([{}, CONFIG], [...SPACES, ' // a, }\n', '/* ,\n*/']);

const withoutBom = (text) => text.replace(/^\ufeff/, '');
function attempt(work) {
  try {
    return { value: work() };
  } catch (error) {
    return { error };
  }
}

/** Whatever the hook has a value for, the daemon has the same. */
function assertAgrees(hook, daemon, path = 'config') {
  if (hook?.constructor !== Object) assert.deepEqual({ [path]: hook }, { [path]: daemon });
  else for (const key of Object.keys(hook)) assertAgrees(hook[key], daemon[key], `${path}.${key}`);
}

export function settings({ paths }) {
  return {
    'settings are taken exactly when they are a JSON object': fc.property(settingsFile, (text) => {
      const { value } = attempt(() => JSON.parse(withoutBom(text)));
      const { error } = attempt(() => parseObject(text));
      if (typeof value === 'object' && value !== null && !Array.isArray(value)) assert.ifError(error);
      else assert.ok(error instanceof JsonFault, `${error}`);
    }),
    'setup adds its hooks once and keeps the rest, and removal gives the very bytes back': fc.property(
      settingsFile,
      oneOf(['claude', 'codex']),
      fc.boolean(),
      (original, name, patterns) => {
        const ours = { agent: name === 'claude' ? claudeHooks : codexHooks, home, patterns };
        const { value, error } = attempt(() => addOurs(original, ours));
        if (error) return assert.match(error.message, /^line \d+/);
        const { text, trace } = value;
        JSON.parse(withoutBom(text));
        assert.deepEqual(missingHooks(text, ours), []);
        const others = listHandlers(text).filter((handler) => handler.command !== hookLine(name));
        assert.deepEqual(others, listHandlers(original));
        assert.equal(addOurs(text, ours, trace).text, text);
        assert.equal(removeOurs(text, ours, JSON.parse(JSON.stringify(trace))), original);
      },
    ),
    'the hook reads config.json as the daemon does': fc.property(configFile, (text) => {
      writeWithFolders(paths.configFile, text);
      const loaded = loadConfig(paths);
      rememberConfig(paths, loaded);
      assertAgrees(loadHookConfig(paths), loaded.config);
    }),
    'a switch changes its own setting and no other': fc.property(configFile, (text) => {
      writeWithFolders(paths.configFile, text);
      const { config, problem } = loadConfig(paths);
      if (problem) return assert.throws(() => previewConfigValue(paths, 'alerts.finished', true), /left as it is/);
      writeWithFolders(paths.configFile, previewConfigValue(paths, 'alerts.finished', true).after);
      assert.deepEqual(loadConfig(paths).config, { ...config, alerts: { ...config.alerts, finished: true } });
    }),
    'work on JSON is linear': growsLinearly(PIECES, (text) => {
      attempt(() => addOurs(`{"a":1,${text}}`, { agent: claudeHooks, home }));
      attempt(() => parseDocument(`{${text}}`));
    }),
    'work on times and on a shell file is linear': growsLinearly(
      [...' \n1:.-m\'"\\$#;{}', 'to', 'pm', 'A=', '${A:-', 'export '],
      (text) => [parseSpan(`1${text}1`), parseDuration(text), applyAssignments(text, {})],
    ),
  };
}
