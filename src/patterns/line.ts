// Finds the rules on one line, as people type them or paste them from a client's settings.

/** Between one rule's closing parenthesis and the next one's name. */
const BETWEEN_RULES =
  /(?<=\)["'`]?)[\s,;|]*(?=["'`]?(?:[A-Z][A-Za-z]{1,20}|bash|edit|write|read|multiedit|notebookedit|mcp)\()/;
/** A rule in the marks of a list: a bullet or bracket, quotes, a comma. */
const LIST_ITEM = /^(?:[-*] +|\[\s*)?(["'`]?)([A-Za-z].*\)|mcp__[\w*-]+)\1[\s,;\]]*$/;

/** Text that is no rule comes back as it is. */
export const rulesOn = (line: string): string[] => withoutComment(line).split(BETWEEN_RULES).map(withoutListMarks);

/** A comment follows the parenthesis that closes a rule. Either may hold parentheses of its own. */
function withoutComment(text: string): string {
  let depth = 0;
  let unbalanced: string | undefined;
  for (const { 0: mark, index } of text.matchAll(/\(|\)(?:["'`]?[\s,;\]]*#)?/g)) {
    depth += mark === '(' ? 1 : -1;
    if (!mark.endsWith('#')) continue;
    const before = text.slice(0, index + mark.length - 1).trimEnd();
    if (depth <= 0) return before;
    unbalanced ??= before;
  }
  return depth === 0 && text.endsWith(')') ? text : (unbalanced ?? text);
}

function withoutListMarks(text: string): string {
  const [, quote, rule = text] = LIST_ITEM.exec(text) ?? [];
  return quote === '"' ? rule.replace(/\\(["\\/])/g, '$1') : rule;
}
