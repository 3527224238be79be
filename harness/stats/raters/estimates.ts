import { type BootstrapOptions, bootstrap, type Statistic } from "../bootstrap.ts";
import type { Estimate } from "../estimate.ts";
import { countPatterns, type Pattern } from "../patterns.ts";
import { type Coefficient, FORMULAS } from "./coefficients.ts";
import { categoriesOf, isPairable, type Ratings } from "./ratings.ts";
import { addItem, emptyCells, readTally } from "./tally.ts";

export interface RaterAgreement extends Readonly<Record<Coefficient, Estimate>> {
  /** Items with two votes or more: those that the coefficients rest on. */
  readonly n: number;
}

export interface RaterOptions {
  /** Each row's cluster for the bootstrap. Default: every row is its own. */
  readonly groups?: readonly string[];
  /** How many categories were on offer, where that is more than were used. */
  readonly scale?: number;
  readonly bootstrap?: BootstrapOptions;
}

function noValue(reason: string): Estimate {
  return { value: null, low: null, high: null, reason };
}

function* groupCells(clusters: Iterable<Ratings>, categories: readonly string[]): Generator<Float64Array> {
  const position = new Map(categories.map((category, at) => [category, at]));
  const cells = emptyCells(position.size);
  for (const rows of clusters) {
    cells.fill(0);
    for (const row of rows) addItem(cells, row, position);
    yield cells;
  }
}

/** Where every row is its own group, equal rows are tallied once: a long table has few distinct ones. */
function rowPatterns(rows: Ratings, categories: readonly string[]): Pattern[] {
  const distinct = new Map<string, { row: Ratings[number]; count: number }>();
  for (const row of rows) {
    const key = JSON.stringify(row.length === 2 ? row : row.toSorted());
    const seen = distinct.get(key);
    if (seen) seen.count++;
    else distinct.set(key, { row, count: 1 });
  }
  const kinds = [...distinct].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, kind]) => kind);
  const cells = groupCells(
    kinds.map(({ row }) => [row]),
    categories,
  );
  return Array.from(cells, (one, at) => ({ cells: [...one], count: kinds[at]?.count ?? 0 }));
}

function clustersOf(ratings: Ratings, groups: readonly string[]): Iterable<Ratings> {
  const clusters = new Map<string | undefined, Ratings[number][]>();
  ratings.forEach((row, at) => {
    if (isPairable(row) && !clusters.get(groups[at])?.push(row)) clusters.set(groups[at], [row]);
  });
  return clusters.values();
}

/** The five coefficients with their intervals. */
export function raterAgreement(ratings: Ratings, options: RaterOptions = {}): RaterAgreement {
  const rows = ratings.filter(isPairable);
  if (rows.length === 0) {
    const none = noValue("no item has two votes");
    return { n: 0, raw: none, cohen: none, fleiss: none, alpha: none, ac1: none };
  }
  const categories = categoriesOf(rows);
  const scale = Math.max(options.scale ?? 0, categories.length);
  const statistic = (name: Coefficient): Statistic => ({
    of: (cells) => FORMULAS[name](readTally(cells), scale),
    reason: "every vote is in one category",
  });
  const estimates = bootstrap(
    options.groups
      ? countPatterns(groupCells(clustersOf(ratings, options.groups), categories))
      : rowPatterns(rows, categories),
    {
      raw: statistic("raw"),
      cohen: rows.every((row) => row.length === 2)
        ? statistic("cohen")
        : { of: () => Number.NaN, reason: "Cohen's kappa is for two raters" },
      fleiss: statistic("fleiss"),
      alpha: statistic("alpha"),
      ac1: statistic("ac1"),
    },
    options.bootstrap,
  );
  return { n: rows.length, ...estimates };
}
