// Which machine a process is on. A machine is one set of pids: a host, or a container with pids of its own.
import { readFileSync, readlinkSync, statSync } from 'node:fs';

/** Linux gives its first pid namespace this number at every boot. */
const HOST_PIDS = 'pid:[4026531836]';

let own: string | undefined;
let visited: string | undefined;

/** The machine whose pids this process sees. A host keeps its id across a reboot, and a container may not. */
export function thisMachine(): string {
  own ??= process.platform === 'linux' ? linuxMachine() : macMachine();
  return own;
}

export const isContainer = (machine: string) => machine.startsWith('container-');

/** Makes this process act for the machine that runs it. A command in an agent's sandbox has pids of its own. */
export function visit(machine: string): void {
  visited = machine;
}

export const visitedMachine = () => visited;

/** True when the pids on record are not the ones that this process sees. */
export const isVisitor = () => visited !== undefined && visited !== thisMachine();

/** A host's name can follow its network, so it counts only where there is no machine id. Images often share one. */
function linuxMachine(): string {
  const read = (file: string) => orBlank(() => readFileSync(file, 'utf8').trim());
  const name = () => read('/proc/sys/kernel/hostname');
  const [pids, id] = [orBlank(() => readlinkSync('/proc/self/ns/pid')), read('/etc/machine-id')];
  return !pids || pids === HOST_PIDS ? `host-${digest(id || name())}` : `container-${digest(id + name() + pids)}`;
}

/** macOS gives its own id only to a program, which a hook cannot afford. This folder is made with the system's disk. */
function macMachine(): string {
  return `host-${digest(orBlank(() => String(statSync('/private/var/db').birthtimeMs)))}`;
}

function orBlank(read: () => string): string {
  try {
    return read();
  } catch {
    return '';
  }
}

/** FNV-1a, because loading `node:crypto` would slow every hook. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16);
}
