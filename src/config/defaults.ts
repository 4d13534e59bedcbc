/** Every key of config.json, in its documented spelling, with the value that it has when left out. */
export const DEFAULT_DOCUMENT = {
  $schema: undefined,
  name: undefined,
  schedule: ['5m', '10m', '15m'],
  speech: { voice: undefined, command: undefined },
  matcher: { rules: 'default', done: [], waiting: [] },
  notes: { reminder: true },
  projects: undefined,
  sdk: { attended: false },
  // A key that has a `SQUAWK_*` variable has no default here, because that variable applies while the key is unset.
  enabled: undefined,
  alerts: {
    immediate: true,
    skipWhenLooking: true,
    finished: false,
    terminal: true,
    banner: undefined,
    sound: undefined,
    icon: undefined,
    timeout: undefined,
  },
  presence: { idleAfter: '2m' },
  quiet: { hours: [], calls: true, doNotDisturb: true },
  push: {
    ntfy: { url: undefined, token: undefined, priority: undefined },
    webhook: { url: undefined, headers: undefined },
    includeText: undefined,
  },
  answers: { approve: undefined, reply: undefined, expireAfter: '55m' },
  tray: { enabled: true, keys: false },
  debug: { enabled: undefined, log: undefined },
  update: { repository: undefined, api: 'https://api.github.com', token: undefined },
};
