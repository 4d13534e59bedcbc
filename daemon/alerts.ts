import pLimit from 'p-limit';
import { isPaused } from '../src/config/pause.ts';
import { sessionSettings } from '../src/config/session-settings.ts';
import type { Config } from '../src/config/types.ts';
import type { Place } from '../src/core/place.ts';
import { isStillNews, latestNews, type News } from '../src/reminders/news.ts';
import { type Session, sessionName } from '../src/store/session.ts';
import { updateSession } from '../src/store/store.ts';
import type { Desk } from './answers/desk.ts';
import type { Context } from './context.ts';
import { type AlertResponse, type Circumstances, respond } from './desk/attention.ts';
import { gatherCircumstances } from './desk/circumstances.ts';
import type { Sessions } from './host/sessions.ts';
import type { ButtonsFor } from './outlets/notification/buttons.ts';
import type { Popover } from './outlets/tray/popover.ts';
import type { Places } from './places.ts';

/** Older news, as a restarted daemon finds it, waits for its reminder. */
const FRESH_MS = 10_000;
const WATCH_RETURN_MS = 300;

/** What is on screen for one session. */
interface Shown {
  news?: News;
  place: Place;
  /** The notification's title, and the version of its buttons. */
  notice?: { title: string; buttons: string };
  banner?: boolean;
  /** Also while the person has it hidden. The title is for the notification that may have to take over. */
  popover?: { title?: string };
}

/** Each session's one notification or popover, and its banner: up at once, and down when the person answers or returns. */
export class Alerts {
  readonly #context: Context;
  readonly #places: Places;
  readonly #latest: ReadonlyMap<string, Session>;
  readonly #desk: Desk;
  readonly #buttonsFor: ButtonsFor;
  readonly #popover: Popover;
  /** The news that has had its alert, or was judged to need none. */
  readonly #told = new Map<string, Set<string>>();
  readonly #shown = new Map<string, Shown>();
  /** A banner's removal must not overtake it. */
  readonly #inBannerTurn = pLimit(1);
  #watch?: NodeJS.Timeout;

