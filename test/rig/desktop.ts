import { onTestFinished } from 'vitest';
import { createDesktop } from '../../src/desktop/index.ts';
import { scratchHome } from './scratch.ts';

export const AWKWARD_TEXT = `--help "a" 'b' $(touch x) \`id\` <b>bold</b> & \\n [[volm 0]] 要提交吗？`;

/** A line of our own words, in English. */
export const inEnglish = (text) => () => [{ text, language: 'en' }];

export const never = new AbortController().signal;

/** A desktop in a scratch HOME. Both go when the test ends. */
export function scratchDesktop(platform = 'linux', env = {}) {
  const home = scratchHome({ env });
  const desktop = createDesktop({ platform, env: home.env });
  onTestFinished(() => desktop.close());
  return { home, desktop };
}
