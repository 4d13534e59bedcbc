/** Text with `{slots}` for what is put into it. */
export type Template = string;

/** Words for a number of things, with the number in them. */
export type Counted = (count: number) => Template;

/**
 * Our own words in one language. Building a table calls nothing, so a program that does not use it does not bundle it.
 * Numbers that a voice would give the wrong gender or reading are spelt out.
 */
export interface OwnWords {
  /** ISO 639-1. */
  code: string;
  /** What ends a sentence, what parts the items of a list, and what stands between two sentences. */
  marks: { stop: string; comma: string; gap: string };
  /** How a reminder opens, aloud and in its notification's title. */
  headings: { seconds: Counted; minutes: Counted; hours: Counted; welcome: string };
  /** A window by its colour, in a title and in `frame.which`. */
  colours: Record<'red' | 'green' | 'blue' | 'orange' | 'purple' | 'yellow', string>;
  frame: FrameWords;
  needs: NeedWords;
  screen: ScreenWords;
  /** Other spellings for the voice, where it could not read those for the eye. */
  aloud?: Pick<OwnWords, 'headings' | 'colours' | 'needs'>;
}

/** What is spoken around the needs. */
export interface FrameWords {
  /** Takes `{person}`. */
  hey: Template;
  heyAnyone: string;
  /** Takes `{person}`. */
  welcome: Template;
  /** For one session. Takes `{hey}`, `{name}`, `{where}` and `{which}`. */
  here: Template;
  hereUnnamed: Template;
  /** How many sessions wait, with no capital and no stop. It follows the greeting, or stands alone after the welcome. */
  waiting(count: number, standsAlone: boolean): string;
  /** For one session of several. Takes `{name}`, `{where}` and `{which}`. */
  session: Template;
  sessionUnnamed: Template;
  /** Leads into a script's nudge that has no name. Takes `{where}`. */
  note: Template;
  /** For a session on another machine. Takes `{machine}`, and has the space that joins it to its sentence. */
  where: Template;
  /** In its place, where no voice can read the machine's name. */
  elsewhere: string;
  /** Takes `{colour}`, and begins with its own comma. */
  which: Template;
  /** In place of a question that no voice can read. */
  question: string;
}

/** The sentences that take `{what}`. */
export type Action = 'run' | 'edit' | 'write' | 'read' | 'fetch' | 'connect' | 'use' | 'permissionFor' | 'networkFor';

/** The sentences that take no more than `{who}`. */
export type Statement = 'search' | 'plan' | 'question' | 'form' | 'link' | 'permission' | 'input' | 'network';

export type Cause =
  | 'unknown'
  | 'promptTooLong'
  | 'fullContext'
  | 'tooLarge'
  | 'outputLimit'
  | 'rateLimit'
  | 'usageLimit'
  | 'budget'
  | 'billing'
  | 'signIn'
  | 'account'
  | 'model'
  | 'server'
  | 'connection'
  | 'refused'
  | 'sandbox';

/** What a dialog or a failed turn needs. */
export interface NeedWords {
  /** Each can fill `{who}`, as an agent's name does. `teammate` takes `{name}`. */
  who: { session: string; subagent: string; teammate: Template; someTeammate: string };
  sentences: Record<Action | Statement, Template>;
  /** Each fills `{what}` where the thing has no name that can be said, so it has the form that its sentences need. */
  unnamed: Record<'command' | 'file' | 'web' | 'network' | 'tool', string>;
  /** These take `{what}`, and stand in its place. `piped` also takes `{shell}`, and `toolOf` takes `{server}`. */
  piped: Template;
  toolOf: Template;
  andMore: Template;
  andFiles: Counted;
  /** What stands before a question's last option, with its spaces. */
  or: string;
  moreQuestions: Counted;
  /** Takes `{who}` and `{cause}`. */
  stopped: Template;
  causes: Record<Cause, string>;
}

/** What is only read: in a notification, the banner or a push. */
export interface ScreenWords {
  labels: Record<'input' | 'permission' | 'failure' | 'finished' | 'notDelivered' | 'replyQueued', string>;
  /** `approve` and `reply` must differ, since a Mac tells which was pressed by its words. */
  buttons: Record<'approve' | 'reply' | 'replyField' | 'jump' | 'close', string>;
  /** A push's buttons, and what became of a press. */
  phone: Record<'allow' | 'deny' | 'delivered' | 'unconfirmed' | 'tooLate', string>;
  /** Where a call would run. Takes `{folder}` and `{project}`. */
  place: Template;
  /** Takes `{link}`. */
  linkDown: Template;
  /** The last line of a push. */
  waited: { seconds: Counted; minutes: Counted };
}
