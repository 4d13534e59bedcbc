import type { MenuItem } from '../protocol.ts';
import { cocoa } from './bridge.ts';
import type { Id, NSMenu } from './cocoa.ts';

const newMenu = (title = '') => cocoa.NSMenu.alloc.initWithTitle(cocoa(title));
const newItem = (title: string, action: string, key = '') =>
  cocoa.NSMenuItem.alloc.initWithTitleActionKeyEquivalent(cocoa(title), action, cocoa(key));

/** Each item sends `chosen:` to the target, and represents its id. */
export function iconMenu(entries: MenuItem[], target: Id): NSMenu {
  const menu = newMenu();
  for (const entry of entries) {
    if ('separator' in entry) {
      menu.addItem(cocoa.NSMenuItem.separatorItem);
      continue;
    }
    const item = newItem(entry.label, 'chosen:');
    item.setTarget(target);
    item.setRepresentedObject(cocoa(entry.id));
    item.setState(entry.checked ? 1 : 0);
    menu.addItem(item);
  }
  return menu;
}

/** Never seen, but without it the editing shortcuts do nothing in the popover. */
export function mainMenu(): NSMenu {
  const edit = newMenu('Edit');
  edit.addItem(newItem('Undo', 'undo:', 'z'));
  edit.addItem(newItem('Redo', 'redo:', 'Z'));
  edit.addItem(newItem('Cut', 'cut:', 'x'));
  edit.addItem(newItem('Copy', 'copy:', 'c'));
  edit.addItem(newItem('Paste', 'paste:', 'v'));
  edit.addItem(newItem('Select All', 'selectAll:', 'a'));
  const holder = cocoa.NSMenuItem.alloc.init;
  holder.setSubmenu(edit);
  const menu = newMenu();
  menu.addItem(holder);
  return menu;
}
