import type { SetupPlan } from './types.ts';

export function mergePlans(parts: Partial<SetupPlan>[]): SetupPlan {
  return {
    changes: parts.flatMap((part) => part.changes ?? []),
    notes: parts.flatMap((part) => part.notes ?? []),
    byHand: parts.flatMap((part) => part.byHand ?? []),
  };
}
