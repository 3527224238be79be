import { describe, expect, it } from "vitest";
import { makeRun } from "../../tests/support/run-data.ts";
import { relabel } from "./relabel.ts";
import { scoreRun } from "./score-run.ts";

const first = (...args) => scoreRun(makeRun(...args)).results[0];

describe("edge cases", () => {
  it("gives F1 0, not null, when nothing is right", () => {
    expect(first("100", { a: "010" }).f1.value).toBe(0);
  });

  it("flags the interval of ten true positives as degenerate", () => {
    const { f1, kappa, beatsChance } = first("1".repeat(10), { a: "1".repeat(10) });
    expect(f1).toMatchObject({ value: 1, low: 1, high: 1, flags: expect.arrayContaining(["degenerate"]) });
    expect(kappa).toMatchObject({ value: null, reason: expect.any(String) });
    expect(beatsChance).toBe(false);
  });

  it("draws the 2 traces behind 100 messages, and says that there are 2", () => {
    const item = (at) => ({ group: `trace-${Math.floor(at / 50)}` });
    const result = first("1".repeat(100), { a: "1".repeat(50) + "0".repeat(50) }, { item });
    expect(result).toMatchObject({
      n: 100,
      groups: 2,
      recall: { value: 0.5, low: 0, high: 1, flags: ["few-groups"] },
    });
  });

  it("has no F1 but a false-block rate without positives or firings", () => {
    const { f1, falseBlockRate } = first("000", { a: "000" });
    expect(f1).toEqual({
      value: null,
      low: null,
      high: null,
      reason: "no label is positive and it never fired",
    });
    expect(falseBlockRate.value).toBe(0);
  });

  it("gives McNemar's p as 1 for detectors that never differ", () => {
    const [pair] = scoreRun(makeRun("1100", { a: "1010", b: "1010" })).agreement;
    expect(pair).toMatchObject({ mcnemarP: 1, right: { a: 0, b: 0, mcnemarP: 1 } });
  });

  it("refuses to score nothing, a mistyped label or a mistyped field", () => {
    expect(() => scoreRun(makeRun("", { a: "" }))).toThrow(/no items/);
    const run = makeRun("10", { a: "10" }, { item: () => ({ strata: { team: "x" } }) });
    expect(() => scoreRun(run, { label: "lable" })).toThrow(/nearest is "label"/);
    expect(() => scoreRun(run, { by: ["teem"] })).toThrow(/nearest is "team"/);
  });
});

it("leaves out abstentions and missing labels, and counts an error as not fired", () => {
  expect(first("1110--0", { a: "1ea01as" })).toMatchObject({
    ...{ n: 3, tp: 1, fp: 0, fn: 1, tn: 1 },
    ...{ abstained: 2, errored: 1, unlabelled: 1, judged: 4, fireRate: { value: 0.5 } },
  });
});

it("does not depend on the order of the rows, with groups and weights", () => {
  const [labels, verdicts] = ["110100111010011", "100110101011010"];
  const item = (at) => ({ group: `g${at % 6}`, weight: 1 + (at % 4) / 3 });
  const reverse = (text) => [...text].reverse().join("");
  const reversed = first(reverse(labels), { a: reverse(verdicts) }, { item: (at) => item(14 - at) });
  expect(reversed).toEqual(first(labels, { a: verdicts }, { item }));
});

it("gives the same interval whether or not lone items are called groups", () => {
  const args = ["1101001110", { a: "1001101010" }];
  expect(first(...args, { item: (at) => ({ group: `own-${at}` }) })).toEqual(first(...args));
});

it("weights as scikit-learn's sample_weight does", () => {
  const { f1, kappa, tp } = first("110010", { a: "101010" }, { item: (at) => ({ weight: at % 2 ? 4 : 1 }) });
  expect([f1.value, kappa.value, tp]).toEqual([
    expect.closeTo(0.4444444444, 9),
    expect.closeTo(0.2424242424, 9),
    2,
  ]);
});

it("sets detectors against each other and lets them vote", () => {
  const { agreement, combined } = scoreRun(makeRun("11100", { a: "11010", b: "10100", c: "1a000" }));
  expect(agreement[0]).toMatchObject({
    a: "a",
    b: "b",
    both: 1,
    onlyA: 2,
    onlyB: 1,
    neither: 1,
    right: { a: 1, b: 2 },
  });
  expect(combined.map(({ detector, tp, fp }) => [detector, tp, fp])).toEqual([
    ["any", 3, 1],
    ["most", 1, 0],
    ["all", 1, 0],
  ]);
});

it("scores each stratum", () => {
  const run = makeRun("1010", { a: "1001" }, { item: (at) => ({ strata: { Team: at < 2 ? "x" : "y" } }) });
  expect(scoreRun(run, { by: ["team"] }).strata.map(({ value, f1 }) => [value, f1.value])).toEqual([
    ["x", 1],
    ["y", 0],
  ]);
});

it("scores a detector on its targets, and an outside one like its neighbours", () => {
  const run = makeRun(
    "--",
    { a: "10", b: "10", hook: "10" },
    { item: () => ({ labels: { "mast:3.3": 1, "mast:1.1": 0 } }) },
  );
  run.manifest.detectors[0].targets = ["mast:3.3"];
  run.manifest.detectors[2].kind = "command";
  expect(scoreRun(run).results.map(({ label }) => label)).toEqual(["mast:3.3", null, "mast:3.3"]);
});

it("draws the curve that scikit-learn does", () => {
  // average_precision_score and precision_recall_curve, version 1.9.1.
  const run = makeRun("10110010", { judge: "11111000" });
  run.columns[0].scores = Float64Array.of(0.9, 0.8, 0.8, 0.6, 0.5, 0.3, 0.3, 0.1);
  const { averagePrecision, points } = scoreRun(run).results[0].curve;
  expect(averagePrecision).toBeCloseTo(0.7470238095, 9);
  expect(points.map(({ threshold, recall }) => [threshold, recall])).toEqual([
    [0.9, 0.25],
    [0.8, 0.5],
    [0.6, 0.75],
    [0.5, 0.75],
    [0.3, 1],
    [0.1, 1],
  ]);
});

describe("new labels", () => {
  const run = makeRun("111", { a: "110" });

  it("replace the old, and ids that match nothing are reported", () => {
    const scores = scoreRun(
      relabel(
        run,
        new Map([
          ["i0", { labels: { label: 0 } }],
          ["i9", { labels: { label: 1 } }],
        ]),
      ),
    );
    expect(scores.results[0]).toMatchObject({ n: 1, fp: 1, unlabelled: 2 });
    expect(scores.warnings).toMatchObject([{ code: "unmatched-ids", items: ["i9"] }]);
  });

  it("are refused where no id matches", () => {
    expect(() => relabel(run, new Map([["7", { labels: { label: 1 } }]]), "gold.csv")).toThrow(
      /gold.csv: none of its ids/,
    );
  });
});
