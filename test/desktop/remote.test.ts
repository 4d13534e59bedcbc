import { describe, expect, test, vi } from 'vitest';
import { chooseDoor } from '../../src/desktop/remote/choose-door.ts';
import { destinationOf } from '../../src/desktop/remote/destination.ts';
import { withRemotePlaces } from '../../src/desktop/remote/index.ts';
import { sightThroughDoor } from '../../src/desktop/remote/sight.ts';
import { CALLS } from '../../src/link/calls.ts';
import { leaderOf, loginOf } from '../../src/terminal/logins.ts';

const NOW = 1_000_000_000;

describe('the door that holds a login', () => {
  // A door is [its age in seconds, its ports], and a login is [its age, its port, the ages of the others].
  const choose = (doors, [age, port = 9, others = []], via = 'ssh') =>
    chooseDoor(
      doors.map(([since, ...ports], pid) => ({ pid, via, startedAt: NOW - since * 1000, ports })),
      { id: '1', via, port, ageMs: age * 1000, otherAgesMs: others.map((each) => each * 1000) },
      NOW,
    )?.pid;

  // biome-ignore format: a table
  test.each([
    ['its port', [[50, 1], [50, 2]], [49, 2, [49]], 1],
    ['its port, among logins from elsewhere', [[50, 1]], [49, 1, [5, 900]], 0],
    ['the later of two on a shared connection, though the port is the first one', [[50, 1], [20]], [19, 1, [49]], 1],
    ['the first of those', [[50, 1], [20]], [49, 1, [19]], 0],
    ['the only one, behind a jump host', [[50]], [48], 0],
    ['the only one, behind a NAT, beside an older login', [[50, 1]], [48, 7, [900]], 0],
    ['none for that older login', [[50, 1]], [900, 7, [48]], undefined],
    ['none where a later login could be its own', [[50]], [48, 7, [10]], undefined],
    ['none of two that were opened together', [[50], [50.2]], [49, 7, [49.5]], undefined],
    ['none where the first logged in after the second', [[50], [30]], [29, 7, [10]], undefined],
    ['none for a login long after a connection that may be dead', [[5000, 1]], [10, 7], undefined],
    ['none while a later one waits for its password', [[50], [5]], [48], undefined],
    ['none of none', [], [48], undefined],
  ])('over SSH is %s', (_name, doors, login, door) => expect(choose(doors, login)).toBe(door));

  test('in a container goes by order, and for its first process needs to be the only one', () => {
    expect(choose([[5000], [30]], [4000, 0, [29]], 'exec')).toBe(0);
    expect(choose([[5]], [4000], 'main')).toBe(0);
    expect(choose([[5], [4001]], [4000], 'main')).toBeUndefined();
  });

  test('is never one of another kind', () => {
    const door = { pid: 1, via: 'ssh' as const, startedAt: NOW - 5000, ports: [] };
    expect(chooseDoor([door], { id: '1', via: 'exec', ageMs: 4000, otherAgesMs: [] }, NOW)).toBeUndefined();
  });
});

// biome-ignore format: a table
test.each([
  ['docker exec -i dev nudge link serve', '/usr/bin/docker exec -it -u root -e A=b --workdir /w dev bash -l', 'exec'],
  ['docker exec -i dev nudge', 'docker container exec --interactive --tty dev sh', 'exec'],
  ['docker exec -i dev nudge', 'docker run --rm -it -v a:b -c 512 --name dev image', 'main'],
  ['podman exec -i dev nudge', 'podman attach --detach-keys ctrl-x dev', 'main'],
  ['docker -c far exec -i dev nudge', 'docker --context=far exec -ti dev sh', 'exec'],
  ['docker -c far exec -i dev nudge', 'docker exec -it dev sh', undefined],
  ['docker exec -i dev nudge', 'docker exec -it other ssh dev', undefined],
  ['docker exec -i dev nudge', 'docker exec -i dev ls -t', undefined],
  ['docker exec -i dev nudge', 'docker logs -t -f dev', undefined],
  ['docker exec -i dev nudge', 'docker run -it dev', undefined],
  ['kubectl -n a exec -i web -c app -- nudge', 'kubectl exec pod/web -it --container=app --namespace a -- sh -c x', 'exec'],
  ['kubectl -n a exec -i web -- nudge', 'kubectl -n b exec -it web -- sh', undefined],
  ['kubectl exec -i web -- nudge', 'kubectl exec web -- ls -t', undefined],
  ['nsenter -t 7 -a nudge', 'nsenter --mount --target=7 sh', 'exec'],
  ['nsenter -t 7 -a nudge', 'nsenter -t 8 ls -t 7', undefined],
  ['enter dev nudge', 'enter dev', undefined],
])('for the link `%s`, `%s` is a door: %s', async (link, command, via) => {
  const [wanted, found] = await Promise.all([link, command].map((line) => destinationOf(line.split(' '), vi.fn())));
  expect(found?.hasTerminal && found.machine === wanted?.machine ? found.via : undefined).toBe(via);
});

