import { expect, test } from 'vitest';
import { hush } from '../../../src/desktop/macos/hush.ts';
import { person } from '../../../src/desktop/macos/person.ts';
import { shellQuote } from '../../../src/system/shell-quote.ts';
import { fakeMac } from '../../rig/fake-mac.ts';
import { writeWithFolders } from '../../rig/home.ts';

const print = (text) => `printf '%s\\n' ${shellQuote(text)}`;
const ME = process.getuid();
const user = (uid, onConsole, rest = '') =>
  `{"kCGSSessionOnConsoleKey"=${onConsole},${rest}"kCGSSessionUserIDKey"=${uid}}`;
const LOCKED = '"CGSSessionScreenIsLocked"=Yes,';

test.each([
  ['at the desk', [user(ME, 'Yes')], false],
  ['locked', [user(ME, 'Yes', LOCKED)], true],
  ['beside a locked user', [user(ME + 1, 'No', LOCKED), user(ME, 'Yes')], false],
  ['switched away from', [user(ME + 1, 'Yes'), user(ME, 'No')], true],
  ['not logged in', [], undefined],
])('the person on a Mac: %s', async (_, users, locked) => {
  const { home } = fakeMac();
  const root = print(`      "IOConsoleUsers" = (${users.join(',')})`);
  home.stub('ioreg', `case "$*" in *IOHIDSystem*) ${print('      "HIDIdleTime" = 125000700000')};; *) ${root};; esac`);
  expect(await person(home.env)).toEqual({ idleMs: 125_000, locked });
});

const stream = (device, pid, resources) =>
  `   pid 210(coreaudiod): [0x01] 00:01:00 PreventUserIdleSystemSleep named: "com.apple.audio.${device}.context"
\tCreated for PID: ${pid}.
\tResources: ${resources} ${device}`;

test.each([
  ['a call', [stream('Speaker', 70, 'audio-out'), stream('Microphone', 70, 'audio-in')], true],
  ['a call on a headset', [stream('Headset', 70, 'audio-out audio-in')], true],
  ['music', [stream('Speaker', 70, 'audio-out')], false],
  ['Siri and a tap', [stream('Microphone', 60, 'audio-in'), stream('AudioTap-1', 70, 'audio-in')], false],
])('the microphone on a Mac: %s', async (_, streams, inCall) => {
  const { home } = fakeMac({ processes: [[60, 1, '??', '/System/Library/CoreSpeech.framework/corespeechd']] });
  home.stub('pmset', print(['Listed by owning process:', ...streams].join('\n')));
  expect(await hush(home.env)).toEqual({ inCall });
});

test.each([
  ['{"data":[{"storeAssertionRecords":[{"assertionDetails":{}}]}]}', true],
  ['{"data":[{"storeInvalidationRecords":[{}]}]}', false],
  ['{"data":', undefined],
  ['{}', undefined],
])('Focus on a Mac: %s', async (text, doNotDisturb) => {
  const { home } = fakeMac();
  home.stub('pmset', 'exit 1');
  writeWithFolders(`${home.home}/Library/DoNotDisturb/DB/Assertions.json`, text);
  expect(await hush(home.env)).toEqual({ doNotDisturb });
});
