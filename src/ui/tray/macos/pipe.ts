import type { FromHelper, ToHelper } from '../protocol.ts';
import { cocoa, keep, listener, UTF8 } from './bridge.ts';

/** `console.log` would write to standard error. */
export function send(message: FromHelper): void {
  cocoa.NSFileHandle.fileHandleWithStandardOutput.writeData(
    cocoa(`${JSON.stringify(message)}\n`).dataUsingEncoding(UTF8),
  );
}

/** Exits when the input closes. Nothing is read while the menu is open. */
export function receive(onMessage: (message: ToHelper) => void): void {
  const input = keep(cocoa.NSFileHandle.fileHandleWithStandardInput);
  let unfinished = '';
  const reader = listener('Input', {
    'readable:'() {
      const data = input.availableData;
      if (Number(data.length) === 0) cocoa.exit(0);
      const lines = (unfinished + cocoa.NSString.alloc.initWithDataEncoding(data, UTF8).js).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) if (line.trim()) onMessage(JSON.parse(line));
      void input.waitForDataInBackgroundAndNotify;
    },
  });
  const readable = cocoa.NSFileHandleDataAvailableNotification;
  cocoa.NSNotificationCenter.defaultCenter.addObserverSelectorNameObject(reader, 'readable:', readable, input);
  void input.waitForDataInBackgroundAndNotify;
}
