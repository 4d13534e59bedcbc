// Sends a request to a Unix socket and takes all that comes back. The hook shares this.
import { internals, mayUseHandles, newPipe } from '../system/handles.ts';

interface Listener {
  onData(chunk: Buffer): void;
  /** Called once, and never before `exchange` has returned. */
  onEnd(wasConnected: boolean): void;
}

/** Connects before it returns, and returns what hangs up. */
export type Exchange = (path: string, request: string, listener: Listener) => () => void;

export const overNet: Exchange = (path, request, { onData, onEnd }) => {
  const socket = process.getBuiltinModule('node:net').connect({ path });
  let isConnected = false;
  socket.on('connect', () => {
    isConnected = true;
    socket.write(request);
  });
  socket.on('data', onData).on('error', () => {});
  socket.on('close', () => onEnd(isConnected));
  return () => socket.destroy();
};

export const overHandle: Exchange = (path, request, { onData, onEnd }) => {
  const { PipeConnectWrap } = internals.binding('pipe_wrap');
  const { WriteWrap, streamBaseState, kReadBytesOrError, kArrayBufferOffset } = internals.binding('stream_wrap');
  const pipe = newPipe();
  let isConnected = false;
  let isOpen = true;
  const hangUp = () => {
    if (isOpen) pipe.close(() => onEnd(isConnected));
    isOpen = false;
  };
  pipe.onread = (chunk) => {
    const count = streamBaseState[kReadBytesOrError] ?? 0;
    if (count < 0) hangUp();
    else if (chunk) onData(Buffer.from(chunk, streamBaseState[kArrayBufferOffset], count));
  };
  const connecting = new PipeConnectWrap();
  connecting.oncomplete = (status) => {
    if (status < 0 || !isOpen) return hangUp();
    isConnected = true;
    const writing = new WriteWrap();
    writing.oncomplete = (status) => status < 0 && hangUp();
    if (pipe.readStart() < 0 || pipe.writeUtf8String(writing, request) < 0) hangUp();
  };
  if (pipe.connect(connecting, path) < 0) hangUp();
  return hangUp;
};

export const exchange: Exchange = (...args) => (mayUseHandles() ? overHandle : overNet)(...args);
