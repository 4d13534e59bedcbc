// What a helper or the popover's page says is checked before it is believed.
import * as z from 'zod/mini';
import { parseJson } from '../../../src/system/json.ts';
import type { PopoverReport } from '../../../src/ui/panel-protocol.ts';
import { reportShape } from '../../../src/ui/panel-shapes.ts';
import type { FromHelper } from '../../../src/ui/tray/protocol.ts';

const problem = { detail: z.string(), fix: z.string() };
const lack = z.optional(z.object(problem));
/** A fact of the wrong type is one that could not be read. */
const fact = <Type extends z.core.SomeType>(type: Type) => z.catch(z.optional(type), undefined);
const facts = { front: fact(z.string()), frontPid: fact(z.number()), typedAgoMs: fact(z.number()) };

const fromHelper: z.ZodMiniType<FromHelper> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready'), lacks: z.object({ icon: lack, popover: lack, flash: lack, keys: lack }) }),
  z.object({ type: z.literal('unable'), ...problem }),
  z.object({ type: z.literal('menu'), id: z.string() }),
  z.object({ type: z.literal(['icon-clicked', 'clicked-outside']) }),
  z.object({ type: z.literal('popover-failed'), detail: z.string() }),
  z.object({ type: z.literal('input'), ...facts }),
  z.object({ type: z.literal('key'), key: z.enum(['enter', 'escape']), ...facts }),
]);

/** Undefined for a line that is no message, such as a library's warning. */
export function parseHelperLine(line: string): FromHelper | undefined {
  return fromHelper.safeParse(parseJson(line)).data;
}

export const parseReport = (action: unknown): PopoverReport | undefined => reportShape.safeParse(action).data;
