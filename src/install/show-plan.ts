import type { SetupPlan } from './types.ts';

export function showPlan({ changes, notes }: SetupPlan): void {
  for (const { summary, details = [] } of changes) console.log([`  - ${summary}`, ...details].join('\n      '));
  for (const note of notes) console.log(`\nWarning: ${note}`);
}
