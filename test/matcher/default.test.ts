import fc from 'fast-check';
import { expect, test } from 'vitest';
import cases from '../../fixtures/messages/default.json';
import { matchMessage } from '../../matcher/index.ts';

const SEEDED = { seed: 7, numRuns: 400 };
const PIECES = ['?', '. ', '\n', '\n\n', '`', '```', '**', '- ', '## ', '"', '(', ')', '[', '|', ':', '？', '。', '🎉'];
const WORDS = ['Want me to ', 'tell me which ', 'bake it', 'https://example.com/a?b', 'Anything else', '要提交吗', ' '];
const jumble = fc
  .array(fc.constantFrom(...PIECES, ...WORDS), { maxLength: 120, size: 'max' })
  .map((all) => all.join(''));
const decision = (text) => {
  const { waiting, rule, tail } = matchMessage(text);
  return { waiting, rule, tail };
};

test.each(cases)('$text is decided by $rule', ({ text, rule, tail = '' }) => {
  expect(decision(text)).toEqual({ rule, tail, waiting: tail !== '' });
});

test('a full-width question mark asks', () => {
  expect(matchMessage('要提交吗？')).toMatchObject({ waiting: true, tail: '要提交吗？' });
});

test('the verdict shows the sentences and the words that decided', () => {
  expect(matchMessage('It builds. Want me to ship v1.2? It is small.')).toMatchObject({
    sentences: ['It builds.', 'Want me to ship v1.2?', 'It is small.'],
    matched: 'want me to',
  });
});

test('an ask is left behind by a long report', () => {
  expect(matchMessage(`Should I sort the shelf?\n\n${'The jars are labelled. '.repeat(40)}`).waiting).toBe(false);
});

test("Codex's memory citations do not leave an ask behind", () => {
  const entries = 'MEMORY.md:1-9|note=[how the shelves are sorted]\n'.repeat(20);
  expect(matchMessage(`Paste the output here.\n\n<oai-mem-citation>\n${entries}</oai-mem-citation>`).waiting).toBe(
    true,
  );
});

test('options too long to say are cut to their names', () => {
  const why = 'a choice with a good many consequences '.repeat(5);
  expect(matchMessage(`Want me to:\n- Bake the loaf - ${why}\n- Freeze the dough - ${why}`).tail).toBe(
    'Want me to: Bake the loaf. Freeze the dough',
  );
});

test("a person's phrases match their inflections, outside code", () => {
  expect(matchMessage('I am handing over.', { waiting: ['hand over'] }).rule).toBe('own-waiting-phrase');
  expect(matchMessage('Shipped it, okay?', { done: ['ship it'] }).rule).toBe('own-done-phrase');
  expect(matchMessage('I renamed `hand over`.', { waiting: ['hand over'] }).waiting).toBe(false);
  expect(matchMessage('The handle over there is fixed.', { waiting: ['hand over'] }).waiting).toBe(false);
});

test('any jumble of markdown gets a verdict, and a short tail with no markup', () => {
  fc.assert(
    fc.property(jumble, (text) => {
      const { waiting, tail } = matchMessage(text, { waiting: ['bake it'] });
      expect(tail).toMatch(waiting ? /^.{1,300}$/ : /^$/);
      expect(tail).not.toMatch(/[`*|]|https:|🎉/u);
    }),
    SEEDED,
  );
});

test('CRLF and trailing blanks change nothing', () => {
  fc.assert(
    fc.property(jumble, (text) => {
      expect(decision(`${text.replaceAll('\n', '\r\n')} \t\r\n\r\n`)).toEqual(decision(text));
    }),
    SEEDED,
  );
});

test('a code block before or after changes nothing', () => {
  const whole = cases.map(({ text }) => text).filter((text) => text.split('```').length % 2 === 1);
  fc.assert(
    fc.property(fc.constantFrom(...whole), jumble, fc.constantFrom('', 'sh'), (text, code, info) => {
      const block = `\`\`\`${info}\n${code.replaceAll('```', '').repeat(20)}\n\`\`\``;
      expect(decision(`${text}\n\n${block}`)).toEqual(decision(text));
      expect(decision(`${block}\n\n${text}`)).toEqual(decision(text));
    }),
    SEEDED,
  );
});

test.each(['a.ts ', '`', '?', '*', '[', '```\n', '"', '\n'])('an ask is found after a megabyte of %j', (unit) => {
  const noise = unit.repeat(2 * Math.floor(500_000 / unit.length));
  expect(matchMessage(`Listing: \n${unit === '`' ? 'x' : ''}${noise}\n\nShould I prune the list now?`).waiting).toBe(
    true,
  );
});

test.each(['', ' '])('no half of an emoji is spoken where the reading starts inside a row of them', (shift) => {
  const { tail } = matchMessage(`${'🎉'.repeat(5000)}${shift}기존 파일을 덮어쓰시겠습니까`);
  expect(tail).toBe('기존 파일을 덮어쓰시겠습니까');
});
