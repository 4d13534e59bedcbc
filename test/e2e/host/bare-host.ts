// A HOME's host with its socket and watches, and no desk.
import { createContext } from '../../../daemon/create-context.ts';
import { sessionFolders } from '../../../daemon/host/folders.ts';
import { LocalHost } from '../../../daemon/host/host.ts';
import { Intake } from '../../../daemon/host/intake.ts';
import { ControlSocket } from '../../../daemon/socket.ts';
import { parseHold } from '../../../src/core/shapes.ts';
import { FolderWatch } from '../../../src/system/folder-watch.ts';

export async function startBareHost(paths) {
  const context = createContext(paths, () => undefined);
  const host = new LocalHost(context);
  const socket = new ControlSocket(paths, { hold: (request, caller) => host.hold(parseHold(request), caller) });
  await socket.claim();
  const watches = sessionFolders(paths, new Intake(context, host.sessions)).map(
    ([folder, onChange]) => new FolderWatch(folder, onChange, () => {}),
  );
  await Promise.all(watches.map((watch) => watch.ensure()));
  async function close() {
    await Promise.all([host.close(), ...watches.map((watch) => watch.close())]);
    socket.release();
  }
  return { host, close };
}
