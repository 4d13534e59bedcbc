// The "Always allow" buttons of one dialog.

import type { Rules } from '../../core/answers.ts';
import { promotionLine } from '../../patterns/promotions.ts';
import type { JsonObject } from '../../system/json.ts';
import type { Env } from '../../system/paths.ts';
import { localSettingsFile } from './local-settings.ts';
import { allowRuleFor } from './pattern-rule.ts';
import type { PatternPrompt } from './patterns.ts';
import { alwaysLabel, type Destination } from './rule-words.ts';
import { exactRule, type Rule, readRule, ruleText, suggestedRules } from './rules.ts';
import { allowsOwnRules, listedRules, userSettingsFile } from './settings.ts';

export interface AlwaysOption {
  shown: Rules;
  rules: Rule[];
  destination: Destination;
}

interface Dialog {
  tool: string;
  input: JsonObject;
  suggestions: unknown[];
  project: string;
  pattern?: PatternPrompt;
}

/** The narrowest first. A rule that is saved already has failed, so it becomes a warning in place of a button. */
export function alwaysOptions(dialog: Dialog, env: Env): { options: AlwaysOption[]; warnings: string[] } {
  const all = allowsOwnRules() ? candidates(dialog, env) : [];
  // A pattern asks in spite of any allow rule, until its line is in always-allowed.txt too.
  const isIgnored = ({ shown: { rules, file } }: AlwaysOption) =>
    !dialog.pattern && rules.every((rule) => listedRules(file, 'allow').includes(rule));
  const warnings = all.filter(isIgnored).map(({ shown: { rules, file } }) => {
    const cause = 'If it keeps asking, run /doctor there: it skips a whole file that has one bad setting.';
    return `Claude Code asks although ${file} already allows ${rules.join(' and ')}. ${cause}`;
  });
  return { options: all.filter((option) => !isIgnored(option)), warnings };
}

function candidates({ tool, input, suggestions, project, pattern }: Dialog, env: Env): AlwaysOption[] {
  const files = { localSettings: localSettingsFile(project, env.HOME), userSettings: userSettingsFile(env) };
  const option = (rules: Rule[], destination: Destination, isExact: boolean, promotions?: string[]) => {
    const label = alwaysLabel(rules, destination, isExact);
    const isPersonal = destination === 'userSettings';
    return {
      rules,
      destination,
      shown: { label, rules: rules.map(ruleText), file: files[destination], isPersonal, promotions },
    };
  };
  if (!pattern) {
    // A dialog with no suggestion comes from an `ask` rule or a hook, which would beat any allow rule.
    if (suggestions.length === 0) return [];
    const { exact, wider } = suggestedRules(tool, input, suggestions, project);
    return [
      ...(exact ? [option([exact], 'localSettings', true)] : []),
      ...(wider.length > 0 ? [option(wider, 'localSettings', false)] : []),
    ];
  }
  if (pattern.isUnderAskRule) return [];
  const [first] = pattern.matches;
  const exact = exactRule(tool, input);
  const whole = allowRuleFor(first);
  const forThisCall = (rule: Rule) =>
    pattern.matches.map((match) => promotionLine(match.rule, { rule: ruleText(rule), file: files.localSettings }));
  return [
    ...(exact ? [option([exact], 'localSettings', true, forThisCall(exact))] : []),
    ...(whole ? [option([readRule(whole)], 'userSettings', false, [promotionLine(first.rule)])] : []),
  ];
}
