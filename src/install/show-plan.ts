import type { SetupPlan } from './types.ts';

export function showPlan({ changes, notes, byHand = [] }: SetupPlan): void {
  for (const { summary, details = [] } of changes) console.log([`  - ${summary}`, ...details].join('\n      '));
  for (const note of notes) console.log(`\nWarning: ${note}`);
  for (const edit of byHand) console.log(`\nTo do: ${edit}`);
}
