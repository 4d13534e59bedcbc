import { dirname, join } from 'node:path';
import { FolderWatch } from '../../src/system/folder-watch.ts';

/** Watches the files in which clients report their own state, so that a change that fires no hook is seen at once. */
export class Reports {
  readonly #files = new Map<string, string>();
  readonly #watches = new Map<string, FolderWatch>();
  readonly #onChange: (session: string) => void;
  readonly #onError: (error: unknown) => void;

  constructor(onChange: (session: string) => void, onError: (error: unknown) => void) {
    this.#onChange = onChange;
    this.#onError = onError;
  }

  /** Without a file, the session is no longer followed. */
  follow(session: string, file: string | undefined): void {
    if (this.#files.get(session) === file) return;
    if (file) this.#files.set(session, file);
    else this.#files.delete(session);
    const folders = new Set([...this.#files.values()].map(dirname));
    for (const folder of this.#watches.keys()) if (!folders.has(folder)) this.#stop(folder);
    // The report may change before the watch is ready.
    if (file)
      this.#watchOf(dirname(file))
        .ensure()
        .then(() => this.#onChange(session), this.#onError);
  }

  close(): void {
    for (const folder of this.#watches.keys()) this.#stop(folder);
  }

  #watchOf(folder: string): FolderWatch {
    const onNames = (names: string[]) => {
      const changed = new Set(names.map((name) => join(folder, name)));
      for (const [session, file] of [...this.#files]) if (changed.has(join(file))) this.#onChange(session);
    };
    const watch = this.#watches.get(folder) ?? new FolderWatch(folder, onNames, this.#onError);
    this.#watches.set(folder, watch);
    return watch;
  }

  #stop(folder: string): void {
    this.#watches.get(folder)?.close().catch(this.#onError);
    this.#watches.delete(folder);
  }
}
