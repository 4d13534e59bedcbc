// Which application is in front.
import type { InputFacts } from '../protocol.ts';
import { type ChildProgram, startChild } from './lines.ts';

export type Front = Pick<InputFacts, 'front' | 'frontPid'>;

/** On each change, the application is first unknown, so that the last one never stands for the next. */
export function watchFront(onChange: (front: Front) => void, died: () => void): Pick<ChildProgram, 'stop'> {
  let query: ChildProgram | undefined;
  let active: string | undefined;

  function read(line: string) {
    const id = /# (0x[0-9a-f]+)/.exec(line)?.[1];
    if (id === active) return;
    active = id;
    query?.stop();
    onChange({});
    if (!id || id === '0x0') return;
    const found: Front = {};
    query = startChild(
      // In the C locale, xprop escapes what is not ASCII.
      ['env', 'LC_ALL=C', 'xprop', '-id', id, '-notype', 'WM_CLASS', '_NET_WM_PID'],
      (property) => {
        const [, instance, name] = /^WM_CLASS = "(.*)", "(.*)"$/.exec(property) ?? [];
        const [, pid] = /^_NET_WM_PID = (\d+)$/.exec(property) ?? [];
        if (name !== undefined) found.front = `${instance}.${name}`;
        if (pid) found.frontPid = Number(pid);
      },
      () => onChange(found),
    );
  }

  const spy = startChild(['xprop', '-root', '-spy', '_NET_ACTIVE_WINDOW'], read, died);
  return {
    stop() {
      spy.stop();
      query?.stop();
    },
  };
}
