import { isMuted } from '../../src/config/mute.ts';
import { scheduleOf } from '../../src/core/view.ts';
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
      const line = spokenLine(announcement, config.name);
      // One of the mute files is in a folder that nothing watches, so the disk is asked.
      const muted = isMuted(paths);
      for (const { session, wait, isWelcome } of announcement) {
        const what = isWelcome
          ? 'welcome back'
          : `reminder ${wait.reminders.given} of ${scheduleOf(session, config).length}`;
        log('reminder', `${what}${muted ? ', muted' : ''}`, {
          session: session.id,
          text: announcement.length > 1 ? `${wait.text} (with others)` : line,
        });
      }
      if (muted) return { line, muted, speech: { failures: [] } };

      const speech = await desktop.speak(line, config.speech, announcement[0].session.place, cutOff);
      const outcome = speech.engine ? `spoken with ${speech.engine}` : cutOff.aborted ? 'cut off' : 'not heard';
      for (const { session } of announcement) {
        for (const failure of speech.failures) log('error', `speech: ${failure}`, { session: session.id });
        log('speech', outcome, { session: session.id });
      }
      return { line, muted, speech };
    },
  };
}

/** It opens with the time or a greeting, because a Bluetooth speaker loses the first syllable while it wakes. */
export function spokenLine(announcement: Announcement, person?: string): string {
  const { heading, isWelcome } = announcement.reduce((longest, each) =>
    each.afterMs > longest.afterMs ? each : longest,
  );
  const opening = `${heading}. ${person ? `Hey ${person}` : 'Hey'}`;
  const parts = announcement.map(({ session: { name }, wait: { text }, window }) => ({
    name,
    text,
    which: window?.colour ? `, the ${window.colour} one` : '',
  }));
  const [only] = parts;
  if (only && parts.length === 1 && !isWelcome)
    return `${opening}, back over here${only.name ? ` on the ${only.name} session` : ''}${only.which}. ${only.text}`;
  const told = parts.map(({ name, text, which }) => {
    const sentence = /[.?!。？！]$/.test(text) ? text : `${text}.`;
    if (!name) return `A note: ${sentence}`;
    return `The ${name} session${which}.${parts.length > MOST_QUESTIONS ? '' : ` ${sentence}`}`;
  });
  if (!isWelcome) return `${opening}, ${parts.length} sessions are waiting. ${told.join(' ')}`;
  const count = `${SMALL_COUNTS[parts.length - 1] ?? parts.length} ${parts.length === 1 ? 'session is' : 'sessions are'}`;
  return `${heading}${person ? `, ${person}` : ''}. ${count} waiting. ${told.join(' ')}`;
}
