import { expect, test } from 'vitest';
import { slotColour } from '../../src/desktop/window/slot.ts';

const rect = ([x, y, width, height]) => ({ x, y, width, height });
const monitors = [
  [0, 0, 1800, 900],
  [-3000, -400, 3000, 1500],
].map(rect);

test.each([
  ['top left', [0, 0, 600, 450], 'red'],
  ['top middle', [600, 0, 600, 450], 'green'],
  ['top right', [1200, 0, 600, 450], 'blue'],
  ['bottom left', [0, 450, 600, 450], 'orange'],
  ['bottom middle', [600, 450, 600, 450], 'purple'],
  ['bottom right', [1200, 450, 600, 450], 'yellow'],
  ['a column under a menu bar', [1200, 30, 600, 870], 'blue'],
  ['exactly two thirds high, at the bottom', [0, 300, 600, 600], 'orange'],
  ['just over two thirds high, at the bottom', [0, 299, 600, 601], 'red'],
  ['on a larger monitor at negative coordinates', [-1000, 400, 1000, 700], 'yellow'],
  ['across two monitors, mostly on the left one', [-500, 0, 600, 300], 'blue'],
  ['as large as one monitor, on a larger one', [-3000, -400, 1800, 900], 'red'],
  ['full screen', [0, 0, 1800, 900], undefined],
  ['maximised beside a dock', [70, 30, 1730, 800], undefined],
  ['on a monitor that has been unplugged', [2000, 0, 600, 450], undefined],
])('the colour of a window: %s', (_, frame, colour) => {
  expect(slotColour(rect(frame), monitors)).toBe(colour);
});
