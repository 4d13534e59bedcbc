// Which of a host's desks leads: alerts, speaks, pushes and holds for its sessions. The others only show and answer.
import { SECOND } from '../../src/core/duration.ts';
import type { SessionView } from '../../src/core/view.ts';
import { earnsReminders } from '../../src/core/wait.ts';
import type { Bid } from '../../src/link/host.ts';

export interface Bidder {
  /** Absent until it has said where its person is. */
  bid?: Bid;
}

/** A desk takes the lead from its like only if it was used this much later, so that the lead does not flutter. */
const MARGIN_MS = 5 * SECOND;
/** A finished turn is told at once or not at all. */
const FINISHED_MS = 15 * SECOND;

/** Whether a desk may yet have something to tell or to hold for this session. */
export function needsLeader({ waits, leases, finished }: SessionView, now: number): boolean {
  const isOwed = waits.some((wait) => earnsReminders(wait) || !wait.reminders.known);
  return isOwed || leases.length > 0 || (finished !== undefined && now - finished.at < FINISHED_MS);
}

/** An unlocked screen that cannot tell idle time is no sign of a person at a machine that they also reach from afar. */
const isInUse = ({ bid }: Bidder) => bid?.isAtDesk === true && bid.idleMs !== undefined;

/** `linked` are the desks of other machines that are taken to be alive. */
export function chooseLeader<Desk extends Bidder>(own: Desk, linked: Desk[], leader: Desk): Desk {
  const rank = ({ bid }: Desk) => (bid?.isAtDesk ? 2 : Number(bid?.hasPush ?? false));
  const idleMs = (desk: Desk) => (desk.bid?.idleMs ?? Infinity) - (desk === leader ? MARGIN_MS : 0);
  const rivals = isInUse(own) ? [...linked, own] : linked;
  const isLeader = (desk: Desk) => Number(desk === leader);
  return rivals.toSorted((a, b) => rank(b) - rank(a) || idleMs(a) - idleMs(b) || isLeader(b) - isLeader(a))[0] ?? own;
}

/** Whether a bid that has yet to come could change the choice. */
export function isUndecided(own: Bidder, linked: Bidder[]): boolean {
  const hasRivals = linked.length > 1 || isInUse(own);
  return linked.length > 0 && (!own.bid || (hasRivals && linked.some(({ bid }) => !bid)));
}
