// The part of Cocoa that the helper uses, as JavaScript for Automation presents it. A selector loses its colons, and one
// with no argument is sent by reading it, so `void panel.close` closes the panel.

/** A 64-bit integer, which the bridge may hand over as a string. */
type Long = number | string;

/** Nil is an object too, and truthy. */
export interface Id {
  isNil(): boolean;
}
interface NSString extends Id {
  readonly js: string | undefined;
  dataUsingEncoding(encoding: number): NSData;
}
interface NSData extends Id {
  readonly length: Long;
}
interface Pointer {
  readonly pointer: never;
}
interface NSMutableData extends NSData {
  readonly mutableBytes: Pointer;
  base64EncodedStringWithOptions(options: number): NSString;
}
interface NSURL extends Id {
  readonly absoluteString: NSString;
}
export interface NSError extends Id {
  readonly code: Long;
  readonly localizedDescription: NSString;
}
export interface NSRect {
  origin: { x: number; y: number };
  size: { width: number; height: number };
}
export interface NSTimer extends Id {
  readonly userInfo: NSString;
  readonly invalidate: undefined;
}
export interface NSEvent extends Id {
  readonly type: Long;
  readonly subtype: number;
  readonly data1: Long;
  readonly modifierFlags: Long;
  readonly timestamp: number;
}
interface NSScreen extends Id {
  readonly frame: NSRect;
  readonly visibleFrame: NSRect;
}
export interface NSWindow extends Id {
  readonly frame: NSRect;
  readonly screen: NSScreen;
}
export interface NSPanel extends NSWindow {
  readonly contentView: { readonly bounds: NSRect; addSubview(view: Id): void };
  readonly orderFrontRegardless: undefined;
  readonly close: undefined;
  setBackgroundColor(colour: Id): void;
  setCollectionBehavior(behaviour: number): void;
  setDelegate(delegate: Id): void;
  setFrameDisplay(frame: NSRect, display: boolean): void;
  setHasShadow(on: boolean): void;
  setHidesOnDeactivate(on: boolean): void;
  setIgnoresMouseEvents(on: boolean): void;
  setLevel(level: number): void;
  setMovable(on: boolean): void;
  setReleasedWhenClosed(on: boolean): void;
  setTitle(title: NSString): void;
  setTitleVisibility(visibility: number): void;
  setTitlebarAppearsTransparent(on: boolean): void;
}
export interface NSMenu extends Id {
  addItem(item: Id): void;
}
export interface NSMenuItem extends Id {
  readonly representedObject: NSString;
  setRepresentedObject(object: Id): void;
  setState(state: number): void;
  setSubmenu(menu: NSMenu): void;
  setTarget(target: Id): void;
}
interface NSStatusItem extends Id {
  readonly button: {
    readonly window: NSWindow;
    sendActionOn(mask: number): Long;
    setAccessibilityLabel(label: NSString): void;
    setAction(selector: string): void;
    setAppearsDisabled(on: boolean): void;
    setImage(image: Id): void;
    setImagePosition(position: number): void;
    setTarget(target: Id): void;
    setTitle(title: NSString): void;
    setToolTip(text: NSString): void;
  };
  popUpStatusItemMenu(menu: NSMenu): void;
}
export interface WKWebView extends Id {
  readonly URL: NSURL;
  readonly removeFromSuperview: undefined;
  loadHTMLStringBaseURL(html: NSString, base: Id): Id;
  loadRequest(request: Id): Id;
  performSelectorWithObjectAfterDelay(selector: string, object: Id, seconds: number): void;
  respondsToSelector(selector: string): boolean;
  setAutoresizingMask(mask: number): void;
  setHidden(on: boolean): void;
  setNavigationDelegate(delegate: Id): void;
}
interface NSFileHandle extends Id {
  readonly availableData: NSData;
  readonly waitForDataInBackgroundAndNotify: undefined;
  writeData(data: NSData): void;
}

