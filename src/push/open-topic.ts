import type { PushSettings } from '../config/types.ts';

export type Service = 'ntfy' | 'webhook';

/** The person's word on sending questions, commands and whole titles to this service. A no at either level holds. */
export function textSetting({ ntfy, includeText }: PushSettings, service: Service): boolean | undefined {
  return service === 'ntfy' && includeText !== false ? (ntfy.includeText ?? includeText) : includeText;
}

export const getsText = (settings: PushSettings, service: Service) =>
  textSetting(settings, service) ?? !isOpenTopic(settings, service);

/** An ntfy topic that we reach with no login. Anyone who learns its name can read it. */
export function isOpenTopic({ ntfy, webhook }: PushSettings, service: Service): boolean {
  if (service === 'ntfy') return !ntfy.token && !hasLogin(ntfy.url);
  const isAuthorized = Object.keys(webhook.headers ?? {}).some((name) => name.toLowerCase() === 'authorization');
  return parse(webhook.url)?.hostname === 'ntfy.sh' && !isAuthorized && !hasLogin(webhook.url);
}

/** ntfy also takes the Authorization header as the parameter `auth`. */
function hasLogin(url: string | undefined): boolean {
  const address = parse(url);
  return Boolean(address?.password || address?.searchParams.get('auth'));
}

function parse(url = ''): URL | undefined {
  return URL.canParse(url) ? new URL(url) : undefined;
}
