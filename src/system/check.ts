/** One line of `nudge doctor`. A check whose status is not `ok` says how to fix the problem. */
export type Check =
  | { name: string; status: 'ok'; detail: string }
  | { name: string; status: 'warn' | 'fail'; detail: string; fix: string };

export const ok = (name: string, detail: string): Check => ({ name, status: 'ok', detail });
export const warn = (name: string, detail: string, fix: string): Check => ({ name, status: 'warn', detail, fix });
export const fail = (name: string, detail: string, fix: string): Check => ({ name, status: 'fail', detail, fix });
