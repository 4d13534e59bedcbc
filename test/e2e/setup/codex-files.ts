export const group = (command) => ({ hooks: [{ type: 'command', command }] });

const withHandler = (handler) => JSON.stringify({ hooks: { Stop: [group('true'), { hooks: [handler] }] } });
const GOOD = JSON.stringify({ hooks: { Stop: [group('true')] } });

/** Each hooks.json from which Codex loads nothing, with what setup says of it. */
export const DROPPED = [
  ['a byte order mark', `\uFEFF${GOOD}`],
  ['save it as plain UTF-8', Buffer.from(`\uFEFF${GOOD}`, 'utf16le')],
  ['a comment', `// mine\n${GOOD}`],
  ['a stray comma', GOOD.replace(/}$/, ',}')],
  ['"$schema" is not', GOOD.replace('{', '{"$schema": "x", ')],
  ['"Stop" comes twice', GOOD.replace('"Stop"', '"Stop": [], "Stop"')],
  ['"hooks.PreCompact" is not an array', GOOD.replace('"Stop"', '"PreCompact": {}, "Stop"')],
  ['no "type"', withHandler({ command: 'true' })],
  ['no "command"', withHandler({ type: 'command' })],
  ['"timeout" is not a whole number', withHandler({ type: 'command', command: 'true', timeout: '5' })],
];
