// What each service is sent, as data.
import type { PushSettings } from '../config/types.ts';
import { type NtfyParts, type PushMessage, type Wording, wordMessage } from './message.ts';
import { getsText, type Service } from './open-topic.ts';
import { authorizationOf, pressAddress } from './topic.ts';

export interface PushRequest {
  service: Service;
  /** POST without it. */
  method?: 'DELETE';
  url: string;
  headers: Record<string, string>;
  body: string;
}

export function requestsFor(settings: PushSettings, message: PushMessage): PushRequest[] {
  const { ntfy, webhook } = settings;
  const forNtfy = wordMessage({ ...message, text: message.ntfy?.text ?? message.text }, getsText(settings, 'ntfy'));
  const forWebhook = wordMessage(message, getsText(settings, 'webhook'));
  return [
    ...(ntfy.url ? [ntfyRequest(ntfy.url, ntfy, forNtfy, message.ntfy)] : []),
    ...(webhook.url ? [webhookRequest(webhook.url, webhook, message, forWebhook)] : []),
  ];
}

/** The highest of ntfy's priorities that makes no sound. */
const QUIET_PRIORITY = 2;

/** A header cannot hold UTF-8, so ntfy reads RFC 2047's encoded words. */
const encoded = (text: string) => `=?UTF-8?B?${Buffer.from(text).toString('base64')}?=`;

function ntfyRequest(
  url: string,
  ntfy: PushSettings['ntfy'],
  { title, body }: Wording,
  { id, buttons = [], link, isQuiet }: Partial<NtfyParts> = {},
): PushRequest {
  const priority = isQuiet ? Math.min(QUIET_PRIORITY, ntfy.priority ?? QUIET_PRIORITY) : ntfy.priority;
  const actions = buttons.map(({ label, token }) => ({
    action: 'http',
    label,
    url: pressAddress(url),
    body: token,
    clear: true,
  }));
  const headers = {
    'content-type': 'text/plain; charset=utf-8',
    title: encoded(title),
    ...(priority && { priority: String(priority) }),
    ...(id && { 'x-sequence-id': id }),
    ...(link && { 'x-click': encoded(link) }),
    // The address may ask for Markdown, which would hide part of a command.
    ...(actions.length > 0 && { 'x-actions': encoded(JSON.stringify(actions)), 'x-markdown': 'no' }),
    ...authorizationOf(ntfy),
  };
  // ntfy knows no topic with a slash after it.
  return { service: 'ntfy', url: url.replace(/\/(?=\?|$)/, ''), headers, body };
}

function webhookRequest(
  url: string,
  { headers = {} }: PushSettings['webhook'],
  { session, host, name, label, waitingMs = 0 }: PushMessage,
  { title, body, question, whole }: Wording,
): PushRequest {
  // Chat services take `<!channel>` or `@here` in `text` for a mention. The other fields keep the words as they are.
  const text = `${title}\n${body}`
    .replace(/<(?=[!@#]|\w+:)/g, '‹')
    .replace(/@(?=(all|channel|everyone|here)\b)/gi, '＠');
  const own = Object.entries(headers).map(([key, value]) => [key.toLowerCase(), value]);
  return {
    service: 'webhook',
    url,
    headers: { 'content-type': 'application/json', ...Object.fromEntries(own) },
    body: JSON.stringify({
      text,
      session,
      host,
      name,
      title: whole?.title,
      project: whole?.project || undefined,
      label,
      question,
      waitingSeconds: Math.round(waitingMs / 1000),
    }),
  };
}
