import { countVotes, type Rating } from "./ratings.ts";

/** Every coefficient is a function of these sums over items, which is what lets the bootstrap resample them. */
export interface Tally {
  readonly items: number;
  readonly votes: number;
  /** Sum of each item's share of rater pairs that agree. */
  readonly agreement: number;
  /** The diagonal of Krippendorff's coincidence matrix. */
  readonly coincidences: number;
  /** For each category: its votes, the sum of its share of each item's votes, and the first rater's votes. */
  readonly counts: Float64Array;
  readonly shares: Float64Array;
  readonly firstCounts: Float64Array;
}

const SCALARS = 4;

export function emptyCells(categories: number): Float64Array {
  return new Float64Array(SCALARS + 3 * categories);
}

export function readTally(cells: Float64Array): Tally {
  const size = (cells.length - SCALARS) / 3;
  const part = (at: number): Float64Array => cells.subarray(SCALARS + at * size, SCALARS + (at + 1) * size);
  return {
    items: cells[0] ?? 0,
    votes: cells[1] ?? 0,
    agreement: cells[2] ?? 0,
    coincidences: cells[3] ?? 0,
    counts: part(0),
    shares: part(1),
    firstCounts: part(2),
  };
}

/** Adds one item that has two votes or more. `position` numbers the categories. */
export function addItem(
  cells: Float64Array,
  row: readonly Rating[],
  position: ReadonlyMap<string, number>,
): void {
  const add = (at: number, amount: number): void => {
    cells[at] = (cells[at] ?? 0) + amount;
  };
  const cellOf = (rating: Rating | undefined): number => SCALARS + (position.get(String(rating)) ?? 0);
  const counts = new Map<number, number>();
  for (const rating of row) {
    if (rating !== null) counts.set(cellOf(rating), (counts.get(cellOf(rating)) ?? 0) + 1);
  }
  const votes = countVotes(row);
  let agreeing = 0;
  for (const [cell, count] of counts) {
    agreeing += count * (count - 1);
    add(cell, count);
    add(cell + position.size, count / votes);
  }
  add(0, 1);
  add(1, votes);
  add(2, agreeing / (votes * (votes - 1)));
  add(3, agreeing / (votes - 1));
  // Only Cohen's kappa asks who voted; with more raters that would just multiply the patterns.
  if (row.length === 2) add(cellOf(row[0]) + 2 * position.size, 1);
}
