import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AGENT_SETUPS } from '../../../src/agents/kits.ts';
import { checkSetup } from '../../../src/install/check.ts';
import { hookLine } from '../../../src/install/hook-line.ts';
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

/** The text of settings, with each of our lines replaced by the bare form `LAUNCHER AGENT`. */
export const withLine = (text, agent, launcher) =>
  text.replaceAll(JSON.stringify(hookLine(agent)), () => JSON.stringify(`${launcher} ${agent}`));

/** The checks that are not ok, a line each. */
export async function problemsOf({ paths, env }) {
  const checks = (await checkSetup(AGENT_SETUPS, { paths, env })).filter(({ status }) => status !== 'ok');
  return checks.map(({ status, name, detail, fix }) => `${status} ${name}: ${detail}. ${fix}`);
}
