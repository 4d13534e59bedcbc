// A client's world, made of its terminals and the steps that can be taken in one of them.
import type { Seen, World } from './types.ts';

/** Each table has steps by name. A step names the states of a terminal `at` which it can be taken, and may add `when`. */
export function worldOf(terminals, tables: object[], shownBy: (terminal) => Seen[]): World {
  const plans = tables.flatMap((table) => Object.entries(table));
  // Each look at a screen starts tmux, so one look serves the choice of a step.
  let states: Map<unknown, string> | undefined;
  const fitting = ({ at, when = () => true }) => {
    states ??= new Map(terminals.map((terminal) => [terminal, terminal.state()]));
    return terminals.filter((terminal) => at.includes(states.get(terminal)) && when(terminal, states));
  };
  const stepOf = (plan) => ({
    weight: plan.weight,
    fits: () => fitting(plan).length > 0,
    take: (dice) => plan.take(dice.pick(fitting(plan)), dice),
  });
  const open = () => terminals.filter((terminal) => terminal.isOpen());
  return {
    steps: Object.fromEntries(plans.map(([name, plan]) => [name, stepOf(plan)])),
    shown() {
      states = undefined;
      return open().flatMap(shownBy);
    },
    screens: () =>
      open()
        .map((terminal) => terminal.screen().replace(/\n\s*\n/g, '\n'))
        .join('\n=====\n'),
  };
}
