import { writtenConfigValue } from '../../config/edit.ts';
import { planConfigValue } from '../steps/config-value.ts';
import type { Offer } from '../types.ts';

const KEY = 'alerts.finished';

export const finishedAlertsOffer: Offer = {
  flag: 'finished-alerts',
  help: 'also show a silent alert when a session out of sight finishes',
  question: 'Also show a silent alert when a session out of sight finishes its work?',
  isWorthAsking: ({ paths }) => writtenConfigValue(paths, KEY) === undefined,
  install: ({ paths }) => ({ changes: planConfigValue(paths, KEY, true) }),
};
