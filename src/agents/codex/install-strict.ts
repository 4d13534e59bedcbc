// What makes Codex load nothing from a hooks.json that is otherwise good JSON.
import type { Node } from 'jsonc-parser';
import { itemsOf, JsonFault, keysOf, nodeAt, parseObject } from '../../system/json-edit/tree.ts';

const TOP_LEVEL_KEYS = ['hooks', 'description'];
const HANDLER_TYPES = ['command', 'mcp_tool', 'prompt', 'agent'];
/** Codex passes over any other name, whatever it holds. */
export const EVENTS =
  'Session(Start|End)|UserPromptSubmit|(Pre|Post)(ToolUse|Compact)|PermissionRequest|Stop|Interrupt|Subagent(Start|Stop)';
const EVENT = new RegExp(`^(${EVENTS})$`);

type Fault = [where: Node | undefined, reason: string];

export function assertCodexLoads(text: string): void {
  const [fault] = faultsIn(text);
  if (fault) throw new JsonFault(text, fault[0]?.offset ?? 0, `${fault[1]}, so Codex ignores the whole file`);
}

function* faultsIn(text: string): Generator<Fault> {
  if (text.startsWith('\uFEFF')) yield [undefined, 'a byte order mark (save it as plain UTF-8)'];
  if (text.trim() === '') return;
  const root = parseObject(text);
  for (const [index, key] of keysOf(root).entries()) {
    if (!TOP_LEVEL_KEYS.includes(key)) yield [root.children?.[index], `"${key}" is not "hooks" or "description"`];
  }
  yield* repeats(root, TOP_LEVEL_KEYS);
  const hooks = nodeAt(root, ['hooks']);
  const events = keysOf(hooks).filter((key) => EVENT.test(key));
  yield* repeats(hooks, events);
  for (const event of events) {
    const groups = nodeAt(hooks, [event]);
    if (groups?.type !== 'array') yield [groups, `"hooks.${event}" is not an array`];
    for (const handler of itemsOf(groups).flatMap((group) => itemsOf(nodeAt(group, ['hooks'])))) {
      yield* faultsOfHandler(handler);
    }
  }
}

function* repeats(object: Node | undefined, names: string[]): Generator<Fault> {
  const keys = keysOf(object);
  for (const name of new Set(names)) {
    const last = keys.lastIndexOf(name);
    if (last !== keys.indexOf(name)) yield [object?.children?.[last], `"${name}" comes twice`];
  }
}

function* faultsOfHandler(handler: Node): Generator<Fault> {
  const [type, command, timeout] = ['type', 'command', 'timeout'].map((key) => nodeAt(handler, [key]));
  if (!HANDLER_TYPES.includes(type?.value)) yield [type ?? handler, 'a hook has no "type" that Codex knows'];
  if (type?.value === 'command' && command?.type !== 'string') yield [command ?? handler, 'a hook has no "command"'];
  if (timeout && timeout.type !== 'null' && !(Number.isInteger(timeout.value) && timeout.value >= 0)) {
    yield [timeout, '"timeout" is not a whole number'];
  }
}
