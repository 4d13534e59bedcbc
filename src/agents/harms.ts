// What makes one program's call dangerous, and what it is then called. Every name is made of this file's own words.

/** How much a step can harm, least first. */
export const HARM = {
  /** It only looks. */
  none: 0,
  ordinary: 1,
  /** It deletes a file, ends a process, or is seen by others. */
  lasting: 2,
  /** It overrides a safeguard. */
  forced: 3,
  /** It destroys work or data on this machine. */
  destructive: 4,
  /** It destroys what others rely on or a whole disk, or runs code that nobody has read. */
  grave: 5,
} as const;

/**
 * `when` is conditions with spaces between, all of which the arguments must meet. A condition is alternatives with `|`
 * between: an argument, `^verb` for the first that is no option, `>word` for the next such, or `start*`.
 * `-f` is also found in `-rf`.
 * The first rule that fits counts, and `said` follows the program's name. It spells a flag out, as `-D` is heard as "d".
 */
type Rule = [when: string, said: string, harm: number];

const { none, lasting, forced, destructive, grave } = HARM;

/** A rule for each verb, which is said as it is. */
const verbs = (harm: number, ...phrases: string[]) => phrases.map((phrase): Rule => [`^${phrase}`, phrase, harm]);
const anywhere = (harm: number, ...phrases: string[]) => phrases.map((phrase): Rule => [phrase, phrase, harm]);
const always = (harm: number): Rule[] => [['', '', harm]];

const git = (): Rule[] => [
  ['^push -f|--force|+*', 'push --force', grave],
  ['^push --force-with-lease*', 'push --force-with-lease', grave],
  ['^push -d|--delete|:*', 'push --delete', grave],
  ...verbs(grave, 'push --mirror', 'push --prune'),
  ...verbs(destructive, 'reset --hard', 'stash drop', 'stash clear', 'reflog expire', 'filter-branch', 'filter-repo'),
  ['^clean -f|--force', 'clean --force', destructive],
  ['^checkout -f|--force', 'checkout --force', destructive],
  ['^checkout -B', 'checkout --force', forced],
  ['^gc --prune=now|--prune=all', 'gc --prune', destructive],
  ['^checkout --|.', 'checkout', destructive],
  ['^switch -f|--force|--discard-changes', 'switch --discard-changes', destructive],
  ['^branch -D', 'branch --delete --force', destructive],
  ['^branch -d|--delete -f|--force', 'branch --delete --force', destructive],
  ['^branch -d|--delete', 'branch --delete', lasting],
  ['^branch -f|-M', 'branch --force', forced],
  ['^tag -d|--delete', 'tag --delete', lasting],
  ['^tag -f', 'tag --force', forced],
  ['^add -f', 'add --force', forced],
  ['^rm -f', 'rm --force', forced],
  ['^worktree remove -f', 'worktree remove --force', destructive],
  ['^update-ref -d', 'update-ref --delete', destructive],
  ['^commit -n|--no-verify', 'commit --no-verify', forced],
  ...verbs(lasting, 'commit --amend', 'push', 'rebase', 'reset', 'restore', 'rm', 'worktree remove'),
  ...verbs(none, 'status', 'log', 'diff', 'show'),
];

const remove = (): Rule[] => [
  ['-r|-R|--recursive -f|--force /|~|~/|$HOME|$HOME/', '-rf', grave],
  ['-r|-R|--recursive -f|--force', '-rf', destructive],
  ['-r|-R|--recursive', '--recursive', destructive],
  ['-f', '--force', forced],
  ...always(lasting),
];

const containers = (): Rule[] => [
  ['^down -v|--volumes', 'down --volumes', destructive],
  ...verbs(destructive, 'system prune', 'volume prune', 'volume rm', 'volume remove', 'image prune', 'container prune'),
  ...verbs(destructive, 'builder prune', 'buildx prune', 'network prune', 'stack rm', 'service rm'),
  ['^container rm|remove -f', 'container rm --force', forced],
  ['^image rm|remove -f', 'image rm --force', forced],
  ...verbs(lasting, 'container rm', 'image rm', 'network rm'),
  ['^rm -f', 'rm --force', forced],
  ['^rmi -f', 'rmi --force', forced],
  ...verbs(lasting, 'rm', 'rmi', 'kill', 'stop', 'push', 'compose down'),
];

