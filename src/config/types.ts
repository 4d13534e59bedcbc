import type * as z from 'zod/mini';
import type { configSchema } from './schema.ts';

/** config.json, checked, with its defaults filled in and its durations in milliseconds. */
export type Config = z.infer<typeof configSchema>;

export type PushSettings = Config['push'];
