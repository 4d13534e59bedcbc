import { isMuted } from '../../src/config/mute.ts';
import { scheduleOf } from '../../src/core/view.ts';
import { type Part, type SpokenLine, textOf, wholeParts } from '../../src/desktop/speech/line.ts';
import type { Announcement, DeskContext, Outlet } from '../desk/outlet.ts';

/** With more sessions than this in one line, each is named, and its question is left to its notification. */
const MOST_QUESTIONS = 6;
const SMALL_COUNTS = ['One', 'Two', 'Three', 'Four', 'Five', 'Six', 'Seven', 'Eight', 'Nine'];

export function voice(context: DeskContext): Outlet {
  return {
    id: 'speech',
    isExclusive: true,
    async announce(announcement, cutOff) {
      const { desktop, config, paths, log } = context;
      const spoken = spokenLine(announcement, config.name);
      const line = textOf(wholeParts(spoken));
      // One of the mute files is in a folder that nothing watches, so the disk is asked.
      const muted = isMuted(paths);
      for (const { session, wait, isWelcome } of announcement) {
        const what = isWelcome
          ? 'welcome back'
          : `reminder ${wait.reminders.given} of ${scheduleOf(session, config).length}`;
        log('reminder', `${what}${muted ? ', muted' : ''}`, {
          session: session.id,
          text: announcement.length > 1 ? `${wait.spoken} (with others)` : line,
        });
      }
      if (muted) return { line, muted, speech: { failures: [] } };

      const speech = await desktop.speak(spoken, config.speech, announcement[0].session.place, cutOff);
      const outcome = speech.engine ? `spoken with ${speech.engine}` : cutOff.aborted ? 'cut off' : 'not heard';
      for (const { session } of announcement) {
        for (const failure of speech.failures) log('error', `speech: ${failure}`, { session: session.id });
        log('speech', outcome, { session: session.id, text: speech.reworded });
      }
      return { line, muted, speech };
    },
  };
}

/** It opens with the time or a greeting, because a Bluetooth speaker loses the first syllable while it wakes. */
export function spokenLine(announcement: Announcement, person?: string): SpokenLine {
  const { heading, isWelcome } = announcement.reduce((longest, each) =>
    each.afterMs > longest.afterMs ? each : longest,
  );
  const own = (text: string): Part => ({ text, language: 'en' });
  const opening = `${heading}. ${person ? `Hey ${person}` : 'Hey'}`;
  return (canRead) => {
    const sessions = announcement.map(({ session: { name }, wait: { spoken }, window }) => ({
      name: canRead({ text: name }) ? name : '',
      need: canRead({ text: spoken }) ? { text: spoken } : own('It has a question.'),
      which: window?.colour ? `, the ${window.colour} one` : '',
    }));
    const [only] = sessions;
    if (only && sessions.length === 1 && !isWelcome) {
      const where = only.name ? [own(' on the '), { text: only.name }, own(' session')] : [];
      return [own(`${opening}, back over here`), ...where, own(`${only.which}. `), only.need];
    }
    const told = sessions.flatMap(({ name, need, which }) => {
      const sentence = /[.?!。？！]$/.test(need.text) ? [need] : [need, own('.')];
      if (!name) return [own(' A note: '), ...sentence];
      const rest = sessions.length > MOST_QUESTIONS ? [] : [own(' '), ...sentence];
      return [own(' The '), { text: name }, own(` session${which}.`), ...rest];
    });
    const { length } = sessions;
    if (!isWelcome) return [own(`${opening}, ${length} sessions are waiting.`), ...told];
    const count = `${SMALL_COUNTS[length - 1] ?? length} ${length === 1 ? 'session is' : 'sessions are'}`;
    return [own(`${heading}${person ? `, ${person}` : ''}. ${count} waiting.`), ...told];
  };
}