const cluster = (): Rule[] => [
  ['^delete ns|ns/*|namespace*', 'delete namespace', grave],
  ['^delete -A|--all|--all-namespaces', 'delete --all', grave],
  ...verbs(grave, 'delete', 'drain'),
  ...verbs(lasting, 'apply', 'replace', 'patch', 'scale', 'rollout restart', 'rollout undo'),
  ...verbs(none, 'get', 'describe', 'logs'),
];

const cloud = (): Rule[] => [
  ['s3 rm --recursive', 's3 rm --recursive', grave],
  ...anywhere(grave, 's3 rm', 's3 rb', 'sync --delete', 'rm'),
  ['delete|delete-*', 'delete', grave],
  ['terminate-*', 'terminate', grave],
  ['destroy|apps:destroy', 'destroy', grave],
  ...anywhere(lasting, 'deploy'),
];

const migrations = (): Rule[] =>
  anywhere(destructive, 'db:drop', 'db:reset', 'migrate reset', 'db reset', 'migrate:fresh', 'db:wipe');

/** A project's scripts and targets whose names tell their harm. */
const tasks = (lead = ''): Rule[] =>
  Object.entries({ destroy: grave, 'db:drop': destructive, 'db:reset': destructive, deploy: lasting }).map(
    ([name, harm]) => {
      const when = ['', ':*', '-*'].map((end) => `${lead ? '>' : '^'}${name}${end}`).join('|');
      return lead ? [`^${lead} ${when}`, `${lead} ${name}`, harm] : [when, name, harm];
    },
  );

/** Each key is programs, with spaces between. Behind functions, so that the hook builds only the rules that it needs. */
const RULES: Record<string, () => Rule[]> = {
  git,
  rm: remove,
  'docker podman': () => [['^compose down -v|--volumes', 'compose down --volumes', destructive], ...containers()],
  'docker-compose': containers,
  'kubectl oc': cluster,
  'aws gcloud gsutil az doctl fly flyctl heroku vercel wrangler firebase cdk': cloud,
  'rails rake prisma supabase php': migrations,
  helm: () => [...verbs(grave, 'uninstall', 'delete'), ...verbs(lasting, 'install', 'upgrade', 'rollback')],
  'terraform tofu terragrunt pulumi': () => [
    ['^apply -destroy|--destroy', 'apply --destroy', grave],
    ...verbs(grave, 'destroy', 'state rm'),
    ...verbs(forced, 'apply', 'up'),
  ],
  gh: () => [
    ...verbs(grave, 'repo delete', 'release delete', 'secret delete', 'issue delete'),
    ['^api DELETE|-XDELETE|--method=DELETE', 'api delete', grave],
    ['^repo edit --visibility*', 'repo edit --visibility', grave],
    ...verbs(forced, 'pr merge --admin'),
    ...verbs(lasting, 'pr merge', 'pr close', 'release create'),
  ],
  'npm pnpm yarn bun cargo poetry uv gem': () => [
    ...verbs(grave, 'unpublish', 'yank'),
    ...verbs(forced, 'publish'),
    ...tasks('run'),
    ...tasks(),
    ['^install|^i -f', 'install --force', forced],
  ],
  'make just': tasks,
  alembic: () => verbs(destructive, 'downgrade'),
  'manage.py django-admin': () => verbs(destructive, 'flush'),
  'apt apt-get dnf yum brew pip pip3': () => verbs(lasting, 'purge', 'remove', 'autoremove', 'uninstall'),
  systemctl: () => [...verbs(destructive, 'poweroff', 'reboot'), ...verbs(lasting, 'stop', 'disable', 'restart')],
  chmod: () => [
    ['-R|--recursive 777|0777', '--recursive 777', forced],
    ['777|0777', '777', forced],
    ['-R|--recursive', '--recursive', forced],
  ],
  'chown chgrp': () => [['-R|--recursive', '--recursive', forced]],
  'kill pkill killall': () => [['-9|-KILL|-SIGKILL|KILL', '-9', forced], ...always(lasting)],
  'mv cp ln': () => [['-f', '--force', lasting]],
  find: () => [['-delete', '-delete', destructive], ...always(none)],
  rsync: () => [
    ['--del*', '--delete', destructive],
    ['--remove-source-files', '--remove-source-files', destructive],
  ],
  sed: () => [['-i|-i.*|--in-place*', '--in-place', lasting]],
  curl: () => [
    ['DELETE|-XDELETE|--request=DELETE', '--request delete', destructive],
    ['-k', '--insecure', forced],
  ],
  crontab: () => [['-r', '--remove', destructive]],
  'iptables ip6tables': () => [['-F|--flush', '--flush', destructive]],
  diskutil: () => [['erase*', 'erase', grave]],
  dd: () => [['of=/dev/*', '', grave], ...always(destructive)],
  'mkfs wipefs fdisk parted dropdb': () => always(grave),
  'rimraf shred truncate shutdown reboot poweroff halt userdel': () => always(destructive),
  'rmdir unlink scp': () => always(lasting),
  'ls cat echo printf pwd grep rg head tail wc which test true false sleep date sort jq': () => always(none),
};

