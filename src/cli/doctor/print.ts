import type { Check } from '../../system/check.ts';

export function printCheck(check: Check): void {
  console.log(`${check.status.toUpperCase().padEnd(4)}  ${check.name}: ${check.detail}`);
  if (check.status !== 'ok') console.log(`      Fix: ${check.fix}`);
}
