// Which addresses in an agent's text the person can open with a click.

const SCHEMES = ['http:', 'https:', 'mailto:'];

/** The address as a browser would take it. A name or a password before the host hides where it leads, or is a secret. */
export function openableAddress(written: string): string | undefined {
  try {
    const { protocol, username, password, href } = new URL(written);
    return SCHEMES.includes(protocol) && !username && !password ? href : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a link's words already say where it leads. */
export function namesAddress(words: string, address: string): boolean {
  return ['', 'http://', 'https://', 'mailto:'].some((scheme) =>
    [words, `${words}/`].some((rest) => scheme + rest === address),
  );
}
