import type { Plan } from './types.ts';

export function mergePlans(parts: Partial<Plan>[]): Plan {
  return { changes: parts.flatMap((part) => part.changes ?? []), notes: parts.flatMap((part) => part.notes ?? []) };
}
