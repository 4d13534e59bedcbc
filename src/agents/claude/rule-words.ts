// The words on an "Always allow" button, which say how much its rules allow.
import type { Rule } from './rules.ts';

/** A project's rule holds in each of its sessions, whatever folder the session has moved to. */
const REACH = { localSettings: 'anywhere in this project', userSettings: 'in every project' };

export type Destination = keyof typeof REACH;

/** `isExact` says that the rule is for the call on the card and no other. */
export function alwaysLabel(rules: Rule[], destination: Destination, isExact: boolean): string {
  const allowed = rules.map((rule) => (isExact ? describeExact(rule) : describe(rule)));
  const isOneFile = isExact && rules[0]?.toolName !== 'Bash';
  return `Always allow ${allowed.join(' and ')}, ${isOneFile ? "from this project's sessions" : REACH[destination]}`;
}

function describeExact({ toolName }: Rule): string {
  if (toolName === 'Bash') return 'this exact command';
  return toolName === 'Read' ? 'reading this file' : 'every edit to this file';
}

function describe({ toolName, ruleContent: content }: Rule): string {
  if (!content) return `every use of ${toolName}, with any arguments`;
  if (toolName === 'Bash') {
    const start = /^([^*]+)[: ]\*$/.exec(content)?.[1];
    if (start) return `every command that starts with "${start}"`;
    return content.includes('*') ? `every command that matches "${content}"` : `the command "${content}"`;
  }
  if (toolName === 'WebFetch' && content.startsWith('domain:')) return `every page on ${content.slice(7)}`;
  if (toolName !== 'Read' && toolName !== 'Edit') return `every use of ${toolName} for "${content}"`;
  const path = content.replace(/^\/\//, '/');
  const folder = /^([^*?]+)\/\*\*$/.exec(path)?.[1];
  const files = folder ? `every file under ${folder}` : `every file that matches ${path}`;
  return `${toolName === 'Read' ? 'reading' : 'editing'} ${files}`;
}
