import { basename } from 'node:path';
import { ownWords } from '../../src/config/language.ts';
import { isMuted } from '../../src/config/mute.ts';
import { headingOf } from '../../src/core/heading.ts';
import { spokenNeed } from '../../src/core/need.ts';
import { fill, joined, type OwnWords, type Piece } from '../../src/core/phrase.ts';
import { scheduleOf } from '../../src/core/view.ts';
import { type SpokenLine, wholeParts } from '../../src/desktop/speech/line.ts';
import type { Announcement, DeskContext, Outlet, Reminder } from '../desk/outlet.ts';

/** With more sessions than this in one line, each is named, and its question is left to its notification. */
const MOST_QUESTIONS = 6;

type CanRead = (part: Piece) => boolean;

export function voice(context: DeskContext): Outlet {
  return {
    id: 'speech',
    isExclusive: true,
    async announce(announcement, cutOff) {
      const { desktop, config, paths, log } = context;
      const spoken = spokenLine(announcement, config.name, config.language);
      const line = joined(wholeParts(spoken));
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
export function spokenLine(announcement: Announcement, person?: string, language?: string): SpokenLine {
  const words = ownWords({ language });
  return (canRead) => {
    const parts = lineIn({ ...words, ...words.aloud }, announcement, person, canRead);
    const isReadable = parts.every((part) => part.language !== words.code || canRead(part));
    return isReadable ? parts : lineIn(ownWords({ language: 'en' }), announcement, person, canRead);
  };
}

function lineIn(words: OwnWords, announcement: Announcement, name: string | undefined, canRead: CanRead): Piece[] {
  const { code, marks, frame } = words;
  const own = (template: string, slots = {}) => fill(template, code, slots);
  const longest = announcement.reduce((one, other) => (other.afterMs > one.afterMs ? other : one));
  const heading = own(`${headingOf(longest, words)}${marks.stop}`);
  const person = firstReadable([name], canRead);
  const hey = person ? own(frame.hey, { person }) : own(frame.heyAnyone);
  const sessions = announcement.map((reminder) => sessionIn(words, reminder, canRead));
  const apart = (sentences: Piece[][]) =>
    sentences.flatMap((each, index) => [...own(index > 0 ? marks.gap : ''), ...each]);

  const [only] = sessions;
  if (only && sessions.length === 1 && !longest.isWelcome)
    return apart([heading, own(only.name ? frame.here : frame.hereUnnamed, { ...only, hey }), only.need]);

  const told = sessions.flatMap((each, index) => {
    const need = /[.?!。？！]$/.test(each.need.at(-1)?.text ?? '') ? each.need : [...each.need, ...own(marks.stop)];
    if (!each.name) return [own(announcement[index]?.session.agent ? frame.sessionUnnamed : frame.note, each), need];
    return [own(frame.session, each), ...(sessions.length > MOST_QUESTIONS ? [] : [need])];
  });
  const waiting = `${frame.waiting(sessions.length, Boolean(longest.isWelcome))}${marks.stop}`;
  if (!longest.isWelcome) return apart([heading, [...hey, ...own(`${marks.comma}${waiting}`)], ...told]);
  const count = waiting.replace(/^./, (first) => first.toLocaleUpperCase(code));
  return apart([person ? own(frame.welcome, { person }) : heading, own(count), ...told]);
}

function sessionIn(words: OwnWords, { session, wait, window }: Reminder, canRead: CanRead) {
  const { code, frame, colours } = words;
  const need = wait.need ? spokenNeed(wait.need, words, canRead) : firstReadable([wait.spoken], canRead);
  const machine = firstReadable([session.host?.replaceAll('_', ' ')], canRead);
  return {
    where: session.host ? fill(machine ? frame.where : frame.elsewhere, code, machine && { machine }) : [],
    name: firstReadable(session.name ? [session.name, basename(session.project ?? '')] : [], canRead),
    which: window?.colour ? fill(frame.which, code, { colour: fill(colours[window.colour], code) }) : [],
    need: need ?? fill(frame.question, code),
  };
}

function firstReadable(texts: (string | undefined)[], canRead: CanRead): Piece[] | undefined {
  const text = texts.find((each) => each && canRead({ text: each }));
  return text ? [{ text }] : undefined;
}
