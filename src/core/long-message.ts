// A turn's last message as its record keeps it, until the next turn begins.

/** About what a model can write in one reply. */
const MAX_MESSAGE_LENGTH = 500_000;
const CUT = '…\n\n';

/** Past the limit the end is kept, since a question is usually there. */
export function keptMessage(message: string): string {
  if (message.length <= MAX_MESSAGE_LENGTH) return message;
  return CUT + message.slice(-MAX_MESSAGE_LENGTH).replace(/^.{0,200}\n|^[\udc00-\udfff]/, '');
}

/** Such a text may begin inside a code block or a list, so it cannot be read as Markdown. */
export const hasLostStart = (message: string): boolean => message.startsWith(CUT);
