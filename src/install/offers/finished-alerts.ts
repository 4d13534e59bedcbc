import { previewConfigValue, setConfigValue, writtenConfigValue } from '../../config/edit.ts';
import { assertReplaceable, naming } from '../../system/user-file.ts';
import type { Offer } from '../types.ts';

const KEY = 'alerts.finished';

/** Removal leaves the key, as it leaves all of config.json. */
export const finishedAlertsOffer: Offer = {
  flag: 'finished-alerts',
  help: 'also show a silent alert when a session out of sight finishes',
  question: 'Also show a silent alert when a session out of sight finishes its work?',
  isWorthAsking: ({ paths }) => writtenConfigValue(paths, KEY) === undefined,

  install({ paths }) {
    const { before, after } = previewConfigValue(paths, KEY, true);
    if (after === before) return {};
    naming(paths.configFile, () => assertReplaceable(paths.configFile));
    const apply = () => setConfigValue(paths, KEY, true);
    return { changes: [{ summary: `Set ${KEY} to true in ${paths.configFile}`, apply }] };
  },
};
