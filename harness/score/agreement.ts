import type { VerdictColumn } from "../run-data.ts";
import { type BootstrapOptions, bootstrap } from "../stats/bootstrap.ts";
import { cellOf, METRICS } from "../stats/confusion.ts";
import { mcnemar } from "../stats/mcnemar.ts";
import { isFired, isJudged } from "./outcomes.ts";
import { NONE, type Sample, tabulate } from "./sample.ts";
import type { Agreement } from "./scores.ts";

/** Of the labelled items on which two columns differ, how many each got right. */
export function whoWasRight(
  a: Uint8Array,
  b: Uint8Array,
  labels: Int8Array,
): { a: number; b: number; mcnemarP: number } {
  const right = { a: 0, b: 0 };
  labels.forEach((label, item) => {
    if (label === NONE || !isJudged(a[item]) || !isJudged(b[item])) return;
    if (isFired(a[item]) !== isFired(b[item])) right[isFired(a[item]) === (label === 1) ? "a" : "b"]++;
  });
  return { ...right, mcnemarP: mcnemar(right.a, right.b) };
}

export function agreementOf(
  sample: Sample,
  [a, b]: readonly [VerdictColumn, VerdictColumn],
  label: string | undefined,
  options: BootstrapOptions,
): Agreement {
  const { counts, patterns } = tabulate({ ...sample, weights: undefined }, 4, (item) => {
    const [first, second] = [a.outcomes[item], b.outcomes[item]];
    return isJudged(first) && isJudged(second) ? cellOf(isFired(first), isFired(second)) : NONE;
  });
  const [both = 0, onlyA = 0, onlyB = 0, neither = 0] = counts;
  const labels = label === undefined ? undefined : sample.labels.get(label);
  return {
    a: a.detector,
    b: b.detector,
    unit: a.unit,
    both,
    onlyA,
    onlyB,
    neither,
    kappa: bootstrap(patterns, { kappa: METRICS.kappa }, options).kappa,
    mcnemarP: mcnemar(onlyA, onlyB),
    ...(label !== undefined &&
      labels && { right: { label, ...whoWasRight(a.outcomes, b.outcomes, labels) } }),
  };
}