// biome-ignore format: a table
test.each([
  ['sshd', [['sshd-session', 1], ['bash', 2, 'a'], ['claude', 3, 'a']], 'ssh'],
  ["macOS's sshd", [['sshd: me@ttys001', 1], ['-zsh', 2, 'a'], ['claude', 3, 'a']], 'ssh'],
  ['docker exec', [['bash', 0, 'a'], ['claude', 2, 'a']], 'exec'],
  ['mosh', [['mosh-server', 1], ['bash', 2, 'a'], ['claude', 3, 'a']], undefined],
  ["an editor's server below sshd", [['sshd', 1], ['node', 2], ['bash', 3, 'a'], ['claude', 4, 'a']], undefined],
  ['a terminal inside a login', [['sshd', 1], ['bash', 2, 'a'], ['script', 3, 'a'], ['claude', 4, 'b']], undefined],
  ['no terminal', [['sshd', 1], ['claude', 2]], undefined],
])('a session under %s has this kind of login', (_name, lineage, via) => {
  const rows = new Map(lineage.map(([name, parent, tty], index) => [index + 2, { pid: index + 2, name, parent, tty, isOwn: true, startedAt: 0 }])) as never;
  const leader = leaderOf([...(rows as Map<number, never>).values()].at(-1), rows);
  expect(leader && loginOf(leader, rows, NOW)?.via).toBe(via);
});

test("a host's viewers bring no pid or variable, and are bounded", () => {
  const login = { id: '7', via: 'ssh', port: 9, ageMs: 1, otherAgesMs: [] };
  const check = (viewers) => CALLS.viewers.result.safeParse(viewers).data;
  expect(check([{ login: { ...login, pid: 7 }, door: { pid: 7, env: { DISPLAY: ':1' } } }])).toEqual([{ login }]);
  expect(check([{ login: { ...login, ageMs: -1 } }])).toBeUndefined();
  expect(check(Array(17).fill({ login }))).toBeUndefined();
});

const shown = { showsWindow: true, paneActive: true, zoomed: false };

// biome-ignore format: a table
test.each([
  ['front', undefined, 'front'],
  ['front', shown, 'front'],
  ['front', { ...shown, paneActive: false }, 'beside'],
  ['front', { ...shown, paneActive: false, zoomed: true }, 'hidden'],
  ['front', { ...shown, showsWindow: false }, 'hidden'],
  ['beside', shown, 'beside'],
  ['hidden', { ...shown, focused: true }, 'hidden'],
  ['unknown', { ...shown, focused: true }, 'front'],
  ['unknown', shown, 'unknown'],
  [undefined, { ...shown, focused: true }, 'unknown'],
  [undefined, { ...shown, showsWindow: false }, 'hidden'],
  [undefined, undefined, 'unknown'],
] as const)('a door that is %s, with the remote pane %j, gives %s', (door, tmux, sight) => {
  expect(sightThroughDoor(door, tmux)).toBe(sight);
});

test("a host that never answers is asked once, and leaves the place unknown with the desk's own lock", async () => {
  const viewers = vi.fn(() => new Promise<never>(() => {}));
  const look = async (places) => places.map(({ pid }) => ({ sight: pid ? 'front' : 'unknown', locked: true }));
  const desktop = withRemotePlaces({ look } as never, { commandOf: () => [], viewers, selectPane: vi.fn() }, {});
  for (let round = 0; round < 2; round++) {
    expect(
      await desktop.look([
        { env: {}, remote: 'box/a' },
        { env: {}, pid: 1 },
      ]),
    ).toEqual([
      { sight: 'unknown', locked: true },
      { sight: 'front', locked: true },
    ]);
  }
  expect(viewers).toHaveBeenCalledOnce();
});
