import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { relabel } from "../../harness/score/relabel.ts";
import { scoreRun } from "../../harness/score/score-run.ts";
import { drawSample, SAMPLING_METHODS } from "./sampling.ts";

const candidates = (...parts) =>
  parts
    .flatMap(([count, fired, contested = false]) => Array(count).fill({ fired, contested }))
    .map((candidate, at) => ({ ...candidate, id: `i${at}` }));
const drawnByStratum = ({ strata }) => Object.fromEntries(strata.map(({ name, drawn }) => [name, drawn]));

describe("drawSample", () => {
  it("shares a stratified sample equally, and passes on what a small stratum cannot take", () => {
    const items = candidates([500, []], [4, ["a"]], [60, ["a", "b"]]);
    expect(drawnByStratum(drawSample(items, "stratified", 44, 1))).toEqual({
      "fired: a": 4,
      "fired: a, b": 20,
      "none fired": 20,
    });
    expect(drawnByStratum(drawSample(items, "stratified", 10, 1))).toEqual({ fired: 5, "none fired": 5 });
  });

  it("takes disagreements first, and keeps a fifth for the rest", () => {
    const draw = (contested) =>
      drawnByStratum(
        drawSample(candidates([contested, ["a"], true], [99, ["a"]], [99, []]), "disagreements", 50, 1),
      );
    expect(draw(10)).toEqual({ disagreement: 10, fired: 20, "none fired": 20 });
    expect(draw(300)).toEqual({ disagreement: 40, fired: 5, "none fired": 5 });
  });

  it("refuses a size that would leave a stratum no chance", () => {
    expect(() => drawSample(candidates([5, []], [5, ["a"]]), "stratified", 1, 1)).toThrow(/--size 2 or more/);
  });

  it("gives weights that add up to the dataset, in any row order", () => {
    const candidate = fc.record({ fired: fc.subarray(["a", "b", "c"]), contested: fc.boolean() });
    const inputs = [
      fc.array(candidate, { minLength: 1, maxLength: 200, size: "max" }),
      fc.constantFrom(...SAMPLING_METHODS),
      fc.integer({ min: 3, max: 120 }),
    ];
    const property = fc.property(...inputs, (rows, method, size) => {
      const items = rows.map((row, at) => ({ ...row, id: `i${at}` }));
      const { drawn } = drawSample(items, method, size, 7);
      expect(drawn.size).toBe(method === "all" ? items.length : Math.min(size, items.length));
      expect([...drawn.values()].reduce((sum, { chance }) => sum + 1 / chance, 0)).toBeCloseTo(
        items.length,
        8,
      );
      expect(drawSample(items.toReversed(), method, size, 7).drawn).toEqual(drawn);
    });
    fc.assert(property, { seed: 1 });
  });

  it("draws each item as often as its recorded chance says", () => {
    const items = candidates([16, []], [5, ["a"]]);
    const times = new Map();
    for (let seed = 0; seed < 4000; seed++) {
      for (const id of drawSample(items, "stratified", 8, seed).drawn.keys())
        times.set(id, (times.get(id) ?? 0) + 1);
    }
    for (const { id, fired } of items) {
      expect(Math.abs(times.get(id) / 4000 - (fired.length ? 4 / 5 : 4 / 16))).toBeLessThan(0.025);
    }
  });
});

describe("F1 over 400 samples of 120 items in 1,000", () => {
  // 70 true positives, 30 false positives and 180 misses: the true F1 is 140 / 350.
  const TRUE_F1 = 0.4;
  const truth = [...Array(1000).keys()].map((at) => Number(at < 70 || (at >= 100 && at < 280)));
  // The old labels are wrong on one item in seven.
  const items = truth.map((label, at) => ({
    id: `i${at}`,
    fired: at < 100 ? ["gate"] : [],
    contested: Number(at < 100) !== (at % 7 === 0 ? 1 - label : label),
  }));
  const run = {
    manifest: {
      dataset: { name: "simulated" },
      detectors: [{ name: "gate", kind: "predictions", aliases: [], targets: [] }],
      units: ["closeout"],
      scoring: { seed: 1, resamples: 0, by: [] },
      warnings: [],
    },
    items: items.map(({ id }) => ({ id, group: id, labels: {}, strata: {} })),
    columns: [
      { detector: "gate", unit: "closeout", outcomes: Uint8Array.from(items, ({ fired }) => fired.length) },
    ],
  };

  function meanF1(method, weigh) {
    let sum = 0;
    for (let seed = 0; seed < 400; seed++) {
      const gold = [...drawSample(items, method, 120, seed).drawn].map(([id, { chance }]) => [
        id,
        { labels: { label: truth[id.slice(1)] }, weight: weigh ? 1 / chance : 1 },
      ]);
      sum += scoreRun(relabel(run, new Map(gold))).results[0].f1.value;
    }
    return sum / 400;
  }

  it("centres on the true F1 when a stratified sample is weighted, and far from it when not", () => {
    expect(Math.abs(meanF1("stratified", true) - TRUE_F1)).toBeLessThan(0.015);
    expect(meanF1("stratified", false)).toBeGreaterThan(0.7);
  });

  it("does so too when disagreements come first", () => {
    expect(Math.abs(meanF1("disagreements", true) - TRUE_F1)).toBeLessThan(0.015);
    expect(meanF1("disagreements", false)).toBeLessThan(0.33);
  });
});
