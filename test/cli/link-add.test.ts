import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import {
  carrierOf,
  chooseCarrier,
  countShells,
  SHELL_PROBE,
  serveThrough,
  through,
} from '../../src/cli/link/carrier.ts';
import { chooseCourse } from '../../src/cli/link/course.ts';
import { previewConfigValue } from '../../src/config/edit.ts';
import { writeWithFolders } from '../rig/home.ts';
import { has, locate } from '../rig/needs.ts';
import { scratchHome } from '../rig/scratch.ts';

describe('the carrier', () => {
  test.for([
    ['box', 'box'],
    ['box.example.com', 'box.example.com'],
    ['me@box.example.com', 'box'],
    ['me@corp@box', 'box'],
    ['ssh://me@box:2222', 'box'],
    ['ssh://box', 'box'],
    ['me@192.0.2.7', '192.0.2.7'],
  ])('%s is the link %s, over ssh', ([target, name]) => {
    const chosen = chooseCarrier(target, [], {});
    expect([chosen.name, chosen.carrier[0], chosen.carrier.at(-1)]).toEqual([name, 'ssh', target]);
  });

  test.for([
    ['a/b', '', 'cannot name a link'],
    ['-oProxyCommand=x@box', '', 'cannot name a link'],
    ['me@box', 'ssh box', 'cannot name a link'],
    ['you@taken', '', 'called taken already'],
    ['odd', '', 'which part'],
    ['dev', 'docker exec -it dev', '-i in place of -it'],
    ['dev', '/usr/bin/kubectl exec -t pod --', '-i in place of -t'],
  ])('%s -- %s is refused', ([target, given, message]) => {
    const links = { taken: { command: ['ssh', 'me@taken', 'nudge link serve'] }, odd: { command: ['my-script'] } };
    expect(() => chooseCarrier(target, given ? given.split(' ') : [], links)).toThrow(message);
  });

  test("the person's own option for ssh stands in place of ours", () => {
    const { carrier } = chooseCarrier('box', ['ssh', '-ocontrolpath=~/s', '-o', 'ConnectTimeout 3', 'box'], {});
    expect(carrier.filter((word) => /controlpath|timeout|batch/i.test(word))).toEqual([
      'BatchMode=yes',
      '-ocontrolpath=~/s',
      'ConnectTimeout 3',
    ]);
  });

  const own = ['ssh', '-p', '2222', 'box'];
  test.for([
    [[...own, 'nudge', 'link', 'serve'], own],
    [[...own, '/opt/my tools/nudge', 'link', 'serve'], own],
    [[...own, '~/bin/nudge link serve'], own],
    ...[0, 1, 2].map((shells) => [serveThrough(own, shells), own]),
    [[...own, 'node', 'cli.js', 'link', 'serve'], undefined],
    [['nudge', 'link', 'serve'], undefined],
  ])('of %j is %j', ([command, carrier]) => expect(carrierOf(command)).toEqual(carrier));

  test.for(['sh', 'zsh', 'fish', 'tcsh'].filter((shell) => has(shell)))('passes a script through %s', (shell) => {
    const { env } = scratchHome();
    const joining = ['sh', '-c', `exec ${locate(shell)} -c "$*"`, 'join'];
    const run = ([program, ...args], input = '') => spawnSync(program, args, { env, input, encoding: 'utf8' }).stdout;
    for (const [shells, carrier] of [['env'], joining, [...joining, 'eval']].entries()) {
      expect(countShells(run([...carrier, 'sh', '-s', SHELL_PROBE], 'printf %s "$1"'))).toBe(shells);
      expect(run(through(carrier, shells, 'x=~; echo "$x  y"'))).toBe(`${env.HOME}  y\n`);
    }
  });
});

test.for([
  ['nothing', undefined, 'copy', 'Copy voice-nudge 1.2.0'],
  ['this build', {}, 'set-up', 'Keep'],
  ['this build, damaged', { serves: false }, 'copy', 'does not run'],
  ['an earlier version', { id: 'b', version: '1.1.0', builtAt: 9 }, 'copy', 'from 1.1.0 to 1.2.0'],
  ['an earlier build', { id: 'b', builtAt: 1 }, 'copy', 'a later build'],
  ['a later version', { id: 'b', version: '1.10.0', builtAt: 1 }, 'set-up', 'later than'],
  ["npm's earlier one, which talks", { isCopy: false, id: 'b', version: '1.1.0' }, 'leave', 'Keep'],
  ["npm's, not set up", { isCopy: false, isSetUp: false }, 'set-up', 'Keep'],
  ["npm's, from before links", { isCopy: false, id: 'b', version: '1.0.0', serves: false }, 'copy', 'stays as it is'],
  ["npm's, of an earlier protocol", { isCopy: false, id: 'b', version: '1.0.0', isTooOld: true }, 'copy', 'too old'],
  ["npm's later one, which does not run", { isCopy: false, id: 'b', version: '2.0.0', serves: false }, 'leave', 'Keep'],
])('where the other machine has %s', ([, found, deed, words]) => {
  const ours = { id: 'a', version: '1.2.0', builtAt: 5, dist: '/here' };
  const installed = found && { ...ours, dist: '/there', isCopy: true, isSetUp: true, serves: true, ...found };
  const course = chooseCourse({ installed, copies: '/copies' }, ours, found?.isTooOld ?? false);
  expect([course.do, course.steps[0]]).toEqual([deed, expect.stringContaining(words)]);
});

describe('a link in config.json', () => {
  const edited = (text, keys, value) => {
    const { paths } = scratchHome();
    writeWithFolders(paths.configFile, text);
    return previewConfigValue(paths, ['links', ...keys], value).after;
  };
  const [a, b] = ['"a": { "command": ["x"] }', '"b.c": { "command": ["y"] }'];
  const file = (...lines) =>
    `\uFEFF{\r\n  "Links": {\r\n${lines.map((line) => `    ${line}\r\n`).join('')}  }\r\n}\r\n`;

  test('is added and changed beside the others and their comments', () => {
    expect(edited(file(`${a} // one`), ['b.c', 'command'], ['y'])).toBe(file(`${a}, // one`, b));
    expect(edited(file(`${a}, // one`, b), ['a', 'command'], ['z'])).toBe(file(`${a.replace('x', 'z')}, // one`, b));
  });

  test.for([
    [file(`${a}, // one`, '// two', b), 'b.c', file(`${a} // one`, '// two')],
    [file(`${a},`, '// two', b), 'a', file('// two', b)],
    [file(`${a},`, `${b},`), 'b.c', file(`${a},`)],
    [file(`${a} /* , */ ,`, `${b},`, a), 'a', file('/* , */ ', b)],
    [`{ "links": { ${a}, ${b} } }`, 'a', `{ "links": { ${b} } }`],
    [`{ "links": { ${a} } }`, 'a', '{ "links": { } }'],
  ])('is deleted from %j', ([text, name, left]) => expect(edited(text, [name], undefined)).toBe(left));
});
