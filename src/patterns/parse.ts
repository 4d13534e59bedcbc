import { homeOf } from '../system/paths.ts';
import { whyNoCallFits } from './faults.ts';
import { rulesOn } from './line.ts';
import { readSpec } from './spec.ts';
import { asMcpRule, PATTERN_TOOLS, toolNamed } from './tools.ts';
import type { Pattern, PatternFile } from './types.ts';

/** `home` is what `~` stands for. */
export function parsePatterns(text: string, home = homeOf(process.env)): PatternFile {
  const file: PatternFile = { patterns: [], problems: [] };
  if (text.includes('\0')) return { patterns: [], problems: [{ line: 1, text: '', cause: 'not saved as UTF-8' }] };
  for (const [index, written] of text.split(/\r\n|\r|\n/).entries()) {
    const [line, text] = [index + 1, written.trim()]; // Trimming takes a byte order mark too.
    if (text === '' || text.startsWith('#')) continue;
    const rules = rulesOn(text);
    for (const rule of rules) {
      const read = readRule(asMcpRule(rule) ?? rule, line, home);
      const cause = typeof read === 'string' ? read : whyNoCallFits(read);
      if (typeof read !== 'string') file.patterns.push(read);
      if (cause) file.problems.push({ line, text: rules.length > 1 ? rule : text, cause });
    }
  }
  return file;
}

/** The rule, or why the text is none. */
function readRule(rule: string, line: number, home: string): Pattern | string {
  if (rule.includes('\uFFFD')) return 'not saved as UTF-8';
  if (/[\u200B\u200E\u200F\u2060\uFEFF]/.test(rule)) return 'it holds an invisible character; type it afresh';
  if (toolNamed(rule)) return `for every call of a tool, write ${toolNamed(rule)}(*)`;
  const open = rule.indexOf('(');
  if (open <= 0) return 'a rule has the form Tool(spec), such as Bash(git push:*)';
  const name = rule.slice(0, open).trim();
  const tool = toolNamed(name);
  if (!tool) return `"${name}" is not one of ${PATTERN_TOOLS.join(', ')}`;
  if (!rule.endsWith(')')) {
    return rule.includes(')') ? 'only a # comment may follow the closing parenthesis' : 'no closing parenthesis';
  }
  const read = readSpec(tool, rule.slice(open + 1, -1), home);
  return read ? { rule, tool, ...read, line } : 'it names nothing to look for, so it matches nothing';
}
