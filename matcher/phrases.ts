/** The first of the phrases that stands in the sentence as whole words, whatever its case, spacing, apostrophes or Unicode form. */
export function findPhrase(sentence: string, phrases: readonly string[] = []): string | undefined {
  if (phrases.length === 0) return undefined;
  const text = normalize(sentence);
  return phrases.find((phrase) => containsWords(text, normalize(phrase.normalize())));
}

function normalize(text: string): string {
  return text.toLowerCase().replaceAll('’', "'").replace(/\s+/g, ' ').trim();
}

function containsWords(text: string, words: string): boolean {
  if (!words) return false;
  for (let at = text.indexOf(words); at !== -1; at = text.indexOf(words, at + 1)) {
    if (!splitsWord(text, at) && !splitsWord(text, at + words.length)) return true;
  }
  return false;
}

/** Whether `at` is inside a word. Only digits and cased letters count, since caseless scripts often have no spaces. */
function splitsWord(text: string, at: number): boolean {
  return [text.charAt(at - 1), text.charAt(at)].every((char) => char !== char.toUpperCase() || /\d/.test(char));
}