  constructor(
    context: Context,
    sessions: Sessions,
    places: Places,
    desk: Desk,
    buttonsFor: ButtonsFor,
    popover: Popover,
  ) {
    this.#context = context;
    this.#places = places;
    this.#latest = sessions.latest;
    this.#desk = desk;
    this.#buttonsFor = buttonsFor;
    this.#popover = popover;
    popover.on('lost', (id) => context.attempt('alert', () => this.#replacePopover(id), id));
    desk.onChange((id) => context.attempt('alert', () => this.#refreshButtons(id), id));
    sessions.onReviewed((id, { session }) => this.#react(id, session));
  }

  /** Shows the news on one surface, and returns which: the popover where it can, else a notification. */
  async present(session: Session, news: News, title?: string): Promise<'popover' | 'notification' | undefined> {
    const { desktop, paths, config } = this.#context;
    const { id } = session;
    const wasPaused = isPaused(paths);
    const suits = config.tray.enabled && (await this.#popover.suits(this.#places.of(session)));
    if (!isStillNews(this.#latest.get(id), news.id) || (isPaused(paths) && !wasPaused)) return undefined;
    if (!suits || !this.#popover.show(id, news.id)) {
      await this.#notify(session, news, title);
      return 'notification';
    }
    const hadNotice = this.#shown.get(id)?.notice;
    this.#markShown(session, news, { notice: undefined, popover: { title } });
    if (hadNotice) await desktop.withdraw(id);
    return 'popover';
  }

  /** Posts the session's notification, or updates it in place. */
  #notify(session: Session, news: News, title = sessionName(session) || 'nudge'): Promise<void> {
    const { desktop, config, paths, attempt } = this.#context;
    const { id } = session;
    const place = this.#places.of(session);
    const { sound, icon, timeoutMs } = sessionSettings(config, paths, place.env);
    const buttons = this.#buttonsFor(id, news.id, place);
    this.#popover.release(id);
    this.#markShown(session, news, { notice: { title, buttons: buttons.version }, popover: undefined });
    const onClick = () => attempt('jump', () => desktop.jump(this.#places.of(this.#latest.get(id) ?? session)), id);
    return desktop.notify(
      { key: id, title, label: news.label, body: news.preview, sound, icon, timeoutMs, onClick, ...buttons.notice },
      place,
    );
  }

  async close(): Promise<void> {
    await Promise.all([...this.#shown.keys()].map((id) => this.#takeDown(id)));
  }

  #react(id: string, session: Session | undefined): void {
    const { paths, config, attempt } = this.#context;
    if (session?.banner && !this.#told.has(id)) {
      // An earlier daemon was killed with its banner up.
      this.#markShown(session, latestNews(session), { banner: true });
    }
    const told = new Set([...(this.#told.get(id) ?? [])].filter((newsId) => isStillNews(session, newsId)));
    const news = session && latestNews(session);
    const isFresh = news && !told.has(news.id) && Date.now() - news.at < FRESH_MS && config.alerts.immediate;
    if (session) this.#told.set(id, news ? told.add(news.id) : told);
    else this.#told.delete(id);
    const shown = this.#shown.get(id);
    if (shown && (!isStillNews(session, shown.news?.id ?? '') || isPaused(paths)))
      attempt('alert', () => this.#takeDown(id), id);
    if (session && isFresh) attempt('alert', () => this.#alert(session, news), id);
  }

  async #alert(session: Session, news: News): Promise<void> {
    const { log } = this.#context;
    const [[circumstances]] = await Promise.all([
      gatherCircumstances(this.#context, [this.#places.of(session)], { forSpeech: false }),
      this.#desk.arrival(session.id, news.id),
    ]);
    if (!circumstances || !isStillNews(this.#latest.get(session.id), news.id)) return;
    const response = responseTo(news, circumstances, this.#context.config);
    const about = { session: session.id };
    if (response.do === 'nothing') return log('alert', `none: ${response.reason}`, about);
    const isBanner = response.do === 'banner' && (await this.#showBanner(session, news));
    const surface = isBanner ? 'banner' : await this.present(session, news);
    if (surface) log('alert', `${surface}: ${news.label}`, about);
  }

  async #replacePopover(id: string): Promise<void> {
    const { news, popover } = this.#shown.get(id) ?? {};
    const session = this.#latest.get(id);
    if (!session || !news || !popover) return;
    this.#context.log('alert', `notification, in place of the popover: ${news.label}`, { session: id });
    await this.#notify(session, news, popover.title);
  }

  /** A button must not outlive its prompt, and a prompt that comes late still gets one. */
  async #refreshButtons(id: string): Promise<void> {
    const { news, notice, place } = this.#shown.get(id) ?? {};
    const session = this.#latest.get(id);
    if (!session || !news || !notice || !place || !isStillNews(session, news.id) || isPaused(this.#context.paths))
      return;
    const { version } = this.#buttonsFor(id, news.id, place);
    if (version === notice.buttons) return;
    await (version ? this.present(session, news, notice.title) : this.#notify(session, news, notice.title));
  }

  /** False when it could not be shown, and a notification has to do. */
  #showBanner(session: Session, news: News): Promise<boolean> {
    const { desktop, config, paths } = this.#context;
    const place = this.#places.of(session);
    const format = sessionSettings(config, paths, place.env).banner;
    this.#markShown(session, news, { banner: true });
    return this.#inBannerTurn(async () => {
      this.#recordBanner(session.id, true);
      await desktop.showBanner({ label: news.label, format }, place);
    }).then(
      () => true,
      () => false,
    );
  }

  #markShown(session: Session, news: News | undefined, surface: Pick<Shown, 'notice' | 'banner' | 'popover'>): void {
    const { id } = session;
    this.#shown.set(id, {
      ...this.#shown.get(id),
      ...surface,
      news,
      place: this.#places.of(session),
    });
    this.#watchForReturn();
  }

  async #takeDown(id: string, { returned = false } = {}): Promise<void> {
    const { desktop } = this.#context;
    const shown = this.#shown.get(id);
    this.#shown.delete(id);
    this.#popover.release(id, { returned });
    const clearBanner = async (place: Place) => {
      await desktop.clearBanner(place);
      this.#recordBanner(id, undefined);
    };
    await Promise.all([
      shown?.notice && desktop.withdraw(id),
      shown?.banner && this.#inBannerTurn(() => clearBanner(shown.place)),
    ]);
  }

  #recordBanner(id: string, banner: true | undefined): void {
    updateSession(this.#context.paths, id, (session) => (session.origin ? { ...session, banner } : session));
  }

  async #follow(id: string, shown: Shown, response: AlertResponse): Promise<void> {
    if (response.do === 'nothing') {
      this.#context.log('alert', `taken down: ${response.reason}`, { session: id });
      return this.#takeDown(id, { returned: true });
    }
    const session = this.#latest.get(id);
    const news = session && latestNews(session);
    // A banner that has gone out of sight tells nobody.
    if (response.do === 'notification' && !shown.notice && !shown.popover && news) await this.present(session, news);
  }

  #watchForReturn(): void {
    // A script's nudge has no window to return to.
    const watched = () => [...this.#shown].filter(([, { place }]) => place.pid !== undefined);
    if (this.#watch || watched().length === 0) return;
    const look = async () => {
      const entries = watched();
      try {
        const places = entries.map(([, { place }]) => place);
        const all = await gatherCircumstances(this.#context, places, { forSpeech: false });
        for (const [index, [id, shown]] of entries.entries()) {
          const circumstances = all[index];
          if (!circumstances || this.#shown.get(id) !== shown) continue;
          const response = responseTo(shown.news, circumstances, this.#context.config);
          this.#context.attempt('alert', () => this.#follow(id, shown, response), id);
        }
      } finally {
        this.#watch = undefined;
        this.#watchForReturn();
      }
    };
    this.#watch = setTimeout(() => this.#context.attempt('presence', look), WATCH_RETURN_MS);
  }
}

function responseTo(news: News | undefined, circumstances: Circumstances, { alerts }: Config): AlertResponse {
  const isWantedInView = news?.unseen || (news?.dialog && !alerts.skipWhenLooking);
  const presence = isWantedInView ? { ...circumstances.presence, sight: 'hidden' as const } : circumstances.presence;
  return respond('alert', { ...circumstances, presence });
}
