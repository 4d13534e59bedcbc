// What "Allow for this session" would cover, for any agent's call.
import { resolve } from 'node:path';
import type { Detail } from '../core/answers.ts';
import { asList, asObject, asText, type JsonObject } from '../system/json.ts';
import { realPath } from '../system/real-path.ts';
import { grantsPower, hasHardLinks, pathsInCommand, type Surroundings, wordsOf } from './power-files.ts';
import type { Scope } from './types.ts';

export interface Call {
  tool: string;
  detail: Detail;
  /** Set for a tool that only reads or edits this one file. */
  file?: { path: string; use: 'read' | 'edit' };
  /** Whatever else must be the same the next time, such as why the client asks. */
  conditions: unknown[];
}

/** Undefined for a call that names a file that grants power. `rules` are those that make the client ask or refuse. */
export function scopeOf(call: Call, around: Surroundings, rules: unknown): Scope | undefined {
  const { words, subject, named } = subjectOf(call, around.folder);
  if (grantsPower(named, around) || (call.file && hasHardLinks(resolve(around.folder, call.file.path))))
    return undefined;
  return {
    words,
    call: JSON.stringify([subject, realPath(around.folder), call.conditions]),
    rules: JSON.stringify(rules),
  };
}

function subjectOf({ tool, detail, file }: Call, folder: string) {
  const real = (path: string) => realPath(resolve(folder, path));
  if (file) {
    const words = file.use === 'read' ? 'every read of this file' : 'every edit to this file';
    return { words, subject: [file.use, file.path, real(file.path)], named: [file.path] };
  }
  if (detail.type === 'command')
    return {
      words: 'this command in this folder',
      subject: [tool, detail.command],
      named: pathsInCommand(detail.command),
    };
  if (detail.type === 'patch')
    return { words: 'this exact patch', subject: [tool, detail.patch, detail.files.map(real)], named: detail.files };
  const input = asObject(detail.type === 'input' ? detail.input : detail);
  const subject = [tool, Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1))];
  return { words: 'this tool with these exact arguments', subject, named: textsIn(input).flatMap(wordsOf) };
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(textsIn) : [];
}

/** The paths that the commands in an agent's `hooks` setting name. A variable at the start stands for the project. */
export function hookPrograms(hooks: unknown, project: string, home: string): string[] {
  const commandOf = ({ command, args }: JsonObject) => [asText(command), ...asList(args)].join(' ');
  const commands = Object.values(asObject(hooks))
    .flatMap(asList)
    .flatMap((group) => asList(asObject(group).hooks))
    .map((hook) => commandOf(asObject(hook)));
  return [...new Set([...new Set(commands)].flatMap(wordsOf))]
    .filter((word) => /\.\w+$|\/[^/.]+$/.test(word) && !/^\/(dev|bin|usr\/bin)\//.test(word))
    .map((word) => resolve(project, word.replace(/^(~|\$\{?HOME\}?)\//, () => `${home}/`).replace(/^\$[\w{}]+\//, '')));
}

/** A card that names a link must also name the file that would change. */
export function linkWarnings(files: string[], folder: string): string[] {
  return files.flatMap((file) => {
    const target = realPath(resolve(folder, file));
    const expected = [folder, realPath(folder)].map((start) => resolve(start, file.replace(`${folder}/`, '')));
    return expected.includes(target) ? [] : [`Through a link, ${file} is really ${target}.`];
  });
}
