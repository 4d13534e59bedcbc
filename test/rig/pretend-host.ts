// The far end of a link with no daemon behind it, which says whatever it is told to.
import { randomUUID } from 'node:crypto';
import { PROTOCOL } from '../../src/link/calls.ts';
import { FrameReader, frameOf } from '../../src/link/frames.ts';

/** A session as a host tells of it. With `waitAt`, it has a permission prompt open since then. */
export function sampleView(id, waitAt = undefined, changes = {}) {
  const text = 'Claude wants to run git push';
  const wait = {
    ...{ id: `permission-${waitAt}`, at: waitAt, kind: 'permission', text, spoken: text, exactText: text },
    need: { who: { is: 'agent', name: 'Claude' }, is: 'run', what: { spoken: 'git push' } },
    reminders: { state: 'running', since: waitAt, given: 0, passed: 0 },
    ...{ standing: 'blocking', takesReply: false, endIsHidden: false },
  };
  const detail = { type: 'command', command: 'git push' };
  const request = { kind: 'permission', tool: 'Bash', detail, warnings: [], always: [] };
  const prompt = { id: `${id} ${wait.id}`, session: id, about: wait.id, agent: 'Claude', since: waitAt, request };
  return {
    ...{ id, name: id, title: id, exactTitle: id, titleIs: 'title', folder: 'shop' },
    agent: { id: 'claude', name: 'Claude' },
    ...{ state: waitAt ? 'waiting' : 'working', isInTurn: true, lastTurn: 'cut-short', placedAt: 0 },
    ...{ waits: waitAt ? [wait] : [], prompts: waitAt ? [prompt] : [], leases: [] },
    reply: { via: 'none', note: 'It is working.' },
    place: { env: {} },
    ...changes,
  };
}

export const helloFrame = (changes = {}) =>
  frameOf('hello', { protocol: PROTOCOL, version: '9.9.9', instance: randomUUID(), ...changes });

export const viewFrame = (view, now = Date.now()) => frameOf('view', { id: view.id, now, view });

/** Opens with these views. `answers` has a function for each call that it answers, and `calls` lists all that came. */
export function pretendHost({ input, output }, views = []) {
  const [reader, calls] = [new FrameReader(), []];
  const answers = { ping: () => Date.now(), send: () => ({ ok: true }) };
  input.setEncoding('utf8').on('data', (chunk) => {
    for (const { type, fields } of reader.read(chunk)) {
      if (type === 'watch') output.write(views.map((view) => viewFrame(view)).join('') + frameOf('ready'));
      if (type !== 'call') continue;
      calls.push(fields);
      const answer = answers[fields.method];
      if (answer) output.write(frameOf('result', { id: fields.id, value: answer(fields.args) }));
    }
  });
  output.write(helloFrame());
  return { answers, calls, tell: (view, now = undefined) => output.write(viewFrame(view, now)) };
}
