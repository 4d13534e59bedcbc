import { ownWords } from '../../src/config/language.ts';
import { fill, joined } from '../../src/core/phrase.ts';
import type { Board, DeskContext, Outlet } from '../desk/outlet.ts';

/** A link that is back within this time, as after a restart or a sleep, is not worth the person's eye. */
const GRACE_MS = 10_000;

/** No session has this id. */
const keyOf = (name: string) => `${name}/`;

/** One notification for each link that stays down. It is never spoken, since no work waits for the person. */
export function linkNotice(context: DeskContext): Outlet {
  const { desktop, attempt } = context;
  const down = new Map<string, NodeJS.Timeout>();
  const posted = new Set<string>();
  let latest: Board;

  function post(name: string): void {
    const link = latest.links.find((each) => each.name === name);
    if (!link || context.silences.paused) return;
    posted.add(name);
    const title = joined(fill(ownWords(context.config).screen.linkDown, '', { link: [{ text: name }] }));
    attempt('link', () =>
      desktop.notify({ key: keyOf(name), title, body: link.reason ?? '' }, { env: latest.desktop }),
    );
  }

  async function withdraw(name: string): Promise<void> {
    clearTimeout(down.get(name));
    down.delete(name);
    if (posted.delete(name)) await desktop.withdraw(keyOf(name));
  }

  return {
    id: 'link',
    show(board) {
      latest = board;
      const names = board.links.filter(({ state }) => state === 'down').map(({ name }) => name);
      for (const name of down.keys()) if (!names.includes(name)) attempt('link', () => withdraw(name));
      for (const name of names) if (!down.has(name)) down.set(name, setTimeout(post, GRACE_MS, name));
    },
    async close() {
      await Promise.all([...down.keys()].map(withdraw));
    },
  };
}
