import { h } from './dom.ts';

/** The line on which a failed action gives its reason. */
export function problemLine() {
  const element = h('p', { class: 'problem', role: 'alert' });
  return {
    element,
    /** Resolves with whether `work` succeeded. */
    async attempt(work: Promise<void>): Promise<boolean> {
      element.textContent = '';
      try {
        await work;
        return true;
      } catch (error) {
        element.textContent = error instanceof Error ? error.message : String(error);
        element.scrollIntoView({ block: 'nearest' });
        return false;
      }
    },
  };
}
