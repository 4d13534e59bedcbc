// Holds the import rules of docs/architecture.md. Type imports count, so the source is read and not the bundles.
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import glob from 'fast-glob';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const MAY_IMPORT = {
  matcher: [],
  src: ['matcher'],
  hooks: ['src', 'matcher'],
  daemon: ['src'],
  cli: ['src', 'matcher'],
};

const partOf = (file) => (file.startsWith('src/cli/') ? 'cli' : file.split('/')[0]);
const agentOf = (file) => /^src\/agents\/(?!transcripts\/)([^/]+)\//.exec(file)?.[1];

function importsOf(source) {
  return [...source.matchAll(/(?:\bfrom |\bimport[ (]|\brequire\(|\bgetBuiltinModule\()'([^'\s]+)'/g)].map(
    ([, name]) => name,
  );
}

function isAllowed(file, name) {
  const part = partOf(file);
  if (!name.startsWith('.')) return part !== 'matcher' || !isBuiltin(name);
  const target = posix.join(posix.dirname(file), name);
  if (target === 'package.json') return part !== 'matcher';
  const isListing = posix.dirname(file) === 'src/agents';
  if (agentOf(target) && agentOf(target) !== agentOf(file) && !isListing) return false;
  return partOf(target) === part || MAY_IMPORT[part].includes(partOf(target));
}

test('every import follows the rules', () => {
  const files = glob.sync('{matcher,src,hooks,daemon}/**/*.{ts,cjs}', { cwd: ROOT });
  const imports = files.flatMap((file) => importsOf(readFileSync(ROOT + file, 'utf8')).map((name) => ({ file, name })));
  expect(imports).toContainEqual({ file: 'hooks/handle.ts', name: '../matcher/index.ts' });
  expect(imports.filter(({ file, name }) => !isAllowed(file, name))).toEqual([]);
});

test.for([
  ['matcher/index.ts', "import { readFileSync } from 'node:fs';"],
  ['matcher/index.ts', "import type { Env } from '../src/system/paths.ts';"],
  ['src/store/store.ts', "export { decide } from '../../daemon/decide.ts';"],
  ['src/setup/plan.ts', "const { register } = await import('../cli/setup.ts');"],
  ['daemon/main.ts', "import '../hooks/main.ts';"],
  ['daemon/line.ts', "import {\n  toSpeech,\n} from '../matcher/speech.ts';"],
  ['hooks/main.ts', "import { codex } from '../src/agents/codex/index.ts';"],
  ['src/agents/codex/index.ts', "import { observe } from '../claude/observe.ts';"],
])('%s may not have %j', ([file, source]) => {
  expect(importsOf(source).map((name) => isAllowed(file, name))).toEqual([false]);
});
