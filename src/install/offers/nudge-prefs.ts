import { existsSync } from 'node:fs';
import { writtenConfigValue } from '../../config/edit.ts';
import { nudgePrefsFile, readNudgePrefs } from '../../config/imports/nudge-prefs.ts';
import { naming } from '../../system/user-file.ts';
import { planConfigValue } from '../steps/config-value.ts';
import type { Offer } from '../types.ts';

/** A key that config.json already has is the later choice, and stays. */
export const nudgePrefsOffer: Offer = {
  flag: 'nudge-prefs',
  help: 'take over the switches that you set in Nudge, the macOS app',
  question: 'Take over these switches from Nudge, the macOS app?',
  isWorthAsking: ({ paths }) => existsSync(nudgePrefsFile(paths)),

  install({ paths }) {
    const file = nudgePrefsFile(paths);
    if (!existsSync(file)) return { notes: [`There is no ${file}, so there are no switches to take over.`] };
    const { settings, isPaused } = naming(file, () => readNudgePrefs(paths));
    const changes = settings
      .filter(([key]) => writtenConfigValue(paths, key) === undefined)
      .flatMap(([key, value]) => planConfigValue(paths, key, value));
    // People pause the tool that they are leaving, and do not mean the new one to start silent.
    const pause = "Nudge's pause is not taken over. `nudge pause` does the same here.";
    return { changes, notes: isPaused && changes.length > 0 ? [pause] : [] };
  },
};
