// Sends a request to a Unix socket and takes all that comes back.

interface Listener {
  onData(chunk: Buffer): void;
  /** Called once, and never before `exchange` has returned. */
  onEnd(wasConnected: boolean): void;
}

/** Starts to connect before it returns, and returns a function that hangs up. */
export function exchange(path: string, request: string, { onData, onEnd }: Listener): () => void {
  // An import would load `node:net` in every hook, and only one that waits for an answer needs it.
  const socket = process.getBuiltinModule('node:net').connect({ path });
  let isConnected = false;
  socket.on('connect', () => {
    isConnected = true;
    socket.write(request);
  });
  socket.on('data', onData).on('error', () => {});
  socket.on('close', () => onEnd(isConnected));
  return () => socket.destroy();
}
