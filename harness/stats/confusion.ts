import type { Statistic } from "./bootstrap.ts";

/** Where each count stands in a table of four cells. */
export const TP = 0;
export const FP = 1;
export const FN = 2;
export const TN = 3;

export function cellOf(fired: boolean, positive: boolean): number {
  return (fired ? 0 : 2) + (positive ? 0 : 1);
}

type Formula = (tp: number, fp: number, fn: number, tn: number) => number;

export interface Metric extends Statistic {
  readonly formula: Formula;
}

function metric(formula: Formula, reason: string): Metric {
  return {
    formula,
    reason,
    of: (cells) => formula(cells[TP] ?? 0, cells[FP] ?? 0, cells[FN] ?? 0, cells[TN] ?? 0),
  };
}

/** Each formula gives NaN where its denominator is 0. */
export const METRICS = {
  precision: metric((tp, fp) => tp / (tp + fp), "it never fired"),
  recall: metric((tp, _fp, fn) => tp / (tp + fn), "no label is positive"),
  f1: metric((tp, fp, fn) => (2 * tp) / (2 * tp + fp + fn), "no label is positive and it never fired"),
  kappa: metric(
    (tp, fp, fn, tn) => (2 * (tp * tn - fn * fp)) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)),
    "both sides give one and the same answer on every item",
  ),
  mcc: metric(
    (tp, fp, fn, tn) => (tp * tn - fp * fn) / Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
    "the labels or the verdicts are all alike",
  ),
  falseBlockRate: metric((_tp, fp, _fn, tn) => fp / (fp + tn), "no label is negative"),
  fireRate: metric((tp, fp, fn, tn) => (tp + fp) / (tp + fp + fn + tn), "it judged no item"),
} as const;

export type MetricName = keyof typeof METRICS;

/** A metric of the table `[tp, fp, fn, tn]`, or `null` where it has no value. */
export function measure(name: MetricName, [tp = 0, fp = 0, fn = 0, tn = 0]: Iterable<number>): number | null {
  const value = METRICS[name].formula(tp, fp, fn, tn);
  return Number.isFinite(value) ? value : null;
}

/** The F1 of a detector that fires on every item of the same table. */
export function alwaysFireF1([tp = 0, fp = 0, fn = 0, tn = 0]: Iterable<number>): number | null {
  return measure("f1", [tp + fn, fp + tn, 0, 0]);
}