const DATABASES = /^(psql|mysql|mariadb|sqlite3|duckdb|sqlcmd|mongo|mongosh|redis-cli|valkey-cli)$/;
const ERASING =
  /\b(drop (?:database|schema|table|column)|dropdatabase|truncate|delete from|deletemany|flushall|flushdb)\b/i;
/** Flags that override a safeguard, whatever the program. */
const OVERRIDES =
  /^--?(force|force-reset|no-verify|no-preserve-root|privileged|insecure|no-check-certificate|auto-approve|accept-data-loss|break-system-packages|dangerously-skip-permissions|prod)(?:=true)?$/;
/** Options that may come before a verb, and take the next argument. */
const TAKES_VALUE = /^(-[CcnHfR]|--(git-dir|work-tree|namespace|context|kubeconfig|host|file|repo|prefix|filter))$/;

const rulesOf = (program: string) => RULES[Object.keys(RULES).find((key) => ` ${key} `.includes(` ${program} `)) ?? ''];

/** Whether a word is the name of a program that this file knows, and so is no secret. */
export const hasRules = (program: string) => DATABASES.test(program) || rulesOf(program) !== undefined;

export interface Judgement {
  harm: number;
  /** What a rule calls the call, after the program's name. */
  said?: string;
  /** Its flags that override a safeguard, apart from those in `said`. */
  overrides: string[];
}

/** `input` is what the program is given to read, as far as the command shows that. */
export function judgeCall(program: string, args: string[], input: string): Judgement {
  const statement = DATABASES.test(program) && ERASING.exec(`${args.join(' ')} ${input}`.replace(/\s+/g, ' '))?.[1];
  if (statement) return { harm: grave, said: statement.toLowerCase(), overrides: [] };
  const rules = rulesOf(program)?.() ?? [];
  const verb = verbIn(args, rules);
  const next = args.slice(args.indexOf(verb) + 1).find((arg) => !arg.startsWith('-')) ?? '';
  const fits = (wanted: string) => {
    if (/^[\^>]/.test(wanted)) return isArgument(wanted.startsWith('^') ? verb : next, wanted.slice(1));
    return args.some((arg) => isArgument(arg, wanted));
  };
  const isMet = (condition: string) => !condition || condition.split('|').some(fits);
  const rule = rules.find(([when]) => when.split(' ').every(isMet));
  const [, said, harm = HARM.ordinary] = rule ?? [];
  const flags = harm === none ? [] : args.flatMap((arg) => OVERRIDES.exec(arg)?.[1] ?? []);
  // To `rm -rf`, a `--force` adds nothing.
  const isSaid = (flag: string) => said?.replace('-rf', '--force').split(' ').includes(flag);
  const overrides = [...new Set(flags)].map((flag) => `--${flag}`).filter((flag) => !isSaid(flag));
  return { harm: overrides.length > 0 ? Math.max(harm, forced) : harm, said, overrides };
}

/** The word after an option that we do not know may be its value, so it is the verb only if a rule has it. */
function verbIn(args: string[], rules: Rule[]): string {
  const isVerb = (arg: string, index: number) => {
    const before = args[index - 1] ?? '';
    if (arg.startsWith('-') || TAKES_VALUE.test(before)) return false;
    return !/^-(?!-no-)[^=]+$/.test(before) || rules.some(([when]) => `${when} `.startsWith(`^${arg} `));
  };
  return args.find(isVerb) ?? '';
}

function isArgument(arg: string, wanted: string): boolean {
  if (wanted.endsWith('*')) return arg.startsWith(wanted.slice(0, -1));
  const isLetter = /^-[a-zA-Z]$/.test(wanted);
  return arg === wanted || (isLetter && /^-[a-zA-Z]{2,6}$/.test(arg) && arg.includes(wanted.slice(1)));
}
