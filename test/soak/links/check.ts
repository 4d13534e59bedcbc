// The verdict on a run with links. Pure. Each wait has a session and a word of its own, and earns one reminder.

/** A reminder is counted just before it is spoken, and a daemon's death between the two costs it. This bounds that moment. */
const MOMENT_MS = 750;

/** `wait.countedAt` is when its reminder went on record. `given` are the answers that were sent for it. */
export function checkLinks({ waits, lines, blows }) {
  const [faults, fates] = [[], {}];
  for (const wait of waits) {
    const { word, link, dueAt, countedAt, isLeft, given, printed = '' } = wait;
    const fault = (kind, detail) => faults.push({ kind, session: `${link}/${word}`, detail });
    const said = lines.filter(({ text }) => text.toLowerCase().includes(word));
    const whole = said.filter(({ isWhole }) => isWhole);
    if (whole.length > 1) fault('twice', `spoken by ${whole.map(({ by, at }) => `${by} at ${at}`).join(' and ')}`);
    if (said.some(({ at }) => at < dueAt)) fault('false', 'spoken early');
    if (said.some(({ by }) => by !== 'desk' && by !== link)) fault('false', 'spoken by a third machine');

    const isStruck = blows.some(
      ({ on, at, what }) =>
        what.endsWith('restarted') && [link, 'desk'].includes(on) && Math.abs(at - countedAt) < MOMENT_MS,
    );
    let fate = whole[0] ? `heard at the ${whole[0].by === 'desk' ? 'desk' : 'remote'}` : 'answered first';
    if (isLeft && whole.length === 0) {
      fate = isStruck ? 'struck between its count and its line' : 'lost';
      if (!isStruck) fault('lost', countedAt ? `counted at ${countedAt} and not spoken` : 'never counted');
    }
    fates[fate] = (fates[fate] ?? 0) + 1;

    const passed = given.find(({ proof }) => printed.includes(proof));
    if (printed && (!passed || passed.isStale)) fault('misdirected', `its hook printed ${printed}`);
    if (passed?.outcome === 'not-sent') fault('misdirected', 'an answer that was refused arrived');
    if (given.some((each) => each.outcome === 'delivered' && each !== passed))
      fault('lost', 'an answer was taken and never delivered');
  }
  return { faults, fates };
}
