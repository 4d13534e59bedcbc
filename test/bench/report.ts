export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

const rows = [];

/** Prints one figure as a ratio, and fails the run if it is over its limit. */
export function report(what, ratio, limit, detail) {
  const isOver = !(ratio <= limit);
  if (isOver) process.exitCode = 1;
  rows.push(`| ${what} | ${ratio.toFixed(2)} | ${limit} | ${detail} |`);
  console.log(`${isOver ? 'OVER' : 'ok  '}  ${what.padEnd(52)} ${ratio.toFixed(2)}× (limit ${limit}×)  ${detail}`);
}

/** Reports the slowest of some delays as a share of its budget. */
export function reportDelays(what, delaysMs, budgetMs) {
  const worst = Math.max(...delaysMs);
  const detail = `median ${median(delaysMs).toFixed(0)} ms, worst ${worst.toFixed(0)} ms of ${delaysMs.length}`;
  report(`${what}, of ${budgetMs} ms`, worst / budgetMs, 1, detail);
}

/** The figures since the last table, as docs/testing.md has them. */
export function printTable() {
  if (rows.length > 0)
    console.log(['', '| What | Ratio | Limit | Measured |', '|---|---|---|---|', ...rows.splice(0), ''].join('\n'));
}
