/** The help of an argument or option that takes a session. Completion goes by it. */
export const SESSION_HELP =
  "a session's id or its start, words of its name or title, its project, branch or tmux window, or its link";
