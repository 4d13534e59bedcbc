// What `nudge phone` tells the person before they choose.
import type { PushSettings } from '../../config/types.ts';
import { buttonTopic } from '../../push/buttons.ts';
import { getsText } from '../../push/open-topic.ts';

export function describeTopic(settings: PushSettings): string {
  const state = (isOn: unknown) => (isOn ? 'on' : 'off');
  return `Text is ${state(getsText(settings, 'ntfy'))}, and buttons are ${state(buttonTopic(settings))}.`;
}

export function risksOf(server: string): string {
  const { host, protocol } = new URL(server);
  return [
    '',
    `Whoever runs ${host}, and anyone who can read the topic, can:`,
    "  - always: see your sessions' names and when they wait, and send you false pushes",
    '  - with text: read questions, commands, titles and folders',
    '  - with buttons: press them, and so allow a command that an agent has asked to run',
    "Google's or Apple's push service may carry the same to your phone.",
    ...(protocol === 'http:' ? ['This address is not encrypted, so the same goes for anyone on the network.'] : []),
    '',
  ].join('\n');
}
