import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { makeFolder } from './files.ts';

/** Gathers the several writes of one change, such as a nudge and the files beside it. */
const SETTLE_MS = 15;

/** Lets whoever is deleting the folder finish. */
const GONE_FOR_MS = 1000;

/** Reports the names that change in one folder, and that the folder itself has gone. */
export class FolderWatch {
  readonly #folder: string;
  readonly #onChange: (names: string[]) => void;
  readonly #onError: (error: unknown) => void;
  readonly #onGone: () => void;
  readonly #changed = new Set<string>();
  #watcher?: FSWatcher;
  #identity?: string;

  constructor(
    folder: string,
    onChange: (names: string[]) => void,
    onError: (error: unknown) => void,
    onGone = () => {},
  ) {
    this.#folder = folder;
    this.#onChange = onChange;
    this.#onError = onError;
    this.#onGone = onGone;
  }

  /** Starts watching, or starts again if the folder has been deleted or replaced. */
  async ensure(): Promise<void> {
    makeFolder(this.#folder);
    if (this.#isWatched()) return;
    this.#identity = identityOf(this.#folder);
    await this.#watcher?.close();
    // Raw events, because chokidar drops a second change to a file within 50 ms. They need no watch on each file.
    const watcher = watch(this.#folder, { depth: 0, ignoreInitial: true, ignored: (path) => path !== this.#folder });
    this.#watcher = watcher.on('raw', (_event, path) => this.#note(path)).on('error', this.#onError);
    await new Promise<void>((resolve) => watcher.once('ready', resolve).once('error', () => resolve()));
  }

  async close(): Promise<void> {
    await this.#watcher?.close();
  }

  #isWatched(): boolean {
    return this.#identity !== undefined && this.#identity === identityOf(this.#folder);
  }

  #note(path: string | null): void {
    if (!path) return;
    if (this.#changed.size === 0) setTimeout(() => this.#flush(), SETTLE_MS);
    this.#changed.add(basename(path));
  }

  #flush(): void {
    const names = [...this.#changed];
    this.#changed.clear();
    this.#onChange(names);
    if (!this.#isWatched()) setTimeout(() => this.#isWatched() || this.#onGone(), GONE_FOR_MS);
  }
}

function identityOf(folder: string): string | undefined {
  const stats = statSync(folder, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.birthtimeMs}`;
}
