// Presses anywhere on the desktop, from XInput 2's raw events, which take nothing from the window they are meant for.
import { type ChildProgram, startChild } from './lines.ts';

export interface RawListener {
  clicked(): void;
  /** A held key's repeats are not raw events. */
  key(code: number, down: boolean): void;
  died(): void;
}

const [KEY_PRESS, KEY_RELEASE, BUTTON_PRESS] = [13, 14, 15];
const WHEEL = [4, 5, 6, 7];

function watchDevice(device: string, on: RawListener): ChildProgram {
  let type = 0;
  const read = (line: string) => {
    const [, field, digits] = /^(EVENT type| +detail:) (\d+)/.exec(line) ?? [];
    if (!field) return;
    const value = Number(digits);
    if (field === 'EVENT type') type = value;
    else if (type === KEY_PRESS || type === KEY_RELEASE) on.key(value, type === KEY_PRESS);
    else if (type === BUTTON_PRESS && !WHEEL.includes(value)) on.clicked();
  };
  return startChild(['xinput', 'test-xi2', '--root', device], read, on.died);
}

/** Device by device: with none named, xinput also takes the clicks on the bare desktop from the window manager. */
export function watchRawInput(on: RawListener): Pick<ChildProgram, 'stop'> {
  const children = ['Virtual core pointer', 'Virtual core keyboard'].map((device) => watchDevice(device, on));
  return {
    stop() {
      for (const child of children) child.stop();
    },
  };
}
