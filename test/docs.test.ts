// Holds the manual together: its links resolve, and no page is missing or unlisted.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import glob from 'fast-glob';
import { marked } from 'marked';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const PAGES = glob.sync(['*.md', 'docs/**/*.md'], { cwd: ROOT });

const read = (file) => readFileSync(join(ROOT, file), 'utf8');

const LEXED = new Map(PAGES.map((page) => [page, marked.lexer(read(page))]));

function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(LEXED.get(page) ?? [], (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** As GitHub makes them: lower case, with no punctuation but `-` and `_`, and a hyphen for each space. */
function anchorsOf(page) {
  const slug = (text) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
  return tokensOf(page, 'heading').map(({ text }) => slug(text));
}

const linksOf = (page) =>
  tokensOf(page, 'link', 'image')
    .map(({ href }) => href)
    .filter((href) => !URL.canParse(href));

function resolves(page, href) {
  const [path, anchor] = href.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(ROOT, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

test('every relative link and anchor resolves', () => {
  expect(
    PAGES.flatMap((page) => linksOf(page).flatMap((href) => (resolves(page, href) ? [] : `${page}: ${href}`))),
  ).toEqual([]);
  const probes = ['docs/install.md#removing', 'docs/install.md#absent', 'docs/absent.md'];
  expect(probes.map((href) => resolves('README.md', href))).toEqual([true, false, false]);
});

test('the README lists every page', () => {
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(PAGES.filter((page) => page.startsWith('docs/'))));
});

test('every page that a message names is there', () => {
  const sources = glob.sync('{src,hooks,daemon}/**/*.ts', { cwd: ROOT });
  const named = sources.flatMap((file) => read(file).match(/\bdocs\/[\w-]+\.md/g) ?? []);
  expect(named).toContain('docs/configuration.md');
  expect(PAGES).toEqual(expect.arrayContaining(named));
});
