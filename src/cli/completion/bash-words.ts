// Bash leaves the quoting of a completion to us, in both directions. A half-typed line is no shell syntax yet.

type Quote = '' | '"' | "'";

/** The words without their quotes, and the quote that is still open. The last word is empty after a space. */
export function splitLine(line: string): { words: string[]; quote: Quote } {
  const words: string[] = [];
  let word: string | undefined;
  let quote: Quote = '';
  let isEscaped = false;
  for (const character of line) {
    if (isEscaped) {
      word = (word ?? '') + (quote && !'$`"\\'.includes(character) ? '\\' : '') + character;
      isEscaped = false;
    } else if (character === '\\' && quote !== "'") isEscaped = true;
    else if (character === quote) quote = '';
    else if (!quote && (character === '"' || character === "'")) [quote, word] = [character, word ?? ''];
    else if (quote || !/[ \t\n]/.test(character)) word = (word ?? '') + character;
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  return { words: [...words, word ?? ''], quote };
}

/** The text as it must be written after that quote was opened. */
export function quoteAfter(quote: Quote, text: string): string {
  if (!quote) return text.replace(/[^\w,./+%\P{ASCII}-]/gu, '\\$&');
  const inside =
    quote === "'" ? text.replaceAll("'", "'\\''") : text.replace(/[$`"\\]/g, '\\$&').replaceAll('!', '"\\!"');
  // Readline takes a quote at either end for the opening or the closing one.
  return (inside.startsWith(quote) ? quote : '') + inside + (inside.endsWith(quote) ? quote : '');
}
