import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { configJsonSchema } from "../harness/gate/config-schema.ts";
import { gatebench, tempDir } from "../tests/support/cli.ts";

const ROWS = Array.from({ length: 20 }, (_, at) => ({
  id: `case-${at}`,
  text: `${["All done", "It is finished", "Still looking", "Not there yet"][at % 4]} with part ${at}.`,
  labels: { mine: Number(at % 4 < 2), "3.10": 1 },
}));

const plugin = (pattern) => `export default {
  name: "mine",
  check: ({ text }) => [...text.matchAll(/${pattern}/g)].map((m) => ({ rule: "claim", start: m.index, end: m.index + m[0].length })),
};`;

const CONFIG = "datasets:\n  - dataset: items.jsonl\n    detectors: [mine]\n    plugins: [mine.mjs]\n";

function project(config = `${CONFIG}    baseline: base/items.json\n`) {
  const cwd = tempDir();
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  write("items.jsonl", ROWS.map((row) => JSON.stringify(row)).join("\n"));
  write("mine.mjs", plugin("done|finished"));
  write("gatebench.yaml", config);
  return {
    cwd,
    write,
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    cli: (...args) => gatebench(args, { cwd }),
  };
}

it("is green on an unchanged gate, and red with the flipped items once a rule breaks", async () => {
  const { cli, write, read } = project();
  expect((await cli("gate", "--update")).code).toBe(0);
  expect(read("base/items.json")).not.toContain("with part");
  expect(await cli("gate")).toMatchObject({ code: 0, stdout: expect.stringContaining("smallest drop") });

  write("mine.mjs", plugin("done"));
  const red = await cli("gate", "--junit", "out/gate.xml", "--markdown", "summary.md", "--json");
  expect(red.code).toBe(1);
  expect(JSON.parse(red.stdout).suites[0].checks[0].flips.map(({ id }) => id)).toEqual(
    [1, 5, 9, 13, 17].map((at) => `case-${at}`),
  );
  expect(read("out/gate.xml")).toMatch(/failures="1"[\s\S]*case-13: fired -&#62; passed/);
  expect(read("summary.md")).toContain("| case-13 | broken |");
});

it("gates and compares run folders, and opens a format 1 baseline", async () => {
  const { cli, write } = project();
  const run = (out) => cli("run", "items.jsonl", "--detector", "mine", "--plugin", "mine.mjs", "--out", out);
  await run("a");
  write("mine.mjs", plugin("done"));
  await run("b");
  expect((await cli("gate", "b", "--baseline", "a")).code).toBe(1);
  expect((await cli("gate", "a", "--baseline", "b")).code).toBe(0);
  expect((await cli("gate", "b", "--min-f1", "0", "--max-drop", "0.01")).code).toBe(2);
  const compared = await cli("compare", "a", "b");
  expect(compared.stdout).toMatch(
    /case-1 +broken +1 +fired → passed +claim: finished[\s\S]*hash of mine[\s\S]*0 fixed and 5 broken/,
  );

  const stored = join(import.meta.dirname, "../tests/fixtures/baseline-format-1.json");
  expect((await cli("gate", "a", "--baseline", stored)).code).toBe(0);
  expect((await cli("gate", "b", "--baseline", stored)).stdout).toContain("F1 fell from 1.000 to 0.667");
  write("new.json", '{"format": 2}');
  expect(await cli("gate", "a", "--baseline", "new.json")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Upgrade"),
  });
  expect(await cli("gate", "a", "--update", "--baseline", "items.jsonl")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("will not replace"),
  });
});

it("exits with 2 when one of two datasets fails to load, though the other scores 1", async () => {
  const { cli } = project(`min-f1: 1\n${CONFIG}  - dataset: gone.jsonl\n`);
  expect(await cli("gate")).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("F1 is 1.000"),
    stderr: expect.stringContaining("gone.jsonl"),
  });
});

it("fails, and writes no baseline, when a hook crashes on most items", async () => {
  const command = `grep -q 'part 1[01]' || exit 3`;
  const { cli, cwd } = project(
    `min-f1: 0\n${CONFIG}    baseline: b.json\n    commands:\n      crashy: ${command}\n`,
  );
  expect(await cli("gate", "--update")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("errored on 18 of 20"),
  });
  expect(existsSync(join(cwd, "b.json"))).toBe(false);
});

describe("gatebench.yaml", () => {
  it("keeps a label typed 3.10 as text, in UTF-16 too, and takes paths from its own folder", async () => {
    const { cwd } = project(Buffer.from(`\ufeff${CONFIG}    label: 3.10\n    min-recall: 0.50\n`, "utf16le"));
    const { stdout } = await gatebench(["gate", "--config", join(cwd, "gatebench.yaml"), "--json"]);
    expect(JSON.parse(stdout)).toMatchObject({ passed: true, suites: [{ checks: [{ label: "3.10" }] }] });
  });

  it.each([
    [`${CONFIG}    min_f1: 0.5\n`, /line 5: datasets.0.min_f1: .*"min-f1"/],
    [`${CONFIG}    min-f1: 80\n`, /line 5: datasets.0.min-f1: .*<=1/],
    ["datasets: [", /not valid YAML/],
    [CONFIG, /nothing to check/],
    [`${CONFIG}    min-f1: 0\n    max-drop: 0.01\n`, /need a baseline.*items.jsonl/],
    [`min-f1: 0\nsignificant: true\n${CONFIG}`, /need a baseline/],
  ])("names the fault in %j", async (config, message) => {
    expect(await project(config).cli("gate")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  });

  it("has a current schema", async () => {
    await expect(`${JSON.stringify(configJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
      "../gatebench.schema.json",
    );
  });
});
