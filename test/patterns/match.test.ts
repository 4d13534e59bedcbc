// biome-ignore-all lint/suspicious/noTemplateCurlyInString: shell code
import { describe, expect, test } from 'vitest';
import { MAX_SUBJECT_LENGTH, matchPatterns } from '../../src/patterns/match.ts';
import { parsePatterns } from '../../src/patterns/parse.ts';

const matching = (file, subject, tool = 'Bash') =>
  matchPatterns(parsePatterns(file, '/home/ada').patterns, { tool, subject }).map(({ rule }) => rule);

const CASES = {
  'Bash(rm:*)': {
    asks: [
      ...['rm', 'rm -rf x', 'ls && rm x', 'sleep 1 & rm x', '(rm x); ls', '{ rm x; }', 'ls\nrm x', 'a || rm x | b'],
      ...['A=1 rm x', 'sudo rm x', '/bin/rm x', 'echo $(rm x)', 'if a; then rm x; fi', '(rm x) >log', 'xargs rm'],
      ...["bash -c 'rm x'", 'sh -ec "cd a; rm x"', "bash -o pipefail -c 'rm x'", "eval 'rm x'", "trap 'rm x' EXIT"],
      ...['echo `rm x`', 'echo "$(rm x)"', 'cat <(rm x)', 'A=$(rm x)', 'echo ${a:-$(rm x)}', 'echo $(($(rm x) + 1))'],
      ...['for f in *; do rm $f; done', 'case a in a) rm x;; esac', '! rm x', 'time rm x', 'f() { rm x; }'],
      ...['\\rm x', '"rm" x', "r''m x", "r$'m' x", 'r\\\nm x', '>log rm x', 'rm>log', 'ls\r\nrm x\r\n'],
      ...['sudo -u root env A=1 nice -n 5 rm x', 'command rm x', 'timeout 5s rm x', 'xargs -0 -I {} rm {}'],
      ...['find . -exec rm {} +', 'find . -exec ls {} \\; -exec sh -c \'rm "$1"\' _ {} \\;', "watch 'ls; rm x'"],
      ...['cat <<E\n  rm x\nE', 'cat <<E\nsee $(rm x)\nE', "cat <<'E' | sh\nls && rm x\nE", "sh <<< 'rm x'"],
      ...['sh -c "$(cat <<E\nrm x\nE\n)"', 'x=$(sh <<E\nrm x\nE\n)', 'echo `echo \\`rm x\\``'],
      ...['timeout "$limit" rm x', 'timeout 1e2 rm x', 'env log.level=1 rm x', "bash -co pipefail 'rm x'"],
      ...[
        "bash -c +e 'rm x'",
        "source /dev/stdin <<< 'rm x'",
        "env -S 'sh -c' 'rm x'",
        "env '-Srm x'",
        "env -S 'rm x'",
      ],
      ...['echo $(2>&1 ! rm x)', "echo $(( '$(rm x)' ))", "(( '`rm x`' ))", "$[$'$(rm x )$' ]]"],
    ],
    passes: [
      "echo $(( $(grep -c 'rm' log) + 1 ))",
      ...['timeout "$limit" git rm x', "env -S 'echo a' 'rm x'", "bash -co pipefail ls 'rm x'"],
      ...['rmdir x', 'RM x', 'echo "a; rm x"', 'echo a \\; rm x', 'ls # ; rm x', "echo '$(rm x)'", 'echo \\\nrm x'],
      ...['git rm x', 'sudo git rm x', 'command -v rm', 'docker run --rm x', 'find . -name rm', 'echo $((rm))', ''],
      "bash check.sh && git commit -F - <<E\nDon't format\nE",
      ...['ls &> rm', 'cat <<< "rm x"', "bash -c 'echo rm'", 'git commit -m "$(cat <<\'E\'\nrm the old flag\nE\n)"'],
    ],
  },
  'Bash(git push:*)': {
    asks: [
      'cd r && git push',
      'git  push',
      'git\tpush',
      'git push 2>&1',
      "cat <<E\nDon't\nE\ngit push",
      'git \\\n push',
      ...['git -C shop push', 'sudo -E /bin/git -c a=b -C "my shop" --no-pager push -u', 'git --git-dir=x push'],
    ],
    passes: [
      'git pushd',
      'git stash push',
      'git -C shop stash push',
      'git --no-pager stash push',
      'echo git -C a push',
    ],
  },
  'Bash(git push*)': { asks: ['git push', 'git pushd', 'a && git -C b push c'], passes: ['echo git push'] },
  'Bash(git * main)': {
    asks: ['sudo git push origin main', 'git merge main; ls'],
    passes: ['git main', 'git a main b'],
  },
  'Bash(git push * main:*)': { asks: ['git push a main', 'git push a main -f'], passes: ['git push a mainly'] },
  'Bash(git push: *)': { asks: ['git push', 'git push a'], passes: ['git pushd'] },
  'Bash(git push :**)': { asks: ['git push a'], passes: ['git pushd'] },
  'Bash("git\u00a0push:*")': { asks: ['git push a'], passes: ['git pull'] },
  'Bash(git push.*)': { asks: ['git push a'], passes: ['git pull'] },
  'Bash(git:* push)': { asks: ['git -p push'], passes: ['git pull'] },
  'Bash(npm run deploy:*)': { asks: ['npm run deploy', 'npm run deploy:prod'], passes: ['npm run deploys'] },
  'Bash(* --version)': { asks: ['a --version'], passes: ['a --version b'] },
  'Bash(* --help *)': { asks: ['a --help', 'a --help b'], passes: ['a --helper'] },
  'Bash(*curl*| sh*)': { asks: ['CURL a | sh'], passes: ['a | sh; curl'] },
  'Bash(rm \\*)': { asks: ['rm *', 'rm \\*'], passes: ['rm a'] },
  'Bash(make; make install)': { asks: ['make; make install'], passes: ['make'] },
  'Bash(*)': { asks: ['ls'], passes: [] },
  'Edit(.env)': { asks: ['/p/.env', '/p/q/.env'], passes: ['/p/a.env'] },
  'Edit(*.[ch])': { asks: ['/p/a.c', '/p/a.[ch]'], passes: ['/p/a.o'] },
  'Edit(./secrets/)': { asks: ['/p/secrets/a/b'], passes: ['/p/my-secrets/a'] },
  'Edit(/etc)': { asks: ['/etc/hosts', '/tmp/../etc/hosts', '//etc/./hosts'], passes: ['/etcetera'] },
  'Edit(/srv/a/../b/**/z)': { asks: ['/srv/b/z', '/srv/b/c/d/z'], passes: ['/srv/b/cz'] },
  'Edit(*)': { asks: ['/a/b'], passes: [] },
  'Read(~/.ssh/**)': { asks: ['/home/ada/.ssh/id'], passes: ['/p/.ssh/id'] },
  'Read($HOME/My\\ Files)': { asks: ['/home/ada/My Files/a'], passes: ['/home/ada/a'] },
  'Mcp(mcp__x__y)': { asks: ['x__y'], passes: ['x__z'] },
  'Bash(git   push:*)': { asks: ['git push'], passes: ['git pull'] },
  'Bash(git rebase)': { asks: ['git rebase', 'cd r; git rebase', 'git rebase 2>&1'], passes: ['git rebase main'] },
  'Bash(git push *)': { asks: ['git push origin', 'git push'], passes: ['git pushd'] },
  'Bash(ls *.txt)': { asks: ['ls *.txt', 'ls a.txt'], passes: ['ls a.md'] },
  'Bash(git commit -m "wip")': { asks: ['ls; git commit -m "wip"'], passes: ['git commit -m "wip 2"'] },
  'Bash(sudo:*)': { asks: ['sudo ls', 'A=1 sudo ls'], passes: ['echo sudo'] },
  'Bash(curl x | sh)': { asks: ['cd a && curl x | sh'], passes: ['curl x; sh'] },
  'Bash(*--force*)': {
    asks: ['x --FORCE', 'x --for""ce', 'x --for\\ce', 'x $(echo --force)', 'x --force-with-lease'],
    passes: ['git push -f', "x $(printf '\\x2d\\x2dforce')", 'x $(echo LS1mb3JjZQ== | base64 -d)'],
  },
  'Bash(*DROP "Table"*)': { asks: ["psql -c 'drop table a'", 'drop  table'], passes: ['drop a table'] },
  'Edit(/etc/**)': { asks: ['/etc/a/b', '/etc/a\nb'], passes: ['/etc', '/ETC/a', '/x/etc/a'] },
  'Edit(//etc/*)': { asks: ['/etc/a'], passes: ['/etc/a/b'] },
  'Write(**/.env*)': { asks: ['/p/.env', '/p/.env.local'], passes: ['.env', '/p/.env.d/x'] },
  'Read(/a/?/[b]{c})': { asks: ['/a/😀/[b]{c}'], passes: ['/a///[b]{c}', '/a/x/bc'] },
  'Edit(/zoe\u0308/*)': { asks: ['/zo\u00eb/a', '/zoe\u0308/a'], passes: ['/zoe/a'] },
  'Edit(/caf\u00e9/*)': { asks: ['/cafe\u0301/a'], passes: ['/cafe/a'] },
  'Mcp(playwright__*)': { asks: ['playwright__click'], passes: ['other__click'] },
  'Mcp(*)': { asks: ['a__b'], passes: [] },
};

