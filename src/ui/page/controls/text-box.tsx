import type { TextareaHTMLAttributes } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isComposing } from './keys.ts';

interface Props
  extends Pick<TextareaHTMLAttributes<HTMLTextAreaElement>, 'placeholder' | 'rows' | 'readOnly' | 'class'> {
  label: string;
  value: string;
  shortcut?: string;
  describedBy?: string;
  onText(text: string): void;
  /** For Enter once there is text, and for Ctrl+Enter even without. */
  onEnter?(): void;
}

/** A box for the person's own words, which grows with them. */
export function TextBox({ label, value, shortcut, describedBy, onText, onEnter, rows = 1, ...rest }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    const { style, offsetHeight, clientHeight } = box.current;
    style.height = '';
    if (value) style.height = `${box.current.scrollHeight + offsetHeight - clientHeight}px`;
  }, [value]);
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.repeat || isComposing(event)) return;
    event.preventDefault();
    if (value.trim() || event.ctrlKey || event.metaKey) onEnter?.();
  }
  return (
    <textarea
      ref={box}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      aria-describedby={describedBy}
      value={value}
      rows={rows}
      onInput={({ currentTarget }) => onText(currentTarget.value)}
      onKeyDown={onKeyDown}
      {...rest}
    />
  );
}
