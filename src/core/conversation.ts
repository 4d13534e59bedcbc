export interface ConversationItem {
  /** The same for as long as the transcript is only appended to. */
  id: string;
  /** By the person, by the agent, a tool call, or an event such as an interruption. */
  kind: 'prompt' | 'message' | 'call' | 'notice';
  text: string;
  tool?: string;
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
