/** A category, or `null` where the rater gave none. */
export type Rating = string | number | null;

/** One row for each item and one column for each rater. */
export type Ratings = readonly (readonly Rating[])[];

export function countVotes(row: readonly Rating[]): number {
  return row.reduce<number>((votes, rating) => votes + Number(rating !== null), 0);
}

/** A lone vote says nothing of agreement, so every coefficient leaves its item out. */
export function isPairable(row: readonly Rating[]): boolean {
  return countVotes(row) >= 2;
}

/** Sorted, so that nothing depends on the order of the rows. */
export function categoriesOf(ratings: Ratings): string[] {
  const seen = new Set<string>();
  for (const row of ratings) for (const rating of row) if (rating !== null) seen.add(String(rating));
  return [...seen].sort();
}
