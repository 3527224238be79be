import { categoriesOf, isPairable, type Ratings } from "./ratings.ts";
import { addItem, emptyCells, readTally, type Tally } from "./tally.ts";

function sumOfSquares(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value * value, 0);
}

function beyondChance({ agreement, items }: Tally, chance: number): number {
  return (agreement / items - chance) / (1 - chance);
}

function sameCategoryByChance({ shares, items }: Tally): number {
  return sumOfSquares(shares) / items ** 2;
}

/** Categories are nominal. Each formula gives NaN where it has no value. `scale` is the number of categories. */
export const FORMULAS = {
  raw: ({ agreement, items }: Tally): number => agreement / items,
  cohen: (tally: Tally): number => {
    const { firstCounts, counts, items } = tally;
    const matches = firstCounts.reduce((sum, first, at) => sum + first * ((counts[at] ?? 0) - first), 0);
    return beyondChance(tally, matches / items ** 2);
  },
  fleiss: (tally: Tally): number => beyondChance(tally, sameCategoryByChance(tally)),
  alpha: ({ votes, coincidences, counts }: Tally): number =>
    1 - ((votes - 1) * (votes - coincidences)) / (votes ** 2 - sumOfSquares(counts)),
  ac1: (tally: Tally, scale: number): number =>
    beyondChance(tally, (1 - sameCategoryByChance(tally)) / (scale - 1)),
} as const;

export type Coefficient = keyof typeof FORMULAS;

function pointValue(name: Coefficient, ratings: Ratings, scale = 0): number | null {
  const rows = ratings.filter(isPairable);
  const position = new Map(categoriesOf(rows).map((category, at) => [category, at]));
  const cells = emptyCells(position.size);
  for (const row of rows) addItem(cells, row, position);
  const value = FORMULAS[name](readTally(cells), Math.max(scale, position.size));
  return Number.isFinite(value) ? value : null;
}

/** The share of rater pairs that agree on an item, averaged over items. */
export function rawAgreement(ratings: Ratings): number | null {
  return pointValue("raw", ratings);
}

/** Chance is taken from each rater's own rates. `null` unless there are exactly two raters. */
export function cohenKappa(ratings: Ratings): number | null {
  return ratings.every((row) => row.length === 2) ? pointValue("cohen", ratings) : null;
}

/** Chance is taken from the raters' pooled rates. Items count alike, however many votes each has. */
export function fleissKappa(ratings: Ratings): number | null {
  return pointValue("fleiss", ratings);
}

/** For nominal data. Votes count alike, so an item with more votes weighs more. */
export function krippendorffAlpha(ratings: Ratings): number | null {
  return pointValue("alpha", ratings);
}

/** Stays high where one category is rare. Give `scale` if some categories were on offer and never used. */
export function gwetAc1(ratings: Ratings, scale?: number): number | null {
  return pointValue("ac1", ratings, scale);
}
