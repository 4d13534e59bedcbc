import { expect, test } from 'vitest';
import { parseLabelled } from '../../bench/matcher-labels.ts';
import { judgeAll, score } from '../../bench/matcher-score.ts';

test('a labelled file may have a BOM, CRLF and blank lines, and a bad line is named', () => {
  const { items, problems } = parseLabelled('\ufeff{"text":"a","label":"done"}\r\n\r\n{"text":"a","label":"no"}\r\n{');
  expect(items).toEqual([{ text: 'a', label: 'done', line: 1 }]);
  expect(problems).toEqual([expect.stringContaining('line 3: "label"'), expect.stringContaining('line 4: not JSON')]);
});

test('unclear messages count towards neither precision nor recall', () => {
  const items = [
    { text: 'Print **the menu**?', label: 'wait', ask: 'print the menu' },
    { text: 'Open https://example.com/menu?', label: 'wait', ask: 'Open https://example.com/menu?' },
    { text: 'Print it?', label: 'wait', ask: 'Bake it?' },
    { text: 'Tell me.', label: 'wait', ask: 'Tell me.' },
    { text: 'Anything else?', label: 'done' },
    { text: 'What next?', label: 'unclear' },
  ];
  expect(score(judgeAll(items, 'classic'))).toMatchObject({
    precision: [3, 4],
    recall: [3, 4],
    coverage: [2, 3],
    rawCoverage: [1, 3],
    unclear: [1, 1],
  });
});
