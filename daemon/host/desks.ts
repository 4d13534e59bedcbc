// The desks of one host: its own, and those of the machines that link to it. Each gets a `Host`, and one of them leads.
import { existsSync } from 'node:fs';
import type { SessionView } from '../../src/core/view.ts';
import type { Bid, Host, HostCommand, Receipt, ViewListener } from '../../src/link/host.ts';
import { removeFile, replaceFile } from '../../src/system/files.ts';
import type { Context } from '../context.ts';
import { chooseLeader, isUndecided, needsLeader } from './lead.ts';

interface Seat {
  /** Absent for a desk that has gone, whose seat is kept for a moment in case it comes straight back. */
  listener?: ViewListener;
  bid?: Bid;
  bidAt: number;
  isOnShow: boolean;
  /** The ticks for which it has owed a word. */
  silence: number;
  /** The sessions on whose pane it has a banner. */
  banners: Set<string>;
}

/** Time is counted in ticks, so that this machine's own sleep is not taken for a desk's silence. */
const TICK_MS = 250;
/** Well within the time for which news is fresh enough for an alert, so that the next leader still gives one. */
const MOST_SILENT_TICKS = 20;
/** Leaves most of a blocking hook's offer for the leader to take up. */
const MOST_UNDECIDED_TICKS = 4;
/** A bid this new counts in the next round too. */
const BID_LASTS_MS = 2000;

const newSeat = (): Seat => ({ bidAt: 0, isOnShow: false, silence: 0, banners: new Set() });
const isAlive = ({ silence }: Seat) => silence < MOST_SILENT_TICKS;

export class Desks {
  /** For this machine's own desk. */
  readonly own: Host;
  readonly #context: Context;
  readonly #host: Host;
  readonly #own = newSeat();
  readonly #linked = new Set<Seat>();
  readonly #views = new Map<string, SessionView>();
  /** The sessions that need a leader. Desks bid only while there is one, so that an idle link costs nothing. */
  readonly #contested = new Set<string>();
  #leader = this.#own;
  /** How much longer nobody leads the contested sessions, while bids are missing. */
  #undecidedTicks = 0;
  #isOnShow = false;
  #terms = '';
  #timer?: NodeJS.Timeout;

