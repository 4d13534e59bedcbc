import { classicRules } from './classic.ts';
import { reportsCompletion } from './default/completion.ts';
import { defaultRules } from './default/rules.ts';
import { MAX_MESSAGE_CHARS } from './limits.ts';
import type { MatchOptions, RuleSet, RuleSetName, Verdict } from './types.ts';

const RULE_SETS: Record<RuleSetName, RuleSet> = { default: defaultRules, classic: classicRules };

/** Does this message from an agent wait on its person? No string makes it throw. */
export function matchMessage(text: string, options: MatchOptions = {}): Verdict {
  if (text.length > MAX_MESSAGE_CHARS) return notWaiting('too-long');
  const message = text.trim();
  if (!message) return notWaiting('no-message');
  return RULE_SETS[options.rules ?? 'default'](message, options);
}

const CONCLUSIVE_RULES = ['own-done-phrase', 'closer', 'withdrawn', 'too-long'];

/** Whether a message neither asks nor says that the work is complete. The classic rules know no such third kind. */
export function isInconclusive(text: string, verdict: Verdict | undefined, options: MatchOptions = {}): boolean {
  if (options.rules === 'classic' || verdict?.waiting || CONCLUSIVE_RULES.includes(verdict?.rule ?? '')) return false;
  return !reportsCompletion(text.trim());
}

export function notWaiting(rule: string): Verdict {
  return { waiting: false, tail: '', rule };
}
