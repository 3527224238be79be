import { OUTCOME_CODE } from "../../harness/run-data.ts";
import { datasetWith } from "./runs.ts";

const CODES = { 0: "passed", 1: "fired", a: "abstained", e: "errored", s: "skipped" };

/**
 * A run in memory. `labels` and each detector's verdicts have a character for each item: 1 or 0, and `-` for
 * no label, `a` for abstained, `e` for errored.
 */
export function makeRun(
  labels: string,
  verdicts: Record<string, string>,
  { item = (_at: number) => ({}), quote = "done" } = {},
) {
  const items = [...labels].map((label, at) => ({
    id: `i${at}`,
    group: `i${at}`,
    labels: { label: label === "-" ? null : Number(label) },
    strata: {},
    ...item(at),
  }));
  const columns = Object.entries(verdicts).map(([detector, outcomes]) => ({
    detector,
    unit: "closeout",
    outcomes: Uint8Array.from(outcomes, (char) => OUTCOME_CODE[CODES[char]]),
    texts: { judged: items.length, fired: 0 },
    findings: (at) => (outcomes[at] === "1" ? [{ rule: "claim", start: 0, end: quote.length, quote }] : []),
    reason: (at) => (outcomes[at] === "e" ? "it crashed" : undefined),
  }));
  const manifest = {
    format: 1,
    version: "0",
    dataset: { name: "test", source: "test", format: "jsonl", hash: "h", items: items.length },
    profile: "default",
    detectors: columns.map(({ detector }) => ({
      name: detector,
      kind: "built-in",
      aliases: [],
      targets: [],
      hash: "h",
    })),
    units: ["closeout"],
    settings: {},
    scoring: { seed: 42, resamples: 2000, by: [] },
    warnings: [],
  };
  return { manifest, items, columns };
}

/** A dataset whose ids are those of `makeRun`. */
export const makeDataset = (items) =>
  datasetWith(items.map((item, at) => ({ id: `i${at}`, group: `i${at}`, ...item })));