  constructor(context: Context, host: Host) {
    this.#context = context;
    this.#host = host;
    this.own = this.#hostFor(this.#own);
    host.watch((id, view) => this.#see(id, view));
  }

  get isLedElsewhere(): boolean {
    return this.#leader !== this.#own;
  }

  /** A desk that was linked to the last daemon is about to come back. */
  start(): void {
    if (!existsSync(this.#context.paths.linkedFile)) return;
    this.#linked.add(newSeat());
    this.settle();
  }

  /** For one link. Its desk counts from when it watches, and `heard` is to be called at each sign of its life. */
  admit(): { host: Host; heard(): void } {
    const seat = newSeat();
    const heard = () => {
      const wasAlive = isAlive(seat);
      seat.silence = 0;
      if (!wasAlive) this.settle();
    };
    return { host: this.#hostFor(seat), heard };
  }

  /** Chooses the leader afresh, and tells the desks if that changes what they see. True if it did. */
  settle(): boolean {
    const { silences, log } = this.#context;
    const alive = [...this.#linked].filter(isAlive);
    if (!isUndecided(this.#own, alive) || this.#contested.size === 0) this.#undecidedTicks = 0;
    const before = this.#leader;
    // A paused desk says nothing, so while this machine's leads, its pause holds at every desk.
    if (silences.paused) this.#leader = this.#own;
    else if (this.#undecidedTicks === 0) this.#leader = chooseLeader(this.#own, alive, before);
    if ((before === this.#own) !== (this.#leader === this.#own))
      log('lead', before === this.#own ? 'a linked desk tells of the waits here' : 'this desk tells of its own waits');
    this.#addUpAudience();
    this.#keepTime();

    const isLinked = this.#linked.size > 0;
    const terms = `${isLinked} ${this.#undecidedTicks > 0} ${isLinked && silences.snoozedUntil}`;
    if (terms === this.#terms && before === this.#leader) return false;
    this.#terms = terms;
    for (const id of this.#views.keys()) this.#tell(id);
    return true;
  }

  #hostFor(seat: Seat): Host {
    const overrides: Partial<Host> = {
      watch: (listener) => this.#seat(seat, listener),
      send: (session, command) => this.#obey(seat, session, command),
      attend: (isOnShow) => {
        seat.isOnShow = isOnShow;
        this.#addUpAudience();
      },
    };
    // All else is the same for every desk.
    return new Proxy(this.#host, {
      get: (host, method: keyof Host) => overrides[method] ?? host[method]?.bind(host),
    });
  }

  #seat(seat: Seat, listener: ViewListener): () => void {
    if (seat !== this.#own) {
      // Most likely it is the desk that has just gone, so it carries on in that one's place.
      const vacant = [...this.#linked].find((each) => !each.listener);
      if (vacant) this.#linked.delete(vacant);
      if (vacant === this.#leader) this.#leader = seat;
      seat.bid = vacant?.bid;
      this.#linked.add(seat);
      this.#context.attempt('link', () => replaceFile(this.#context.paths.linkedFile, ''));
      this.#contest();
      this.settle();
    }
    seat.listener = listener;
    for (const id of this.#views.keys()) listener(id, this.#viewFor(seat, id));
    return () => {
      seat.listener = undefined;
      this.#clearBanners(seat);
      this.settle();
    };
  }

  async #obey(seat: Seat, session: string, command: HostCommand): Promise<Receipt> {
    if (command.do === 'bid') {
      [seat.bid, seat.bidAt] = [command.bid, performance.now()];
      this.settle();
      return { ok: true };
    }
    if (command.do === 'keep-holding' && seat !== this.#leader) return { ok: false, reason: 'Another desk leads.' };
    if (command.do === 'banner' && command.label && this.#views.has(session)) seat.banners.add(session);
    else if (command.do === 'banner') seat.banners.delete(session);
    return this.#host.send(session, command);
  }

  #see(id: string, view?: SessionView): void {
    if (view) this.#views.set(id, view);
    else this.#views.delete(id);
    if (this.#linked.size > 0) {
      this.#contest([id]);
      if (this.settle() && view) return;
    }
    this.#tell(id);
  }

  /** Looks at which of these sessions need a leader. The first one opens a new round of bids. */
  #contest(ids: Iterable<string> = this.#views.keys()): void {
    const wasOpen = this.#contested.size > 0;
    for (const id of ids) {
      const view = this.#views.get(id);
      if (view && this.#linked.size > 0 && needsLeader(view, Date.now())) this.#contested.add(id);
      else this.#contested.delete(id);
    }
    if (wasOpen || this.#contested.size === 0) return;
    for (const seat of [this.#own, ...this.#linked])
      if (performance.now() - seat.bidAt > BID_LASTS_MS) seat.bid = undefined;
    this.#undecidedTicks = MOST_UNDECIDED_TICKS;
  }

  #tell(id: string): void {
    for (const seat of [this.#own, ...this.#linked]) seat.listener?.(id, this.#viewFor(seat, id));
  }

  #viewFor(seat: Seat, id: string): SessionView | undefined {
    const view = this.#views.get(id);
    if (!view || this.#linked.size === 0) return view;
    const wantsBid = this.#contested.has(id);
    const isLedElsewhere = seat !== this.#leader || (wantsBid && this.#undecidedTicks > 0);
    // Another machine's desk cannot know that every session here is snoozed.
    const all = this.#context.silences.snoozedUntil;
    const isSnoozed = seat !== this.#own && all > Math.max(view.snoozedUntil ?? 0, Date.now());
    return { ...view, wantsBid, isLedElsewhere, ...(isSnoozed && { snoozedUntil: all }) };
  }

  #addUpAudience(): void {
    const seats = [this.#own, ...this.#linked].filter(isAlive);
    const isOnShow = seats.some((seat) => seat.isOnShow);
    if (isOnShow === this.#isOnShow) return;
    this.#isOnShow = isOnShow;
    this.#host.attend(isOnShow);
  }

  #clearBanners(seat: Seat): void {
    for (const session of seat.banners) void this.#host.send(session, { do: 'banner' });
    seat.banners.clear();
  }

  #owesWord(seat: Seat): boolean {
    return this.#contested.size > 0 || !seat.listener;
  }

  #keepTime(): void {
    if ([...this.#linked].some((seat) => this.#owesWord(seat))) {
      this.#timer ??= setInterval(() => this.#context.attempt('link', () => this.#tick()), TICK_MS);
      return;
    }
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #tick(): void {
    this.#undecidedTicks = Math.max(0, this.#undecidedTicks - 1);
    for (const seat of this.#linked) {
      if (this.#owesWord(seat)) seat.silence++;
      if (isAlive(seat)) continue;
      seat.bid = undefined;
      this.#clearBanners(seat);
      if (!seat.listener) this.#linked.delete(seat);
    }
    const contested = [...this.#contested];
    this.#contest(contested);
    if (!this.settle()) for (const id of contested) if (!this.#contested.has(id)) this.#tell(id);
    if (this.#linked.size === 0) removeFile(this.#context.paths.linkedFile);
  }
}
