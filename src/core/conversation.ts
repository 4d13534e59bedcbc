export interface ConversationItem {
  /** The same for as long as the transcript is only appended to. */
  id: string;
  /** By the person, by the agent, a tool call, or an event such as an interruption. */
  kind: 'prompt' | 'message' | 'call' | 'notice';
  text: string;
  tool?: string;
  /** Of a call that has its result. */
  outcome?: 'done' | 'failed';
}

export interface Conversation {
  /** Oldest first. */
  items: ConversationItem[];
  /** The limits left some of it unread. */
  hasEarlier: boolean;
}

export interface ConversationView extends Conversation {
  /** Changes when the transcript does. */
  version: string;
  /** Why there is nothing to show. */
  missing?: string;
}

/** One text of a call. A very long one has lost `leftOut` characters between its `start` and its `end`. */
export type Excerpt = { start: string; leftOut?: number; end?: string };

export interface ToolCall {
  /** Each argument. A script or a patch is one argument with no name. */
  input: { name: string; value: Excerpt }[];
  /** With no escape sequences. Undefined until the call has a result. */
  output?: Excerpt;
  /** What the model was given, where `output` is what the call's commands printed. */
  returned?: Excerpt;
}
