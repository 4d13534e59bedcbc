// What each service is sent, as data.
import type { PushSettings } from '../config/types.ts';
import { type PushMessage, type Wording, wordMessage } from './message.ts';
import { isOpenTopic, type Service } from './open-topic.ts';

export interface PushRequest {
  service: Service;
  url: string;
  headers: Record<string, string>;
  body: string;
}

export function requestsFor(settings: PushSettings, message: PushMessage): PushRequest[] {
  const { ntfy, webhook, includeText } = settings;
  const wording = (service: Service) => wordMessage(message, includeText ?? !isOpenTopic(settings, service));
  return [
    ...(ntfy.url ? [ntfyRequest(ntfy.url, ntfy, wording('ntfy'))] : []),
    ...(webhook.url ? [webhookRequest(webhook.url, webhook, message, wording('webhook'))] : []),
  ];
}

function ntfyRequest(url: string, { token, priority }: PushSettings['ntfy'], { title, body }: Wording): PushRequest {
  const headers = {
    'content-type': 'text/plain; charset=utf-8',
    // A header cannot hold UTF-8, so ntfy reads RFC 2047's encoded words.
    title: `=?UTF-8?B?${Buffer.from(title).toString('base64')}?=`,
    ...(priority && { priority: String(priority) }),
    ...(token && { authorization: `Bearer ${token}` }),
  };
  // ntfy knows no topic with a slash after it.
  return { service: 'ntfy', url: url.replace(/\/(?=\?|$)/, ''), headers, body };
}

function webhookRequest(
  url: string,
  { headers = {} }: PushSettings['webhook'],
  { session, name, label, waitingMs }: PushMessage,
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
      name,
      title: whole?.title,
      project: whole?.project || undefined,
      label,
      question,
      waitingSeconds: Math.round(waitingMs / 1000),
    }),
  };
}
