import type { PanelState } from '../panel-protocol.ts';

/** Before the daemon's first word, and after its last. */
export const NO_STATE: PanelState = { prompts: [], sessions: [], kept: [], toggles: [], paused: false };
