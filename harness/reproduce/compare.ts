import type { Label } from "../../datasets/item.ts";
import { OUTCOME_CODE } from "../run-data.ts";
import { sampleOf } from "../score/sample.ts";
import { scoreColumn } from "../score/score-column.ts";
import type { Score } from "../score/scores.ts";
import { DEFAULT_BOOTSTRAP } from "../stats/bootstrap.ts";
import type { PublishedScore, Reproduction, RowStatus, ScoreRow } from "./reproduction.ts";

export interface Case {
  readonly fired: boolean;
  readonly label: Label | undefined;
}

/** Each case is a group of its own, as in the published intervals. */
export function scoreCases(cases: readonly Case[]): Score {
  const sample = sampleOf(
    cases.map(({ label = null }, at) => ({ id: `${at}`, group: `${at}`, labels: { label }, strata: {} })),
  );
  const outcomes = Uint8Array.from(cases, ({ fired }) => OUTCOME_CODE[fired ? "fired" : "passed"]);
  return scoreColumn(sample, outcomes, sample.labels.get("label"), DEFAULT_BOOTSTRAP);
}

/** To the three decimals that were published. */
export function sameFigure(published: number | null, computed: number | null): boolean {
  return published?.toFixed(3) === computed?.toFixed(3);
}

/** Intervals are not compared: their ends move with the random source. */
function statusOf(published: PublishedScore, computed: Score | null): RowStatus {
  if (!computed) return "no-data";
  const { tp, fp, fn, tn, f1 } = computed;
  const same = published.counts
    ? published.counts.join() === [tp, fp, fn, tn].join()
    : sameFigure(published.f1, f1.value);
  return same ? "same" : "differs";
}

export type PublishedRow = Pick<ScoreRow, "detector" | "label" | "set"> & {
  readonly published: PublishedScore;
};

/** Without cases, the row says that its data is not at hand. */
export function compareRow(
  { detector, label, set, published }: PublishedRow,
  cases?: readonly Case[],
): ScoreRow {
  const computed = cases ? scoreCases(cases) : null;
  return { detector, label, set, published, computed, status: statusOf(published, computed) };
}

export function tally(
  rows: readonly { status: RowStatus }[],
): Pick<Reproduction, "compared" | "differences"> {
  const differences = rows.filter(({ status }) => status === "differs").length;
  return { compared: differences + rows.filter(({ status }) => status === "same").length, differences };
}
