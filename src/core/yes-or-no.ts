const OPENING =
  /^(?:(?:shall|should|may|can) (?:i|we)|(?:do you )?want (?:me )?to|would you like (?:me )?to|(?:is it )?(?:ok|okay) (?:to|if)|ready to|is|are|does|did|proceed|continue|go ahead)\b/i;
/** These make it a choice, or a request for something else. */
const OPEN_ENDED = /\b(?:or|which|what|when|where|who|why|how|either|any\w*)\b/i;

/** Whether a text ends on its only question, and a bare Yes or No answers that. Only English is told. */
export function isYesOrNo(text: string): boolean {
  const [asked = '', after, ...more] = text.trim().split('?');
  const question = asked.split(/[.!]\s+|\n/).at(-1) ?? '';
  return after === '' && more.length === 0 && OPENING.test(question.trim()) && !OPEN_ENDED.test(question);
}
