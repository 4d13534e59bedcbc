// Machines that share a state folder each keep what holds a pid in a folder of their own. The first to come has the
// state folder itself, so a machine that is alone has nothing more.
import { existsSync } from 'node:fs';
import { listFolder, readLink, takeLink } from './files.ts';
import { thisMachine, visitedMachine } from './machine.ts';

/** A link that names the machine that came first. */
export const firstMachineFile = (state: string) => `${state}/machine`;

const laterFolder = (state: string, machine: string) => `${state}/machines/${machine}`;

/** The machine that this process acts for, and its folder. */
export function findMachineFolder(state: string): { machine: string; local: string } {
  const machine = visitedMachine() ?? thisMachine();
  const [first, later] = [readLink(firstMachineFile(state)), laterFolder(state, machine)];
  if (first === machine) return { machine, local: state };
  if (first || existsSync(later)) return { machine, local: later };
  const mayTake = visitedMachine() === undefined && existsSync(state);
  const holder = (mayTake && takeLink(firstMachineFile(state), machine)) || machine;
  return { machine, local: holder === machine ? state : later };
}

/** The first machine comes first. */
export function listMachineFolders(state: string): { machine: string; local: string }[] {
  const first = readLink(firstMachineFile(state));
  const later = listFolder(`${state}/machines`).map((machine) => ({ machine, local: laterFolder(state, machine) }));
  return first ? [{ machine: first, local: state }, ...later] : later;
}
