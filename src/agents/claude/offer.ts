// The dialog's own second choice, which allows the call and more for the rest of the session.
import { asList, asObject, type JsonObject } from '../../system/json.ts';
import { holdsPower, type Surroundings } from '../power-files.ts';

export interface SessionOffer {
  label: string;
  updates: JsonObject[];
}

interface Grant {
  words: string;
  /** The folders in which calls would run unasked. */
  folders: string[];
  update: JsonObject;
}

/** Undefined unless each part can be put into words, and none opens a folder with a file that grants power. */
export function sessionOffer(suggestions: unknown[], project: string, around: Surroundings): SessionOffer | undefined {
  const wanted = suggestions.map(asObject).filter(({ destination }) => destination === 'session');
  const grants = wanted.map((suggestion) => grantOf(suggestion, project));
  const known = grants.filter((grant) => grant !== undefined).filter(({ folders }) => folders.length > 0);
  if (known.length === 0 || grants.includes(undefined)) return undefined;
  if (known.some(({ folders }) => folders.some((folder) => holdsPower(folder, around)))) return undefined;
  return {
    label: `Allow, and for the rest of this session ${known.map(({ words }) => words).join(', and ')}`,
    updates: known.map(({ update }) => ({ ...update, destination: 'session' })),
  };
}

function grantOf({ type, mode, directories, rules, behavior }: JsonObject, project: string): Grant | undefined {
  if (type === 'setMode' && mode === 'acceptEdits') {
    const words = 'accept all file edits and common file commands in the project';
    return { words, folders: [project], update: { type, mode } };
  }
  if (type === 'addDirectories') {
    const folders = asList(directories)
      .map(String)
      .filter((folder) => !`${folder}/`.startsWith(`${project}/`));
    return {
      words: `treat ${folders.join(' and ')} as part of the project`,
      folders,
      update: { type, directories: folders },
    };
  }
  if (type !== 'addRules' || behavior !== 'allow') return undefined;
  const folders = asList(rules)
    .map(asObject)
    .map(
      ({ toolName, ruleContent }) => toolName === 'Read' && /^\/(\/[^*?[\]{}\\]+)\/\*\*$/.exec(`${ruleContent}`)?.[1],
    );
  if (!folders.every((folder) => typeof folder === 'string')) return undefined;
  return {
    words: `allow reading every file under ${folders.join(' and ')}`,
    folders,
    update: { type, rules, behavior },
  };
}
