// The skill that teaches an agent `nudge ask`.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type OwnFile, ownFile } from '../install/own-file.ts';
import type { SetupPlan, SetupScope } from '../install/types.ts';
import { isBackupName } from '../system/backups.ts';
import { listFolder } from '../system/files.ts';
import type { Env } from '../system/paths.ts';
import { isLink, naming } from '../system/user-file.ts';

export const ASK_SKILL_NAME = 'nudge-ask';

/** How setup knows the file as its own. */
export const ASK_SKILL_MARK = '<!-- Written by `nudge setup --ask`. Delete this line to keep your own edits. -->';

/** The skill as a step of setup, under `skills/` in the agent's folder. It never touches another skill of that name. */
export function askSkillStep(folder: OwnFile['folder'], text: OwnFile['text']) {
  const own = ownFile({ noun: 'the skill', folder, path: `skills/${ASK_SKILL_NAME}/SKILL.md`, text });
  const isInstalled = (env: Env) => hasMark(own.file(env));
  const isTaken = (env: Env) => {
    const skill = dirname(own.file(env));
    return !isInstalled(env) && (isLink(skill) || !listFolder(skill).every(isBackupName));
  };
  return {
    isInstalled,
    install(scope: SetupScope) {
      const file = own.file(scope.env);
      if (!naming(file, () => isTaken(scope.env))) return onlyWhile(() => !isTaken(scope.env), own.install(scope));
      const note = `${dirname(file)} holds another skill, which stays. For ours, move it and run \`nudge setup --ask\`.`;
      return { notes: [note] };
    },
    undo: (scope: SetupScope) =>
      isInstalled(scope.env) ? onlyWhile(() => isInstalled(scope.env), own.undo(scope)) : {},
  };
}

/** The person can put their own skill in place between the plan and its turn, so each change looks again. */
function onlyWhile(isSafe: () => boolean, { changes = [] }: Partial<SetupPlan>): Partial<SetupPlan> {
  return { changes: changes.map((change) => ({ ...change, apply: () => (isSafe() ? change.apply() : undefined) })) };
}

function hasMark(file: string): boolean {
  try {
    return readFileSync(file, 'utf8').includes(ASK_SKILL_MARK);
  } catch {
    return false; // A file that is missing or unreadable is not ours to touch.
  }
}

/**
 * `timeLimit` tells the agent how to keep its own shell tool from ending the wait. The options say how the agent must
 * spell the command and an apostrophe.
 */
export function askSkill(timeLimit: string, { nudge = 'nudge', apostrophe = String.raw`'\''` } = {}): string {
  return `---
name: ${ASK_SKILL_NAME}
description: Get a short typed answer from the user without ending your turn, even when they are away from this terminal. Use when work is under way and cannot go on without a fact or a decision that only they have, or when they tell you to ask through nudge.
---

# Ask the user, and wait for the answer

\`\`\`sh
${nudge} ask 'Which region should the new bucket be in?'
\`\`\`

The question appears in the user's panel, and is read aloud if they stay away. What they type is printed on standard output.

## When to ask

Ask only when you are blocked. Look in the code and the conversation first. Do not use it to report progress, to confirm
what you were already told, or to get round a permission prompt. Never ask for a password, key or token.

## How to ask

- Ask one thing, in a sentence or two that make sense to someone who cannot see this conversation.
- Put the question in single quotes, so that the shell leaves dollar signs and backticks alone. Write an apostrophe as \`${apostrophe}\`.
- Run the command by itself and in the foreground, with no pipe or substitution.
- It waits five minutes. \`--timeout 2m\`, before the question, changes that.
- ${timeLimit}

## Exit codes

| Code | Meaning | What to do |
|---|---|---|
| 0 | The user answered. | Go on with their answer. |
| 130 | They dismissed the question. | Do not run it again. Ask in your reply if you still need to know. |
| 124 | No answer came in time. | Silence is not consent. Do what does not depend on it, then ask in your reply. |
| 2 | The command was wrong. | Read standard error, and correct it. |
| 1 | They cannot be reached this way now. | Ask in your reply. |

${ASK_SKILL_MARK}
`;
}
