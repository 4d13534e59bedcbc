// A web view that keeps nothing and stays at one origin.
import { load } from './libraries.ts';

export function createWebView(url: string, on: { loaded(): void; failed(detail: string): void }): Gi.WebView {
  const WebKit = load('WebKit2');
  const origin = url.replace(/^(\w+:\/\/[^/?#]*).*$/s, '$1');
  const context = WebKit.WebContext.new_ephemeral();
  // A proxy would be sent the secret.
  context.get_website_data_manager().set_network_proxy_settings(WebKit.NetworkProxyMode.NO_PROXY, null);
  const view = new WebKit.WebView({
    web_context: context,
    default_content_security_policy: `default-src ${origin} ${origin.replace(/^http/, 'ws')} data: 'unsafe-inline'`,
    settings: new WebKit.Settings({ hardware_acceleration_policy: WebKit.HardwareAccelerationPolicy.NEVER }),
  });

  function allows(decision: Gi.PolicyDecision, type: number): boolean {
    if (type === WebKit.PolicyDecisionType.NAVIGATION_ACTION) {
      return decision.get_navigation_action().get_request().get_uri().startsWith(`${origin}/`);
    }
    if (type !== WebKit.PolicyDecisionType.RESPONSE) return false;
    const status = decision.get_response().get_status_code();
    if (status >= 400) on.failed(`The page answered with status ${status}.`);
    return decision.is_mime_type_supported();
  }
  view.connect('decide-policy', (_, decision: Gi.PolicyDecision, type: number) => {
    if (allows(decision, type)) decision.use();
    else decision.ignore();
    return true;
  });
  view.connect('context-menu', () => true);
  view.connect('load-changed', (_, event: number) => event === WebKit.LoadEvent.FINISHED && on.loaded());
  view.connect('load-failed', (_, _event: number, uri: string, error: { message: string }) => {
    on.failed(`The page did not load: ${error.message.replaceAll(uri, origin)}`);
    return true;
  });
  view.connect('web-process-terminated', () => on.failed("The page's process died."));
  view.load_uri(url);
  return view;
}
