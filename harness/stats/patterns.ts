/** `count` groups that each add the same `cells` to a table. */
export interface Pattern {
  readonly cells: readonly number[];
  readonly count: number;
}

const BASE = 64;
const MOST_PACKED_CELLS = 8;

/** A number where the cells fit in one, since a million string keys would cost more than the bootstrap. */
function keyOf(cells: ArrayLike<number>): number | string {
  let key = 0;
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at] ?? 0;
    if (at >= MOST_PACKED_CELLS || cell !== (cell & (BASE - 1))) return rounded(cells).join();
    key = key * BASE + cell;
  }
  return key;
}

/** Sums of weights differ in their last bits with the order of the rows. */
function rounded(cells: ArrayLike<number>): number[] {
  return Array.from(cells, (cell) => (Number.isInteger(cell) ? cell : Number(cell.toPrecision(12))));
}

function byCells(a: Pattern, b: Pattern): number {
  const at = a.cells.findIndex((cell, index) => cell !== b.cells[index]);
  return (a.cells[at] ?? 0) - (b.cells[at] ?? 0);
}

/**
 * Collapses groups, each a vector of the same length, to their distinct patterns. The order of the result does
 * not depend on the order of the groups. A vector may be reused once the next is asked for.
 */
export function countPatterns(groups: Iterable<ArrayLike<number>>): Pattern[] {
  const found = new Map<number | string, { cells: number[]; count: number }>();
  for (const cells of groups) {
    const key = keyOf(cells);
    const pattern = found.get(key);
    if (pattern) pattern.count++;
    else found.set(key, { cells: rounded(cells), count: 1 });
  }
  return [...found.values()].sort(byCells);
}

export function countGroups(patterns: readonly Pattern[]): number {
  return patterns.reduce((sum, pattern) => sum + pattern.count, 0);
}
