import type { ItemFacts } from "../../datasets/item.ts";
import { countPatterns, type Pattern } from "../stats/patterns.ts";

/** In a label column: the item has no label. From a classifier: the item is left out. */
export const NONE = -1;

/** Items in columns, which every score of a run shares. */
export interface Sample {
  readonly size: number;
  /** Each item's group, numbered from 0. Missing where every item is its own. */
  readonly groupOf?: Int32Array;
  readonly groups: number;
  readonly weights?: Float64Array;
  /** By name: 1, 0 or `NONE` for each item. Only names that some item has a label for. */
  readonly labels: ReadonlyMap<string, Int8Array>;
}

function labelColumns(items: readonly ItemFacts[]): Map<string, Int8Array> {
  const columns = new Map<string, Int8Array>();
  items.forEach(({ labels }, at) => {
    for (const name in labels) {
      const label = labels[name];
      if (label !== 0 && label !== 1) continue;
      let column = columns.get(name);
      if (!column) {
        column = new Int8Array(items.length).fill(NONE);
        columns.set(name, column);
      }
      column[at] = label;
    }
  });
  return new Map([...columns].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function numberGroups(items: readonly ItemFacts[]): Pick<Sample, "groupOf" | "groups"> {
  if (items.every(({ id, group }) => id === group)) return { groups: items.length };
  const numbers = new Map<string, number>();
  const groupOf = new Int32Array(items.length);
  items.forEach(({ group }, at) => {
    const number = numbers.get(group) ?? numbers.size;
    if (number === numbers.size) numbers.set(group, number);
    groupOf[at] = number;
  });
  return { groupOf, groups: numbers.size };
}

export function sampleOf(items: readonly ItemFacts[]): Sample {
  const unequal = items.some(({ weight = 1 }) => weight !== 1);
  return {
    size: items.length,
    ...numberGroups(items),
    weights: unequal ? Float64Array.from(items, ({ weight = 1 }) => weight) : undefined,
    labels: labelColumns(items),
  };
}

export interface Table {
  /** Items in each cell. */
  readonly counts: number[];
  /** The same, weighted. */
  readonly totals: number[];
  readonly patterns: Pattern[];
}

function* filledGroups(sums: Float64Array, width: number): Generator<Float64Array> {
  const cells = new Float64Array(width);
  for (let start = 0; start < sums.length; start += width) {
    let filled = 0;
    for (let cell = 0; cell < width; cell++) {
      const sum = sums[start + cell] ?? 0;
      cells[cell] = sum;
      filled += sum;
    }
    if (filled > 0) yield cells;
  }
}

/** Sorts items into `width` cells, and counts the patterns that their groups make. */
export function tabulate(sample: Sample, width: number, classify: (item: number) => number): Table {
  const { size, groupOf, weights } = sample;
  const counts = Array<number>(width).fill(0);
  const sums = groupOf || weights ? new Float64Array(sample.groups * width) : undefined;
  for (let item = 0; item < size; item++) {
    const cell = classify(item);
    if (cell === NONE) continue;
    counts[cell] = (counts[cell] ?? 0) + 1;
    if (!sums) continue;
    const at = (groupOf?.[item] ?? item) * width + cell;
    sums[at] = (sums[at] ?? 0) + (weights?.[item] ?? 1);
  }
  // Lone items have one pattern for each cell; reversed, they stand in `countPatterns`' order.
  const patterns = sums
    ? countPatterns(filledGroups(sums, width))
    : counts
        .map((count, cell) => ({ cells: counts.map((_, at) => Number(at === cell)), count }))
        .filter(({ count }) => count > 0)
        .reverse();
  const totals = counts.map((_, cell) =>
    patterns.reduce((sum, { cells, count }) => sum + count * (cells[cell] ?? 0), 0),
  );
  return { counts, totals, patterns };
}
