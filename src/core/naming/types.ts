/** What a session's record does not hold. It is looked up only where it is needed. */
export interface Landmarks {
  branch?: string;
  /** `name` is absent while tmux names the window after whatever runs in it. */
  tmuxWindow?: { index: string; name?: string };
}

/** What a session can be known by, with secrets hidden. */
export interface Identity extends Landmarks {
  id: string;
  /** The name of its link. Absent for a session of this machine. */
  host?: string;
  /** Whole: the name that it was given, or its title, or its folder. Empty when nothing is known of the session. */
  title: string;
  /** Which of those three it is. */
  titleIs: 'given' | 'title' | 'folder';
  /** The last part of its project's path. */
  folder: string;
}

export interface Naming {
  /** What is spoken. */
  name: string;
  /** What the name has beyond the title and the folder, for a screen to show beside those. */
  qualifier?: string;
  /** Nothing that is known of it tells it from another, so it took a number to do that. */
  isTied?: boolean;
}
