import { cocoa, listener, objc } from './bridge.ts';
import type { Id, NSError, NSPanel, WKWebView } from './cocoa.ts';

const FOLLOW_WIDTH_AND_HEIGHT = 2 | 16;
/** NSURLErrorCancelled: a reload overtook the load. */
const CANCELLED = -999;

/** This engine has no `URL`. */
const originOf = (url: string) => /^[^/]+\/\/[^/?#]*/.exec(url)?.[0];

export interface WebViews {
  open(url: string, panel: NSPanel): void;
  close(): void;
}

/** One web view at a time. WebKit is loaded with the first. */
export function createWebViews(onFailure: (detail: string) => void): WebViews {
  let current: { view: WKWebView; origin: string | undefined } | undefined;
  let loaded = false;

  function failed(_view: Id, _navigation: Id, error: NSError) {
    if (Number(error.code) !== CANCELLED) onFailure(`${error.localizedDescription.js} (${error.code})`);
  }
  // A policy delegate would have to call a block, which the bridge is not documented to do. So a navigation is ended
  // as it starts, and the page's content security policy covers all else that it could load.
  function checkOrigin({ URL: url }: WKWebView) {
    if (url.isNil() || originOf(url.absoluteString.js ?? '') === current?.origin) return;
    onFailure('The page tried to leave its own address.');
  }
  const delegate = listener('Navigation', {
    'webView:didStartProvisionalNavigation:': checkOrigin,
    'webView:didReceiveServerRedirectForProvisionalNavigation:': checkOrigin,
    'webView:didCommitNavigation:': checkOrigin,
    'webView:didFinishNavigation:': (view: WKWebView) => view.setHidden(false),
    'webView:didFailProvisionalNavigation:withError:': failed,
    'webView:didFailNavigation:withError:': failed,
    'webViewWebContentProcessDidTerminate:': () => onFailure("The page's process ended."),
  });

  function loadWebKit() {
    objc.import('WebKit');
    objc.registerSubclass({
      name: 'NudgeWebView',
      superclass: 'WKWebView',
      // Otherwise the first click would only give the popover the keyboard.
      methods: { 'acceptsFirstMouse:': { types: ['bool', ['id']], implementation: () => true } },
    });
    loaded = true;
  }

  return {
    open(url, { contentView }) {
      if (!loaded) loadWebKit();
      const address = cocoa.NSURL.URLWithString(cocoa(url));
      if (address.isNil()) throw new Error("The page's address is not valid.");
      const configuration = cocoa.WKWebViewConfiguration.alloc.init;
      configuration.setWebsiteDataStore(cocoa.WKWebsiteDataStore.nonPersistentDataStore);
      const view = cocoa.NudgeWebView.alloc.initWithFrameConfiguration(contentView.bounds, configuration);
      current = { view, origin: originOf(url) };
      view.setAutoresizingMask(FOLLOW_WIDTH_AND_HEIGHT);
      // It is white until the page has loaded, in dark mode too.
      view.setHidden(true);
      view.setNavigationDelegate(delegate);
      contentView.addSubview(view);
      view.loadRequest(cocoa.NSURLRequest.requestWithURL(address));
    },
    close() {
      if (!current) return;
      const { view } = current;
      current = undefined;
      view.setNavigationDelegate(cocoa());
      void view.removeFromSuperview;
      // The bridge releases the view at some later garbage collection. The empty page ends the connection now, and
      // WebKit's private `_close` ends the process.
      view.loadHTMLStringBaseURL(cocoa(''), cocoa());
      if (view.respondsToSelector('_close')) view.performSelectorWithObjectAfterDelay('_close', cocoa(), 0);
    },
  };
}
