import type { ComponentChildren } from 'preact';

interface Props {
  address: string;
  children: ComponentChildren;
}

export function Link({ address, children }: Props) {
  return (
    <a href={address} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
