// These functions run inside osascript, as those of ../scripts.ts do.

declare const ObjC: {
  import(framework: string): void;
  bindFunction(name: string, signature: [returns: string, takes: string[]]): void;
};
declare const $: {
  (entries: Record<string, boolean>): object;
  AXIsProcessTrusted(): boolean;
  AXIsProcessTrustedWithOptions(options: object): boolean;
  responsibility_get_pid_responsible_for_pid(pid: number): number;
  getpid(): number;
};
declare const Application: {
  (name: 'System Events'): { processes: { length: number } };
  (bundle: string): { running(): boolean; windows: { id(): unknown[] } };
  currentApplication(): {
    includeStandardAdditions: boolean;
    /** A device with no volume control, such as a monitor, has neither value. */
    getVolumeSettings(): { outputVolume: number | null; outputMuted: boolean | null };
  };
};

/** The process whose permissions macOS applies to this one. The call is private. */
export function responsiblePid(_input: object) {
  ObjC.bindFunction('getpid', ['int', []]);
  ObjC.bindFunction('responsibility_get_pid_responsible_for_pid', ['int', ['int']]);
  return Number($.responsibility_get_pid_responsible_for_pid($.getpid()));
}

/** Blocks while macOS asks about Automation, and fails with -1743 when that is refused. */
export function countProcesses(_input: object) {
  return Application('System Events').processes.length;
}

/**
 * Blocks and fails as `countProcesses` does. Null for an application that is not running, since asking it would launch
 * it.
 */
export function countWindows({ bundle }: { bundle: string }) {
  let app: ReturnType<typeof Application>;
  try {
    app = Application(bundle);
    if (!app.running()) return null;
  } catch {
    return null; // It is not installed.
  }
  return app.windows.id().length;
}

/** With `prompt`, macOS lists the application in System Settings and offers to open them. It does not block. */
export function isTrusted({ prompt }: { prompt: boolean }) {
  ObjC.import('ApplicationServices');
  return Boolean(
    prompt ? $.AXIsProcessTrustedWithOptions($({ AXTrustedCheckOptionPrompt: true })) : $.AXIsProcessTrusted(),
  );
}

export function readVolume(_input: object) {
  const app = Application.currentApplication();
  app.includeStandardAdditions = true;
  const { outputVolume, outputMuted } = app.getVolumeSettings();
  return { volume: outputVolume ?? null, muted: outputMuted === true };
}
