/** After a sleep or a long task, a timer can fire ahead of the messages that came meanwhile. */
const GRACE_MS = 1000;

/** Calls `onSilent` once there has been no call of `heard` for `ms` and a second more. */
export function watchSilence(ms: number, onSilent: () => void) {
  let timer: number | undefined;
  const stop = () => clearTimeout(timer);
  function heard(): void {
    stop();
    timer = window.setTimeout(() => {
      timer = window.setTimeout(onSilent, GRACE_MS);
    }, ms);
  }
  heard();
  return { heard, stop };
}
