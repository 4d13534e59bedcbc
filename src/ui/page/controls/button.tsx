import type { ButtonHTMLAttributes } from 'preact';

export interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'onClick' | 'disabled'> {
  look?: 'primary' | 'danger' | 'quiet';
  shortcut?: string;
  /** It takes a click only from a pointer that the person brought to it. */
  isAimed?: boolean;
  /** It does nothing for now. Unlike a disabled button, it keeps the keyboard's place. */
  isOff?: boolean;
  onPress(): unknown;
}

export function Button({ look, shortcut, isAimed, isOff, onPress, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={look}
      aria-keyshortcuts={shortcut}
      aria-disabled={isOff || undefined}
      data-aimed={isAimed || undefined}
      onClick={() => isOff || onPress()}
      {...rest}
    />
  );
}
