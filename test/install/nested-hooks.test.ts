import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { claudeHooks } from '../../src/agents/claude/install.ts';
import { hookLine } from '../../src/install/hook-line.ts';
import { addOurs, removeOurs } from '../../src/install/nested-hooks/edit.ts';

const ours = { agent: claudeHooks, home: '/home/jo' };
const LINE = hookLine('claude');
const RULE = 'Bash(nudge note:*)';
const handler = (command) => ({ type: 'command', command });
const parse = (text) => JSON.parse(text.replace(/^\uFEFF/, ''));

function roundTrip(original, edit = (text) => text) {
  const { text, trace } = addOurs(original, ours);
  // The trace is stored as JSON between the two runs.
  return removeOurs(edit(text), ours, JSON.parse(JSON.stringify(trace)));
}

describe('any settings file', () => {
  const command = fc.constantFrom('say done', '~/nudge/hook claude', `${LINE} --mine`, 'echo "],}" é');
  const group = fc.record(
    { matcher: fc.constantFrom('', 'Bash'), hooks: fc.array(command.map(handler), { maxLength: 2 }) },
    { requiredKeys: ['hooks'] },
  );
  const event = fc.constantFrom('Stop', 'PreToolUse', 'SessionStart', 'Notification', 'SessionEnd');
  const rules = fc.array(fc.constantFrom('Read', 'Bash(ls:*)', RULE), { maxLength: 3 });
  const settings = fc.record(
    {
      env: fc.jsonValue({ maxDepth: 2 }),
      hooks: fc.dictionary(event, fc.array(group, { maxLength: 2 })),
      permissions: fc.record({ allow: rules, deny: rules }, { requiredKeys: [] }),
      model: fc.string({ unit: 'grapheme' }),
    },
    { requiredKeys: [] },
  );

  /** White space of any kind between any two tokens. */
  function scatter(value, gaps) {
    const gap = () => gaps.next().value;
    if (value === null || typeof value !== 'object') return gap() + JSON.stringify(value) + gap();
    const [open, close, members] = Array.isArray(value)
      ? ['[', ']', value.map((item) => scatter(item, gaps))]
      : ['{', '}', Object.entries(value).map(([key, item]) => `${scatter(key, gaps)}:${scatter(item, gaps)}`)];
    return gap() + open + members.join(',') + gap() + close + gap();
  }
  const tidy = fc
    .tuple(settings, fc.constantFrom(0, 2, 4, '\t'), fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '\n'))
    .map(([value, indent, lineEnd, end]) => (JSON.stringify(value, null, indent) + end).replaceAll('\n', lineEnd));
  const untidy = fc
    .tuple(settings, fc.infiniteStream(fc.constantFrom('', '', ' ', '\n', '\n  ', '\r\n\t')))
    .map(([value, gaps]) => scatter(value, gaps));
  const file = fc.tuple(fc.constantFrom('', '\uFEFF'), fc.oneof(tidy, untidy)).map((parts) => parts.join(''));
  const forEveryFile = (check) => fc.assert(fc.property(file, check), { seed: 7, numRuns: 200 });

  test('gains our entries after its own, and nothing else', () => {
    forEveryFile((original) => {
      const expected = { hooks: {}, permissions: {}, ...parse(original) };
      for (const { event, matcher, options } of claudeHooks.entries) {
        const added = { matcher, hooks: [{ ...handler(LINE), ...options }] };
        expected.hooks[event] = [...(expected.hooks[event] ?? []), added];
      }
      expected.permissions.allow ??= [];
      if (!expected.permissions.allow.includes(RULE)) expected.permissions.allow.push(RULE);
      expect(parse(addOurs(original, ours).text)).toEqual(expected);
    });
  });

  test('is not changed by a second run', () => {
    forEveryFile((original) => {
      const { text, trace } = addOurs(original, ours);
      expect(addOurs(text, ours, trace).text).toBe(text);
    });
  });

  test('has its very bytes back after removal', () => {
    forEveryFile((original) => {
      expect(roundTrip(original)).toBe(original);
    });
  });
});

test.for([undefined, '', ' \n', '\uFEFF', '{}', '{ }\n'])('%j is restored by removal', (original) => {
  expect(parse(addOurs(original, ours).text).permissions.allow).toEqual([RULE]);
  expect(roundTrip(original)).toBe(original);
});

test.for([2, 4, '\t'])('additions follow an indent of %j', (indent) => {
  const { text } = addOurs(
    JSON.stringify({ hooks: { Stop: [] }, permissions: { allow: ['Read'] } }, null, indent),
    ours,
  );
  expect(text).toBe(JSON.stringify(parse(text), null, indent));
});

test('a one-line list stays on its line', () => {
  const { text } = addOurs('{\n  "permissions": {\n    "allow": ["Read", "Grep"]\n  }\n}\n', ours);
  expect(text).toContain(`"allow": ["Read", "Grep", "${RULE}"]\n`);
});

test('of two equal keys, the one that the client reads is edited', () => {
  const original = '{"hooks": {"Stop": []}, "hooks": {}}';
  expect(Object.keys(parse(addOurs(original, ours).text).hooks)).toHaveLength(9);
  expect(roundTrip(original)).toBe(original);
});

test('what the person added since setup survives removal, in a file that setup created', () => {
  const left = roundTrip(undefined, (text) => {
    const settings = parse(text);
    settings.permissions.allow.push('Read');
    settings.hooks.Stop.push({ hooks: [handler('say done')] });
    return JSON.stringify({ ...settings, model: 'opus' });
  });
  expect(parse(left)).toEqual({
    hooks: { Stop: [{ hooks: [handler('say done')] }] },
    permissions: { allow: ['Read'] },
    model: 'opus',
  });
});

test('an entry that was deleted comes back, and one that was adjusted is left', () => {
  const first = addOurs('{}', ours);
  const settings = parse(first.text);
  settings.hooks.Stop[0].hooks[0].timeout = 60;
  delete settings.hooks.SessionEnd;
  const second = addOurs(JSON.stringify(settings), ours, first.trace);
  expect(parse(second.text).hooks).toMatchObject({ Stop: [{ hooks: [{ timeout: 60 }] }], SessionEnd: [{}] });
  expect(removeOurs(second.text, ours, second.trace)).toBe('{}');
});

test('without a trace, removal takes the hooks and leaves a rule that may be the person’s', () => {
  expect(parse(removeOurs(addOurs('{}', ours).text, ours))).toEqual({ permissions: { allow: [RULE] } });
});

test.for([
  ['{\n  "model": "opus",\n}', 'line 2, column 18: a stray comma'],
  ['{"a": [1,]}', 'line 1, column 9: a stray comma'],
  ['\uFEFF{"a": 1,}', 'line 1, column 8: a stray comma'],
  ['{\r\n  "a": 1\r\n  "b": 2\r\n}', 'line 3, column 3: comma expected'],
  ['{\n  "env": {', 'line 2, column 11: the file ends too soon'],
  ['{\n  // mine\n}', 'line 2, column 3: a comment, which JSON does not allow'],
  ['[]', 'line 1, column 1: expected an object, in braces'],
  ['{} {}', 'line 1, column 4: end of file expected'],
  ['{"hooks": []}', 'line 1, column 11: "hooks" should be an object'],
  ['{"hooks": {"Stop": {}}}', 'line 1, column 20: "hooks.Stop" should be an array'],
  ['{"permissions": null}', 'line 1, column 17: "permissions" should be an object'],
])('%j is refused at %s', ([text, message]) => {
  expect(() => addOurs(text, ours)).toThrow(message);
});
