import { whoWasRight } from "../score/agreement.ts";
import { confusionCell, isFired, isJudged } from "../score/outcomes.ts";
import { NONE, type Sample, tabulate } from "../score/sample.ts";
import { type BootstrapOptions, bootstrap, type Statistic } from "../stats/bootstrap.ts";
import { FN, FP, METRICS, type Metric, measure, TN, TP } from "../stats/confusion.ts";
import type { Estimate } from "../stats/estimate.ts";

const COMPARED = ["f1", "precision", "recall", "kappa"] as const;
type Compared = (typeof COMPARED)[number];

/** A metric on each side, and the estimate of B less A. */
export interface Difference extends Estimate {
  readonly a: number | null;
  readonly b: number | null;
}

export interface Paired extends Readonly<Record<Compared, Difference>> {
  /** Labelled items that both sides judged. */
  readonly n: number;
  /** Items that only B gets right, and that only A does. */
  readonly fixed: number;
  readonly broken: number;
  readonly mcnemarP: number;
}

// An item lies in one of eight cells: A's confusion cell, plus `FLIPPED` where B's verdict differs.
const FLIPPED = 4;

function tableOfA(cells: ArrayLike<number>): number[] {
  return [TP, FP, FN, TN].map((cell) => (cells[cell] ?? 0) + (cells[cell + FLIPPED] ?? 0));
}

/** A flip turns a catch into a miss and a false block into a right pass, and the other way round. */
function tableOfB(cells: ArrayLike<number>): number[] {
  const sum = (kept: number, flipped: number): number => (cells[kept] ?? 0) + (cells[flipped + FLIPPED] ?? 0);
  return [sum(TP, FN), sum(FP, TN), sum(FN, TP), sum(TN, FP)];
}

function difference({ formula, reason }: Metric): Statistic {
  const of = ([tp = 0, fp = 0, fn = 0, tn = 0]: readonly number[]): number => formula(tp, fp, fn, tn);
  return { of: (cells) => of(tableOfB(cells)) - of(tableOfA(cells)), reason: `on one side, ${reason}` };
}

/** Two columns of outcomes on the same items. Each resample serves both, so shared noise cancels. */
export function comparePaired(
  sample: Sample,
  a: Uint8Array,
  b: Uint8Array,
  labels: Int8Array,
  options: BootstrapOptions,
): Paired {
  const { counts, totals, patterns } = tabulate(sample, 2 * FLIPPED, (item) => {
    const cell = isJudged(b[item]) ? confusionCell(a[item], labels[item]) : NONE;
    return cell === NONE || isFired(a[item]) === isFired(b[item]) ? cell : cell + FLIPPED;
  });
  const each = <T>(make: (name: Compared) => T): Record<Compared, T> =>
    Object.fromEntries(COMPARED.map((name) => [name, make(name)])) as Record<Compared, T>;
  const estimates = bootstrap(
    patterns,
    each((name) => difference(METRICS[name])),
    options,
  );
  const right = whoWasRight(a, b, labels);
  return {
    n: counts.reduce((sum, count) => sum + count, 0),
    ...each((name) => ({
      a: measure(name, tableOfA(totals)),
      b: measure(name, tableOfB(totals)),
      ...estimates[name],
    })),
    fixed: right.b,
    broken: right.a,
    mcnemarP: right.mcnemarP,
  };
}
