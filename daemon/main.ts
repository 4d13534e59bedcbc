// The daemon: one per HOME. All that it knows is in files, so a new one carries on where the last stopped.
import { existsSync } from 'node:fs';
import { version } from '../package.json';
import { loadConfig } from '../src/config/load.ts';
import { isMuted } from '../src/config/mute.ts';
import { isPaused, snoozedUntil } from '../src/config/pause.ts';
import { type Place, placeVariables } from '../src/core/place.ts';
import { createDesktop } from '../src/desktop/index.ts';
import { endPredecessor } from '../src/link/daemon.ts';
import { daemonEnv, withSpawnLock } from '../src/link/spawn.ts';
import { writeLog } from '../src/store/log.ts';
import { ownerOfPublicFile } from '../src/store/public-files.ts';
import { isSessionId } from '../src/store/session.ts';
import { ownerOfRecord, readSession } from '../src/store/store.ts';
import { errorMessage, replaceFile } from '../src/system/files.ts';
import { asObject } from '../src/system/json.ts';
import { distFolder } from '../src/system/package.ts';
import { type Env, findPaths } from '../src/system/paths.ts';
import { Alerts } from './alerts.ts';
import { Announcer } from './announcer.ts';
import { Desk } from './answers/desk.ts';
import { parseHold } from './answers/shapes.ts';
import type { Context } from './context.ts';
import { Sessions } from './host/sessions.ts';
import { createButtons } from './outlets/notification/buttons.ts';
import { createPanelAccess } from './outlets/panel/access.ts';
import { Panel } from './outlets/panel/backend.ts';
import { Tray } from './outlets/tray/tray.ts';
import { watchPackage } from './package-watch.ts';
import { Places } from './places.ts';
import { trackPromptWindows } from './prompt-window.ts';
import { prove } from './prove.ts';
import { createReloader } from './settings.ts';
import { ControlSocket } from './socket.ts';
import { removeLitter, scheduleSweeps } from './sweep.ts';
import { Voice } from './voice.ts';
import { FolderWatch } from './watch.ts';

const CLOSE_TIMEOUT_MS = 2500;

const paths = findPaths(process.env);
const startedAt = Date.now();
const context: Context = {
  paths,
  desktop: createDesktop({ env: daemonEnv(paths, process.env) }),
  config: loadConfig(paths).config,
  log(event, outcome, about) {
    const logged = writeLog(paths, { event, outcome, ...about }, sessions.debugLogs.get(about?.session ?? ''));
    // Seen only under `nudge daemon run`.
    console.log([event, logged.session, logged.outcome, logged.text].filter(Boolean).join(': '));
  },
  attempt(what, work, session) {
    const report = (error: unknown) => context.log('error', `${what}: ${errorMessage(error)}`, { session });
    try {
      Promise.resolve(work()).catch(report);
    } catch (error) {
      report(error);
    }
  },
};

const sessions = new Sessions(context);
const places = new Places();
sessions.onReviewed((_id, { session }) => session && places.learn(session));
const desk = new Desk(context, sessions, places);
const panel = new Panel(context, sessions, places, desk, followSettings);
const panelAccess = createPanelAccess(context, panel);
const openPanel = (place: Place) => panelAccess.open({ ...daemonEnv(paths, process.env), ...place.env });
const address = async () => (await panelAccess.address()).url;
const tray = new Tray(context, { sessions, places, desk, panel, address, openPanel, quit });
const alerts = new Alerts(context, sessions, places, desk, createButtons(context, desk, openPanel), tray.popover);
const voice = new Voice(context, sessions, places, { alerts, tray });
const announcer = new Announcer(context, sessions, places, voice);
trackPromptWindows(context, sessions, places);
const reloadConfig = createReloader(context, () => {
  sessions.reviewAll();
  tray.refresh();
});

const socket = new ControlSocket(paths, {
  status: () => ({ pid: process.pid, version, startedAt }),
  async check({ env }) {
    const place = { env: placeVariables(asObject(env) as Env) };
    return (await Promise.all([context.desktop.check(context.config.speech, place), tray.check()])).flat();
  },
  prove: (request, gone) => prove(context, request, gone),
  panel: () => panelAccess.address(),
  hold(request, gone) {
    const hold = parseHold(request);
    return desk.holds.take(hold, gone, { unlessAllowed: hold.ifPanelOpen && !panel.isOpen });
  },
  remind: ({ session }) => announcer.remindNow(sessionId(session)),
  jump: ({ session }) => context.desktop.jump(places.of(readSession(paths, sessionId(session)))).then(() => null),
});

function sessionId(value: unknown): string {
  if (!isSessionId(value)) throw new Error('no such session');
  return value;
}

function watchFolder(folder: string, onChange: (names: string[]) => void): FolderWatch {
  const report = (error: unknown) => context.log('error', `watching ${folder}: ${errorMessage(error)}`);
  // The socket may have gone with the folder, and a hook may have started a second daemon.
  const onGone = () => context.attempt('sweep', sweep);
  return new FolderWatch(folder, (names) => context.attempt('watch', () => onChange(names)), report, onGone);
}

const reviewOwners = (ownerOf: (name: string) => string | undefined) => (names: string[]) => {
  for (const id of new Set(names.map(ownerOf))) if (id) sessions.review(id);
};

const watches = [
  watchFolder(paths.sessions, reviewOwners(ownerOfRecord)),
  watchFolder(paths.nudges, reviewOwners(ownerOfPublicFile)),
  watchFolder(paths.attempts, reviewOwners(ownerOfPublicFile)),
  watchFolder(paths.config, followSettings),
];

function followSettings(): void {
  reloadConfig();
  if (isMuted(paths) || isPaused(paths) || snoozedUntil(paths) > Date.now()) voice.cutOff();
  sessions.reviewAll();
  tray.refresh();
}

/** As `nudge daemon stop`: no hook restarts it. */
function quit(): Promise<never> {
  withSpawnLock(paths, () => replaceFile(paths.stoppedFile, ''));
  return stop('Quit was chosen in its menu');
}

async function stop(reason: string): Promise<never> {
  if (existsSync(paths.state)) context.log('daemon', `stopped: ${reason}`);
  setTimeout(() => process.exit(0), CLOSE_TIMEOUT_MS);
  const trayClosed = tray.close();
  await voice.close();
  await alerts.close().catch(() => {});
  desk.holds.handBackAll();
  await panelAccess.close();
  await Promise.all([context.desktop.close(), trayClosed]);
  socket.release();
  process.exit(0);
}

const isPackageGone = watchPackage(distFolder);

async function sweep(): Promise<void> {
  if (!existsSync(paths.home)) await stop('its HOME is gone');
  if (isPackageGone(performance.now())) await stop('its package is gone');
  if (!(await socket.claim())) await stop('another daemon has taken over');
  // A folder that cannot be watched is still swept.
  await Promise.allSettled(watches.map((watch) => watch.ensure()));
  reloadConfig();
  sessions.reviewAll();
  tray.refresh();
  removeLitter(paths);
}

await endPredecessor(paths, process.argv);
if (!(await socket.claim())) {
  console.error('nudge: the daemon is already running.');
  process.exit(1);
}
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => stop(signal));
process.on('uncaughtException', (error) => context.log('error', `daemon: ${errorMessage(error)}`));
process.stdout.on('error', () => {}); // The terminal of `nudge daemon run` may close first.
context.log('daemon', `started, pid ${process.pid}`);
scheduleSweeps(() => context.attempt('sweep', sweep));
context.attempt('sweep', sweep);