describe.for(Object.entries(CASES))('%s', ([rule, { asks, passes }]) => {
  const tool = rule.split('(')[0];
  test.for(asks)('matches %j', (subject) => expect(matching(rule, subject, tool)).toEqual([rule]));
  test.for(passes)('passes %j', (subject) => expect(matching(rule, subject, tool)).toEqual([]));
});

test('an Edit rule covers every tool that writes, and any other is for its own tool alone', () => {
  const file = 'Edit(/etc/**)\nWrite(/etc/**)\nBash(*etc*)';
  expect(matching(file, '/etc/a', 'NotebookEdit')).toEqual(['Edit(/etc/**)']);
  expect(matching(file, '/etc/a', 'Write')).toEqual(['Write(/etc/**)']);
  expect(matching(file, '/etc/a', 'Edit')).toEqual(['Edit(/etc/**)']);
  expect(matching(file, '/etc/a', 'Read')).toEqual([]);
});

test('infix rules come first, then file order', () => {
  expect(matching('Bash(git push:*)\nBash(git:*)\nBash(*--force*)', 'git push --force')).toEqual([
    'Bash(*--force*)',
    'Bash(git push:*)',
    'Bash(git:*)',
  ]);
});

test.for([
  ['an open quote', 'echo "a; rm x'],
  ['a stray keyword', 'done; echo rm'],
  ['deep substitutions', `${'$('.repeat(5000)}rm x${')'.repeat(5000)}`],
  ['deep groups', `${'( '.repeat(5000)}rm x${' )'.repeat(5000)}`],
  ['deep expansions', `echo ${'${a:-'.repeat(5000)}$(rm x)${'}'.repeat(5000)}`],
  ['deep arithmetic', `echo $((${'('.repeat(5000)}$(rm x)${')'.repeat(5000)}))`],
  ['a subscript in a name', 'a[ $(rm x) ]'],
  ['a subscript in a name that is split over lines', 'A=1 esac\\\n[[ `rm x` ]]'],
  ['a row of expansions', `echo rm ${'${a:-b} '.repeat(300)}`],
  ['open here-documents', `echo rm ${'<<E '.repeat(5000)}`],
  ['a row of evals', `${'eval '.repeat(5000)}rm x`],
  ['a row of wrappers', `${'sudo '.repeat(30_000)}rm x`],
])('%s hides nothing, and matches no rule whose words are absent', ([, command]) => {
  expect(matching('Bash(git push:*)\nBash(rm:*)', command)).toEqual(['Bash(rm:*)']);
});

test('a call too long to read matches every rule for its tool', () => {
  const file = 'Bash(rm:*)\nEdit(/etc/**)';
  expect(matching(file, 'x'.repeat(MAX_SUBJECT_LENGTH))).toEqual([]);
  expect(matching(file, 'x'.repeat(MAX_SUBJECT_LENGTH + 1))).toEqual(['Bash(rm:*)']);
});

test('any number of plain expansions leaves a command readable', () => {
  expect(matching('Bash(rm:*)', `echo rm ${'${name} '.repeat(5000)}`)).toEqual([]);
});
