import type { Offer } from '../types.ts';
import { askOffer } from './ask.ts';
import { finishedAlertsOffer } from './finished-alerts.ts';
import { olderNamesOffer } from './older-names.ts';
import { patternsOffer } from './patterns.ts';
import { sandboxRuleOffer } from './sandbox-rule.ts';
import { tmuxOffer } from './tmux.ts';

/** In the order that setup asks. Being listed here gives an offer its flag, its question and its removal. */
export const OFFERS: readonly Offer[] = [
  finishedAlertsOffer,
  tmuxOffer,
  sandboxRuleOffer,
  askOffer,
  olderNamesOffer,
  patternsOffer,
];
