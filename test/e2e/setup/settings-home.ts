import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';

export const PLAIN = '{\n  "model": "opus",\n  "permissions": {\n    "deny": ["Bash(rm:*)"]\n  }\n}\n';

/** A scratch HOME whose Claude Code settings hold `content`, if any is given. */
export function homeWithSettings(content = undefined, options = {}) {
  const home = scratchHome(options);
  const file = join(home.home, '.claude/settings.json');
  if (content !== undefined) writeWithFolders(file, content);
  const text = () => readFileSync(file, 'utf8');
  return {
    ...home,
    file,
    text,
    link: join(home.home, '.local/bin/nudge'),
    settings: () => JSON.parse(text().replace(/^\uFEFF/, '')),
    backups: () =>
      readdirSync(dirname(file))
        .filter((name) => name.includes('backup'))
        .map((name) => join(dirname(file), name)),
    /** Every path under HOME. */
    listing: () => readdirSync(home.home, { recursive: true }).sort(),
    setup: (env = {}) => home.nudge(['setup', '--yes'], { env }),
    remove: (env = {}) => home.nudge(['setup', '--remove', '--yes'], { env }),
  };
}
