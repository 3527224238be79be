import { describe, expect, it } from "vitest";
import { makeRun } from "../../tests/support/run-data.ts";
import { scoreRun } from "../score/score-run.ts";
import { baselineOf } from "./baseline.ts";
import { checkRun } from "./check-run.ts";

const LABELS = "1".repeat(50) + "0".repeat(50);
const missing = (misses, how = "0") => makeRun(LABELS, { a: how.repeat(misses) + LABELS.slice(misses) });
const PERFECT = baselineOf(missing(0));

const checks = (run, rules, baseline) => checkRun(run, scoreRun(run), rules, baseline);
const failed = (...args) =>
  checks(...args)
    .filter(({ passed }) => !passed)
    .map(({ check }) => check);

describe("floors", () => {
  it("pass at the limit and fail past it", () => {
    expect(failed(missing(10), { minRecall: 0.8, minKappa: 0.8, minF1: 0.88, maxFalseBlockRate: 0 })).toEqual(
      [],
    );
    expect(failed(missing(11), { minRecall: 0.8, minKappa: 0.8, minF1: 0.88 })).toEqual([
      "min-f1",
      "min-kappa",
      "min-recall",
    ]);
    expect(failed(makeRun("100", { a: "110" }), { maxFalseBlockRate: 0.4 })).toEqual([
      "max-false-block-rate",
    ]);
  });

  it("are never met by a statistic with no value", () => {
    expect(failed(makeRun("000", { a: "000" }), { minKappa: -1, minF1: 0 })).toEqual(["min-f1", "min-kappa"]);
    expect(failed(makeRun("--", { a: "10" }), { minF1: 0 })).toEqual(["min-f1"]);
  });

  it("show enough digits to explain a near miss, and say what was left out", () => {
    const [near] = checks(makeRun("111", { a: "110" }), { minRecall: 0.667 });
    expect(near).toMatchObject({ passed: false, message: "Recall is 0.6667, and must be at least 0.667." });
    expect(checks(missing(48, "a"), { minF1: 0.9 })[0].message).toContain("52 items; it abstained on 48");
    expect(checks(missing(100, "a"), { minF1: 0 })[0].message).toContain("abstained on all 100 items");
  });

  it("may differ by detector", () => {
    const run = makeRun("11", { a: "11", b: "10" });
    expect(failed(run, { minRecall: 1, perDetector: { b: { minRecall: 0.5 } } })).toEqual([]);
    expect(() => checks(run, { perDetector: { c: { minRecall: 0.5 } } })).toThrow(/"c"/);
  });
});

describe("against a baseline", () => {
  it("allows a drop of 0.02 and no more", () => {
    // One miss costs 1/99 and two cost 2/98.
    expect(failed(missing(1), {}, PERFECT)).toEqual([]);
    expect(checks(missing(2), {}, PERFECT)).toMatchObject([
      { passed: false, flips: [{ id: "i0" }, { id: "i1" }] },
    ]);
    expect(failed(missing(2), { maxDrop: 0.03 }, PERFECT)).toEqual([]);
  });

  it("with `significant`, fails only once the interval excludes 0", () => {
    // A resample misses 3 given items with a chance of 4.8%, and 5 with one of 0.6%.
    expect(failed(missing(3), { significant: true }, PERFECT)).toEqual([]);
    expect(failed(missing(5), { significant: true }, PERFECT)).toEqual(["regression"]);
  });

  it("says how small a drop the data could show", () => {
    const [{ smallestDrop }] = checks(missing(0), {}, PERFECT);
    expect(smallestDrop).toEqual({
      any: expect.closeTo(1 / 101, 9),
      significant: expect.closeTo(4 / 104, 9),
    });
  });

  it("does not let a detector pass by abstaining", () => {
    expect(failed(missing(5, "a"), {}, PERFECT)).toEqual(["regression"]);
    expect(failed(missing(100, "a"), {}, PERFECT)).toEqual(["regression"]);
  });

  it("fails on new false blocks where no label is positive", () => {
    expect(failed(makeRun("000", { a: "010" }), {}, baselineOf(makeRun("000", { a: "000" })))).toEqual([
      "regression",
    ]);
    expect(failed(makeRun("000", { a: "110" }), {}, baselineOf(makeRun("000", { a: "010" })))).toEqual([
      "regression",
    ]);
  });

  it("does not take a run that crashed for a low bar", () => {
    expect(failed(missing(40), {}, baselineOf(missing(50, "e")))).toEqual(["baseline-errors"]);
  });

  it("fails when the run is no longer scored on the baseline's label", () => {
    const run = makeRun("10", { a: "10" }, { item: (at) => ({ labels: { label: 1 - at, other: 1 } }) });
    const scores = scoreRun(run, { label: "other" });
    expect(checkRun(run, scores, {}, baselineOf(run))[0]).toMatchObject({
      check: "missing-label",
      passed: false,
    });
  });

  it("fails on errors, a missing detector, changed labels and changed content", () => {
    expect(failed(missing(1, "e"), {}, PERFECT)).toEqual(["errors"]);
    expect(failed(makeRun(LABELS, { b: LABELS }), {}, PERFECT)).toEqual(["missing-detector"]);
    expect(failed(makeRun(`0${LABELS.slice(1)}`, { a: LABELS }), {}, PERFECT)).toEqual(["dataset"]);
    expect(failed(missing(0), {}, { ...PERFECT, dataset: { ...PERFECT.dataset, hash: "other" } })).toEqual([
      "dataset",
    ]);
  });
});

it("refuses to pass when there is nothing to check", () => {
  expect(() => checks(missing(0), {})).toThrow(/nothing to check/);
  const unlabelled = makeRun("--", { a: "10" });
  expect(() => checks(unlabelled, {}, baselineOf(unlabelled))).toThrow(/no label/);
});
