// Shared by the tables' `Counted` words.

/** A count with its noun: "2 files". `small` spells the first counts out, from one up. */
export function several(count: number, [one, other]: [string, string], small: string[] = []): string {
  return `${spelt(count, small)} ${count === 1 ? one : other}`;
}

export const spelt = (count: number, small: string[]) => small[count - 1] ?? String(count);

const isFew = (count: number) => [2, 3, 4].includes(count % 10) && ![12, 13, 14].includes(count % 100);

/** The form that follows a count in Russian and Ukrainian, where 21 takes that of 1. */
export function eastSlavic(count: number, [one, few, many]: [string, string, string]): string {
  return count % 10 === 1 && count % 100 !== 11 ? one : isFew(count) ? few : many;
}

export function polish(count: number, [one, few, many]: [string, string, string]): string {
  return count === 1 ? one : isFew(count) ? few : many;
}