export interface Cocoa {
  /** With no argument, nil. JavaScript's null may arrive as NSNull. */
  (): Id;
  (text: string): NSString;
  exit(status: number): never;
  NSMakeRect(x: number, y: number, width: number, height: number): NSRect;
  CGSessionCopyCurrentDictionary(): Pointer;
  CGEventSourceCounterForEventType(state: number, type: number): number;
  CGEventSourceSecondsSinceLastEventType(state: number, type: number): number;
  GetApplicationEventTarget(): Pointer;
  RegisterEventHotKey(code: number, mods: number, id: number, target: Pointer, options: number, out: Pointer): number;
  UnregisterEventHotKey(reference: number): number;
  NSFileHandleDataAvailableNotification: NSString;
  NSRunLoopCommonModes: NSString;
  NSApplication: {
    sharedApplication: {
      readonly currentEvent: NSEvent;
      readonly run: undefined;
      setActivationPolicy(policy: number): boolean;
      setMainMenu(menu: NSMenu): void;
    };
  };
  NSColor: { colorWithSRGBRedGreenBlueAlpha(red: number, green: number, blue: number, alpha: number): Id };
  NSEvent: {
    readonly mouseLocation: NSRect['origin'];
    addGlobalMonitorForEventsMatchingMaskHandler(mask: number, handler: (event: NSEvent) => void): Id;
    addLocalMonitorForEventsMatchingMaskHandler(mask: number, handler: (event: NSEvent) => NSEvent): Id;
    removeMonitor(monitor: Id): void;
  };
  NSFileHandle: Record<`fileHandleWithStandard${'Input' | 'Output' | 'Error'}`, NSFileHandle>;
  NSImage: { imageWithSystemSymbolNameAccessibilityDescription(name: NSString, description: NSString): Id };
  NSMenu: { alloc: { initWithTitle(title: NSString): NSMenu } };
  NSMenuItem: {
    readonly separatorItem: Id;
    alloc: {
      init: NSMenuItem;
      initWithTitleActionKeyEquivalent(title: NSString, action: string, key: NSString): NSMenuItem;
    };
  };
  NSMutableData: { dataWithLength(length: number): NSMutableData };
  NSNotificationCenter: {
    defaultCenter: { addObserverSelectorNameObject(observer: Id, selector: string, name: NSString, from: Id): void };
  };
  NSPanel: {
    alloc: {
      initWithContentRectStyleMaskBackingDefer(frame: NSRect, style: number, backing: number, defer: boolean): NSPanel;
    };
  };
  NSProcessInfo: {
    processInfo: { readonly systemUptime: number; beginActivityWithOptionsReason(options: number, why: NSString): Id };
  };
  NSRunLoop: { currentRunLoop: { addTimerForMode(timer: NSTimer, mode: NSString): void } };
  NSScreen: { readonly mainScreen: NSScreen; readonly screens: { readonly firstObject: NSScreen } };
  NSStatusBar: { systemStatusBar: { statusItemWithLength(length: number): NSStatusItem } };
  NSString: { alloc: { initWithDataEncoding(data: NSData, encoding: number): NSString } };
  NSTimer: {
    timerWithTimeIntervalTargetSelectorUserInfoRepeats(
      seconds: number,
      target: Id,
      selector: string,
      userInfo: Id,
      repeats: boolean,
    ): NSTimer;
  };
  NSURL: { URLWithString(text: NSString): NSURL };
  NSURLRequest: { requestWithURL(url: NSURL): Id };
  NSWorkspace: {
    sharedWorkspace: { frontmostApplication: Id & { bundleIdentifier: NSString; processIdentifier: number } };
  };
  WKWebViewConfiguration: { alloc: { init: Id & { setWebsiteDataStore(store: Id): void } } };
  WKWebsiteDataStore: { readonly nonPersistentDataStore: Id };
  /** Our own classes, once they are registered. */
  NudgeWebView: { alloc: { initWithFrameConfiguration(frame: NSRect, configuration: Id): WKWebView } };
  [listener: `Nudge${string}Listener`]: { alloc: { init: Id } };
}

type Signature = [returns: string, takes: string[]];

export interface Bridge {
  import(framework: string): void;
  bindFunction(name: string, signature: Signature): void;
  castRefToObject(reference: Pointer): Id;
  deepUnwrap(object: Id): unknown;
  registerSubclass(definition: {
    name: string;
    superclass: string;
    methods: Record<string, { types: Signature; implementation: (...objects: never[]) => unknown }>;
  }): void;
}
