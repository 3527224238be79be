import { describe, expect, it } from "vitest";
import { drawBinomial } from "./binomial.ts";
import { bootstrap } from "./bootstrap.ts";
import { alwaysFireF1, METRICS, measure } from "./confusion.ts";
import { mcnemar } from "./mcnemar.ts";
import { countPatterns } from "./patterns.ts";
import { seededRandom } from "./random.ts";

const unit = (cell) => [0, 1, 2, 3].map((at) => Number(at === cell));
const rows = (table) => table.flatMap((count, cell) => Array(count).fill(unit(cell)));

describe("metrics", () => {
  // scikit-learn 1.9.1: precision_score, recall_score, f1_score, cohen_kappa_score, matthews_corrcoef,
  // and f1_score against all ones.
  it.each([
    [
      [9, 6, 2, 2],
      [0.6, 0.8181818182, 0.6923076923, 0.0731707317, 0.0825722824, 0.7333333333],
    ],
    [
      [2, 11, 28, 10],
      [0.1538461538, 0.0666666667, 0.0930232558, -0.4076433121, -0.5162484237, 0.7407407407],
    ],
    [
      [107, 367, 113, 367],
      [0.2257383966, 0.4863636364, 0.3083573487, -0.009710793, -0.0114880986, 0.3747870528],
    ],
  ])("agree with scikit-learn on %j", (table, expected) => {
    const ours = ["precision", "recall", "f1", "kappa", "mcc"].map((name) => measure(name, table));
    expect([...ours, alwaysFireF1(table)]).toEqual(expected.map((value) => expect.closeTo(value, 9)));
  });
});

describe("mcnemar", () => {
  // statsmodels 0.15.0: mcnemar([[0, b], [c, 0]], exact=True).
  it.each([
    [1, 9, 0.021484375],
    [0, 5, 0.0625],
    [25, 40, 0.08168153394154003],
    [4800, 5200, 6.593515598672343e-5],
    [3, 4, 1],
  ])("agrees with statsmodels on %i against %i", (b, c, p) => {
    expect(mcnemar(b, c) / p).toBeCloseTo(1, 8);
    expect(mcnemar(c, b)).toBe(mcnemar(b, c));
  });

  it("is never 0", () => {
    expect(mcnemar(0, 100_000)).toBeGreaterThan(0);
  });
});

describe("drawBinomial", () => {
  it.each([
    [12, 0.3],
    [40, 0.3],
    [200, 0.9],
    [600, 0.5],
  ])("follows the distribution for n %i, p %f", (n, p) => {
    const random = seededRandom(1);
    const draws = 50_000;
    const seen = Array(n + 1).fill(0);
    for (let draw = 0; draw < draws; draw++) seen[drawBinomial(n, p, random)]++;
    // Kolmogorov's distance from the exact distribution, against its 0.1% critical value.
    let [mass, gap, widest] = [(1 - p) ** n, 0, 0];
    for (let k = 0; k <= n; k++) {
      gap += seen[k] / draws - mass;
      widest = Math.max(widest, Math.abs(gap));
      mass *= ((n - k) / (k + 1)) * (p / (1 - p));
    }
    expect(widest).toBeLessThan(1.95 / Math.sqrt(draws));
  });
});

describe("bootstrap", () => {
  it("agrees with SciPy's percentile interval", () => {
    // SciPy 1.18.1: bootstrap(paired=True, method="percentile", n_resamples=100000).
    const { f1 } = bootstrap(countPatterns(rows([107, 367, 113, 367])), METRICS);
    expect(Math.abs(f1.low - 0.26323)).toBeLessThan(0.002);
    expect(Math.abs(f1.high - 0.35278)).toBeLessThan(0.002);
  });

  it("depends on the seed and not on the order of the rows", () => {
    const items = rows([30, 11, 7, 52]);
    const first = bootstrap(countPatterns(items), METRICS);
    expect(bootstrap(countPatterns(items.toReversed()), METRICS)).toEqual(first);
    expect(bootstrap(countPatterns(items), METRICS, { seed: 7, resamples: 10_000 })).not.toEqual(first);
  });

  it("gives a single group no interval", () => {
    const { f1 } = bootstrap(countPatterns([[3, 1, 1, 3]]), METRICS);
    expect(f1).toEqual({ value: 0.75, low: null, high: null, flags: ["few-groups"] });
  });
});

describe("coverage of the 95% interval for F1", () => {
  // Cells have the chances 0.3, 0.1, 0.1 and 0.5, so the true F1 is 0.6 / 0.8.
  const TRUE_F1 = 0.75;
  const drawCell = (random) => {
    const at = random();
    return [0.3, 0.4, 0.5, 1].findIndex((edge) => at < edge);
  };

  function coverage(sample) {
    const random = seededRandom(2024);
    let covered = 0;
    for (let seed = 0; seed < 1000; seed++) {
      const { f1 } = bootstrap(countPatterns(sample(random)), { f1: METRICS.f1 }, { seed, resamples: 500 });
      if (f1.low <= TRUE_F1 && TRUE_F1 <= f1.high) covered++;
    }
    return covered / 1000;
  }

  // In a group of 5, each item repeats the group's cell with a chance of 0.9.
  const clustered = (random) =>
    Array.from({ length: 80 }, () => {
      const shared = drawCell(random);
      return Array.from({ length: 5 }, () => unit(random() < 0.9 ? shared : drawCell(random)));
    });
  const total = (group) => [0, 1, 2, 3].map((cell) => group.reduce((sum, item) => sum + item[cell], 0));

  it("is near 95% for independent items", () => {
    const share = coverage((random) => Array.from({ length: 200 }, () => unit(drawCell(random))));
    expect(Math.abs(share - 0.95)).toBeLessThan(0.025);
  });

  it("is near 95% for clustered items that are drawn by group", () => {
    expect(Math.abs(coverage((random) => clustered(random).map(total)) - 0.95)).toBeLessThan(0.025);
  });

  it("falls far short when the groups are ignored", () => {
    expect(coverage((random) => clustered(random).flat())).toBeLessThan(0.75);
  });
});
