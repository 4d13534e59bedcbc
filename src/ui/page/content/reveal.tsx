import type { ComponentChildren } from 'preact';
import { splitHidden } from '../../../core/hidden.ts';

/** The text, with a mark in place of each run of hidden characters. */
export function reveal(text: string): ComponentChildren {
  return splitHidden(text).map((part) =>
    part.isHidden ? (
      <mark class="revealed" title="Hidden character">
        {part.text}
      </mark>
    ) : (
      part.text
    ),
  );
}
