import { describeFailure, type RunOptions, run } from '../../system/run.ts';
import type { SpeechEngine } from '../speech/engine.ts';
import { bestFirst, espeakVoice } from './espeak-voices.ts';

/** A line of the list is ` 5  pt-br  --/M  Portuguese_(Brazil)  roa/pt-BR  (pt 6)`. */
const LISTED_VOICE = /^ *\d+ +(\S+) +\S+ +(\S+) +(\S+)/gm;

export const espeak: SpeechEngine = {
  name: 'espeak-ng',
  program: 'espeak-ng',
  speak: ({ text, voice, env, timeoutMs, signal }) => play(voice?.name, [], { env, timeoutMs, signal, input: text }),
  async voices(env, signal) {
    const { stdout } = await run('espeak-ng', ['--voices'], { env, signal, timeoutMs: 5000 });
    const listed = [...stdout.matchAll(LISTED_VOICE)].map(([, tag = '', title = '', file = '']) =>
      espeakVoice(tag, { name: tag, aliases: [title.replaceAll('_', ' '), file, file.replace(/.*\//, '')] }),
    );
    return bestFirst(listed);
  },
  // At zero amplitude espeak-ng is silent, but still opens the audio device as it would for a reminder.
  probe: (env, voice) => play(voice, ['-a', '0'], { env, timeoutMs: 5000, input: '.' }),
};

async function play(voice: string | undefined, flags: string[], options: RunOptions): Promise<string | undefined> {
  const result = await run('espeak-ng', ['--stdin', '-b', '1', ...flags, ...(voice ? ['-v', voice] : [])], options);
  // A config that is shared with a Mac may name a voice that espeak-ng lacks, so the default voice is tried next.
  if (voice && /voice does not exist/i.test(result.stderr)) return play(undefined, flags, options);
  // espeak-ng exits 0 when it cannot open the audio device. Only its `error:` line counts, since ALSA warns even when
  // all is well.
  const audioError = /^error: (.*)/im.exec(result.stderr);
  return describeFailure(result) ?? (audioError ? `no audio output (${audioError[1]})` : undefined);
}
