import type { Check } from '../system/check.ts';
import type { Env, Paths } from '../system/paths.ts';

export interface Installation {
  /** The Node binary that ran setup. */
  node: string;
  /** The package's `dist` folder. */
  dist: string;
}

export interface SetupContext extends Installation {
  paths: Paths;
  env: Env;
}

/** Something that setup is about to do. Planning one touches nothing. */
export interface Change {
  summary: string;
  details?: string[];
  apply(): void | Promise<void>;
}

export interface Plan {
  changes: Change[];
  /** What the person should know, and setup will not change for them. */
  notes: string[];
}

/** One part of an installation. Both directions plan no change when there is nothing left to do. */
export interface Step {
  /** Every profile relies on it, so it is undone only with the last of them. */
  shared: boolean;
  install(context: SetupContext): Partial<Plan>;
  undo(context: SetupContext): Partial<Plan>;
}

/** A step that is installed only when the person answers its question or gives its flag. `--yes` does neither. */
export interface Offer extends Step {
  /** Without its dashes. */
  flag: string;
  help: string;
  question: string;
  /** False where it is of no use, or the person has already chosen. The flag works regardless. */
  isWorthAsking(context: SetupContext): boolean;
}

export interface HookEntry {
  event: string;
  matcher?: string;
  /** The handler's keys besides `type` and `command`. */
  options?: { async?: true; timeout?: number; statusMessage?: string };
}

/** What teaches an agent `nudge ask`. */
export interface AskInstall {
  skillsFolder(env: Env): string;
  /** The text of SKILL.md. */
  skill(paths: Paths): string;
  /** They join the list that `allow` names. None may cover a command that answers a prompt or opens the panel. */
  rules?: readonly string[];
}

/** For an agent whose commands cannot reach us from its sandbox. */
export interface SandboxInstall {
  /** A file of rules that is ours alone, and in which `#` starts a comment. */
  file(env: Env): string;
  /** Its lines. They let `nudge note` and `nudge ask` out, and no other command. */
  rules(paths: Paths): string[];
  /** Why they could not work here, if they could not. */
  obstacle(paths: Paths): string | undefined;
}

/** For a client that runs a hook only while it is as, and where, the person trusted it. No entry is rewritten or moved. */
export interface Trust {
  /** What setup tells the person to do. */
  howTo: string;
  /** What the client itself says of the hooks that run `command`. */
  check(command: string, env: Env): Promise<Check[]>;
}

/** A line for the shell, and the variables that the client gives it. */
export interface HookLine {
  command: string;
  env?: Env;
}

/** This package, as a plugin that the client has installed. Its hooks fill in for each that the settings lack. */
export interface Plugin {
  root: string;
  /** False when only the current project enables it. */
  isEverywhere: boolean;
  /** `argument` is an event's name, or the flag that makes it print its Node. */
  hook(argument: string): HookLine;
  /** Its own `nudge`. */
  command: string;
  /** The client's command that removes it. */
  uninstall: string;
}

/** All that setup knows about one agent. */
export interface AgentInstall {
  /** The launcher's argument. */
  id: string;
  title: string;
  /** Whether the person has this agent. */
  isPresent(env: Env): boolean;
  settingsFile(env: Env): string;
  /** Throws when the client would load nothing from this text, though it may be good JSON. */
  assertLoads?(text: string): void;
  hooks: readonly HookEntry[];
  findPlugin?(env: Env): Plugin | undefined;
  trust?: Trust;
  sandbox?: SandboxInstall;
  /** A rule that lets the agent leave a note unprompted, and the list that holds it. */
  allow?: { path: readonly string[]; rule: string };
  ask?: AskInstall;
  /** The hook that is registered only while patterns are on, the list of rules to import, and when they do not ask. */
  patterns?: { hook: HookEntry; importFrom: readonly string[]; caveat: string; modes: PermissionModes };
  /** A top-level key that turns every hook off while it is true. */
  disableKey?: string;
}

interface PermissionModes {
  /** The setting that chooses the mode in which sessions start, and the mode when it is left out. */
  path: readonly string[];
  unset: string;
  /** Those in which patterns do not ask, and one in which they do. */
  quiet: readonly string[];
  asking: string;
}
