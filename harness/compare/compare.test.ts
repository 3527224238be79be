import { expect, it } from "vitest";
import { makeRun } from "../../tests/support/run-data.ts";
import { compareRuns } from "./index.ts";

const LABELS = "1".repeat(20) + "0".repeat(20);
const missing = (misses) => "0".repeat(misses) + LABELS.slice(misses);

it("gives paired differences, McNemar and the items that flipped either way", () => {
  const after = `1${"0".repeat(9)}${LABELS.slice(10)}`;
  const [result] = compareRuns(makeRun(LABELS, { a: missing(1) }), makeRun(LABELS, { a: after })).results;
  // A catches 19 of 20 and B 11. The p-value is statsmodels' for 1 against 9.
  expect(result.f1).toMatchObject({ a: 38 / 39, b: 22 / 31, value: expect.closeTo(22 / 31 - 38 / 39, 12) });
  expect(result.recall.value).toBeCloseTo(-0.4, 12);
  expect(result.f1.high).toBeLessThan(0);
  expect(result).toMatchObject({ n: 40, fixed: 1, broken: 9, mcnemarP: expect.closeTo(0.021484375, 9) });
  expect(result.flips[0]).toEqual({
    id: "i1",
    label: 1,
    from: "fired",
    to: "passed",
    effect: "broken",
    rule: "claim",
    quote: "done",
  });
  expect(result.flips.at(-1)).toMatchObject({ id: "i0", effect: "fixed" });
});

it("finds no difference between equal runs, however noisy each is", () => {
  const run = makeRun(LABELS, { a: "01".repeat(20) });
  expect(compareRuns(run, run)).toMatchObject({
    results: [{ f1: { value: 0, low: 0, high: 0 }, mcnemarP: 1, flips: [] }],
    manifest: [],
    warnings: [],
  });
});

it("compares on the shared items, by id, and warns", () => {
  const shifted = makeRun("0011", { a: "0011" }, { item: (at) => ({ id: `i${5 - at}` }) });
  const comparison = compareRuns(makeRun("001100", { a: "001000" }), shifted);
  expect(comparison).toMatchObject({
    items: 4,
    results: [{ flips: [{ id: "i3", effect: "fixed" }] }],
    warnings: [{ code: "different-items" }],
  });
  expect(comparison.manifest).toEqual([{ field: "items", a: "6", b: "4" }]);
});

it("sets two lone detectors against each other, and refuses runs with nothing in common", () => {
  expect(compareRuns(makeRun("10", { a: "10" }), makeRun("10", { b: "11" })).results).toMatchObject([
    { detector: "b", against: { detector: "a" }, broken: 1 },
  ]);
  expect(() => compareRuns(makeRun("1", { a: "1", b: "1" }), makeRun("1", { c: "1" }))).toThrow(
    /share no detector/,
  );
  expect(() =>
    compareRuns(makeRun("1", { a: "1" }), makeRun("1", { a: "1" }, { item: () => ({ id: "x" }) })),
  ).toThrow(/share no item/);
});
