// The settings that can be switched from the panel. Each writes the file that its command or the person would.
import { setConfigValue } from '../../../src/config/edit.ts';
import { muteFiles } from '../../../src/config/mute.ts';
import { sessionSettings } from '../../../src/config/session-settings.ts';
import { removeFile, replaceFile } from '../../../src/system/files.ts';
import type { Toggle } from '../../../src/ui/panel-protocol.ts';
import type { Context } from '../../context.ts';

interface Switch {
  id: string;
  label: string;
  isOn(context: Context): boolean;
  set(context: Context, on: boolean): void;
  isOffered?(context: Context): boolean;
}

const inConfig = (id: string, label: string, isOn: Switch['isOn']): Switch => ({
  id,
  label,
  isOn,
  set: ({ paths }, on) => setConfigValue(paths, id, on),
});

const SWITCHES: Switch[] = [
  {
    id: 'paused',
    label: 'Pause everything',
    isOn: ({ silences }) => silences.paused,
    set: ({ paths }, on) => (on ? replaceFile(paths.pausedFile, '') : removeFile(paths.pausedFile)),
  },
  {
    id: 'muted',
    label: 'Mute the voice',
    isOn: ({ silences }) => silences.muted,
    set: ({ paths }, on) => (on ? replaceFile(paths.muteFile, '') : muteFiles(paths).forEach(removeFile)),
  },
  inConfig('alerts.immediate', 'Alert me at once', ({ config }) => config.alerts.immediate),
  inConfig('alerts.skipWhenLooking', 'Skip the session I am looking at', ({ config }) => config.alerts.skipWhenLooking),
  inConfig('alerts.finished', 'Tell me when a session finishes', ({ config }) => config.alerts.finished),
  inConfig(
    'answers.approve',
    'Answer dialogs from here',
    ({ config, paths }) => sessionSettings(config, paths, {}).approve,
  ),
  inConfig('answers.reply', 'Reply from here', ({ config, paths }) => sessionSettings(config, paths, {}).reply),
  {
    ...inConfig('tray.keys', 'Answer with Enter and Esc from any app', ({ config }) => config.tray.keys),
    isOffered: ({ config }) => config.tray.enabled,
  },
];

export function listToggles(context: Context): Toggle[] {
  const offered = SWITCHES.filter(({ isOffered }) => isOffered?.(context) ?? true);
  return offered.map(({ id, label, isOn }) => ({ id, label, on: isOn(context) }));
}

export function setToggle(context: Context, id: string, on: boolean): void {
  const found = SWITCHES.find((each) => each.id === id);
  if (!found) throw new Error('There is no such setting.');
  found.set(context, on);
}
