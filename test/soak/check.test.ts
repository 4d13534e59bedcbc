import { expect, test } from 'vitest';
import { check, partsOf } from './check.ts';

const wait = { session: 'shop', key: 'alpha', words: 'alpha', from: 0, fewest: 3, most: 3, retiredBy: 7000 };
const line = (at, rest = {}) => ({
  at,
  daemon: 9,
  isWhole: true,
  text: '2-second reminder. Hey, back over here on the shop session. Merge alpha?',
  ...rest,
});
const lines = [2000, 4000, 6000].map((at) => line(at));
const answer = { proof: 'for alpha', outcome: 'taken' };
const prompt = { key: 'alpha', session: 'shop', given: [answer], printed: 'No, for alpha' };
const sighting = { session: 'shop', at: 100, file: 'Merge alpha?', standing: [wait] };
const noted = { ...wait, wording: 'Decide on alpha.' };
const vague = lines.map((each) => ({ ...each, text: each.text.replace('Merge alpha?', 'Claude needs your input.') }));
const sound = { waits: [wait], lines, kills: [], prompts: [prompt], sightings: [sighting] };

test.each([
  ['a sound run', {}, []],
  ['thresholds that were missed together', { lines: [line(6500)] }, []],
  ['a line that was cut off and given again', { lines: [line(1990, { isWhole: false }), ...lines] }, []],
  ['a last reminder that a kill cut short', { lines: lines.slice(0, 2), kills: [{ at: 6010, pid: 9 }] }, []],
  ['a line that was decided on before the answer', { waits: [{ ...wait, until: 5900 }] }, []],
  ['a missing last reminder', { lines: lines.slice(0, 2) }, ['lost']],
  ['the same, after an earlier kill', { lines: lines.slice(0, 2), kills: [{ at: 5000, pid: 9 }] }, ['lost']],
  ['a wait that is never retired', { waits: [{ ...wait, isStuck: true }] }, ['lost']],
  ['a missing nudge file', { sightings: [{ ...sighting, file: undefined }] }, ['lost']],
  ['an answer that never arrives', { prompts: [{ ...prompt, printed: '' }] }, ['lost']],
  ['a line after the answer', { waits: [{ ...wait, until: 3000, retiredBy: undefined }] }, ['false']],
  ['a line for no wait', { lines: [...lines, line(6500, { text: lines[0].text.replace('alpha', 'x') })] }, ['false']],
  ['a line before its time', { waits: [{ ...wait, from: 600, retiredBy: undefined }] }, ['false']],
  ['the same, on a clock of whole seconds', { waits: [{ ...wait, from: 600, wasForgotten: true }] }, []],
  ['a dialog that only the client reports', { lines: vague, waits: [{ ...wait, isReported: true }] }, []],
  ['the same words for any other wait', { lines: [...lines, vague[2]] }, ['false']],
  ['a line while the client works', { waits: [{ ...wait, hushedUntil: 3000 }] }, ['false']],
  ['a nudge file with no wait', { sightings: [{ ...sighting, standing: [] }] }, ['false']],
  ['a note that lost its words', { sightings: [{ ...sighting, standing: [noted] }] }, ['false']],
  ['the same, once forgotten', { sightings: [{ ...sighting, standing: [{ ...noted, lingersUntil: Infinity }] }] }, []],
  ['a welcome after the last', { lines: [...lines, line(6500, { text: 'Welcome back. The shop session.' })] }, []],
  ['a fourth reminder', { lines: [...lines, line(6500)] }, ['twice']],
  ['one threshold spoken twice', { lines: [line(2000), line(2100), line(6000)] }, ['twice']],
  ["another prompt's answer", { prompts: [{ ...prompt, printed: 'No, for beta' }] }, ['misdirected']],
  ['a decision with no answer', { prompts: [{ ...prompt, given: [] }] }, ['misdirected']],
  ['a late answer', { prompts: [{ ...prompt, given: [answer, { ...answer, isStale: true }] }] }, ['misdirected']],
])('the checker judges %s', (_name, change, kinds) => {
  expect(check({ ...sound, ...change }).faults.map(({ kind }) => kind)).toEqual(kinds);
});

test('a line for several sessions is taken apart', () => {
  const text = '1-minute reminder. Hey, 3 sessions are waiting. The a session. Go? A note: Stop. The b session.';
  expect(partsOf(text)).toEqual([{ session: 'a', text: 'Go?' }, { text: 'Stop.' }, { session: 'b' }]);
});
