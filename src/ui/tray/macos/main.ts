// The menu bar helper: `osascript -l JavaScript tray-macos.js`. It ends only by exiting, since osascript would print a
// script's last value among our lines.
import { cocoa, keep, objc } from './bridge.ts';
import { startHelper } from './helper.ts';
import { mainMenu } from './menus.ts';
import { send } from './pipe.ts';

const ACCESSORY = 1;
/** NSActivityUserInitiatedAllowingIdleSystemSleep. App Nap would delay the popover, and the release of the keys. */
const NO_APP_NAP = 0x00efffff;

for (const framework of ['stdlib', 'Cocoa', 'Carbon', 'CoreGraphics']) objc.import(framework);

/** Outside one the dictionary is NULL, which the bridge may refuse to cast. */
function isInDesktopSession(): boolean {
  try {
    return Boolean(objc.deepUnwrap(objc.castRefToObject(cocoa.CGSessionCopyCurrentDictionary())));
  } catch {
    return false;
  }
}

if (!isInDesktopSession()) {
  send({
    type: 'unable',
    detail: 'The daemon runs outside a desktop session, as it does over SSH.',
    fix: "Restart it from a terminal on the Mac's own desktop.",
  });
  cocoa.exit(0);
}

const app = cocoa.NSApplication.sharedApplication;
app.setActivationPolicy(ACCESSORY);
app.setMainMenu(mainMenu());
keep(cocoa.NSProcessInfo.processInfo.beginActivityWithOptionsReason(NO_APP_NAP, cocoa('Showing prompts')));
startHelper();
void app.run;
