/**
 * A shortest sequence that still fails: no one item can be left out of it. `attempt` resolves with the items that it
 * took up to the failure, or with undefined when nothing failed.
 */
export async function shrink<Item>(failing: Item[], attempt: (items: Item[]) => Promise<Item[] | undefined>) {
  let best = failing;
  for (let size = Math.ceil(best.length / 2); size >= 1; ) {
    const before = best.length;
    for (let start = 0; start < best.length; ) {
      const shorter = await attempt(best.toSpliced(start, size));
      if (shorter) best = shorter;
      else start += size;
    }
    if (size > 1 || best.length === before) size = Math.floor(size / 2);
  }
  return best;
}
