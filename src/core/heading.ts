import { HOUR, MINUTE, SECOND } from './duration.ts';
import type { OwnWords } from './phrase.ts';

/** How a reminder opens: "5-minute reminder", or else "Welcome back". */
export function headingOf({ afterMs, isWelcome }: { afterMs: number; isWelcome?: boolean }, { headings }: OwnWords) {
  if (isWelcome) return headings.welcome;
  if (afterMs >= HOUR && afterMs % HOUR < MINUTE) return headings.hours(Math.floor(afterMs / HOUR));
  if (afterMs >= 2 * MINUTE || afterMs === MINUTE) return headings.minutes(Math.floor(afterMs / MINUTE));
  return headings.seconds(Math.max(1, Math.floor(afterMs / SECOND)));
}
