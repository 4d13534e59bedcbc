// What the page asks of the daemon beside answers, and the one line that says why such a thing failed.
import { signal } from '@preact/signals';
import type { PanelAction } from '../../panel-protocol.ts';
import { act } from '../connection/index.ts';

export const problem = signal('');

/** Resolves with whether `work` succeeded. `before` goes in front of its error. */
export async function attempt(work: Promise<unknown>, before = ''): Promise<boolean> {
  problem.value = '';
  try {
    await work;
    return true;
  } catch (error) {
    problem.value = before + (error instanceof Error ? error.message : String(error));
    return false;
  }
}

export const perform = (action: PanelAction, before?: string) => attempt(act(action), before);

export const copy = (text: string) => attempt(navigator.clipboard.writeText(text), 'It could not be copied. ');
