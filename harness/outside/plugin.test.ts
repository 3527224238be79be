import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { datasetWith, folderWith, outcomesOf } from "../../tests/support/runs.ts";
import { scanDataset } from "../scan/scan.ts";
import { loadPlugin } from "./plugin.ts";

const fileOf = (source, name = "plugin.mjs") => join(folderWith({ [name]: source }), name);
const scanWith = (file, texts, options = {}) =>
  scanDataset(datasetWith(texts.map((text) => ({ text }))), {
    detectors: [],
    plugins: [file],
    jobs: 1,
    ...options,
  });

it("runs a detector that has only a name and a check", async () => {
  const file = fileOf(
    `export default { name: "mine", check: ({ text }) => text === "so done" ? [{ rule: "d", start: 3, end: 7 }] : [] };`,
  );
  const { columns, manifest } = await scanWith(file, ["so done", "open"]);
  expect(manifest.detectors).toMatchObject([{ name: "mine", kind: "plugin" }]);
  expect([outcomesOf(columns[0]), columns[0].findings(0)[0].quote]).toEqual([["fired", "passed"], "done"]);
});

it.each([
  [
    "plugin.mjs",
    "export const a = { name: 'a', check() {} }; export default [a, { name: 'b', check() {} }]; export const n = 1;",
  ],
  ["plugin.cjs", "module.exports = { detectors: [{ name: 'a', check() {} }, { name: 'b', check() {} }] };"],
])("finds each detector that %s exports, once", async (name, source) => {
  expect((await loadPlugin(fileOf(source, name))).map(({ record }) => record.name)).toEqual(["a", "b"]);
});

it("loses one verdict to a runaway, an exit, a throw or a bad answer, and no other", async () => {
  const file = fileOf(`
    const acts = { loop() { for (;;); }, exit: () => process.exit(1), throw() { throw new Error("boom"); },
      nothing() {}, span: () => [{ start: 0, end: 99 }], late: async () => true };
    export default [{ name: "wild", check: ({ text }) => acts[text]() }, { name: "tame", check: () => false }];`);
  const { columns } = await scanWith(file, ["loop", "exit", "throw", "nothing", "span", "late"], {
    timeout: 2,
  });
  expect(columns.map(outcomesOf)).toEqual([[...Array(5).fill("errored"), "fired"], Array(6).fill("passed")]);
  expect([0, 2].map(columns[0].reason)).toEqual(["no answer within 2 s", "boom"]);
});

it.each([
  ["export default 1;", /exports no detector/],
  ["export default {", /could not be loaded/],
  ["export default { name: 'a,b', check() {} };", /cannot be a detector's name/],
  ["export default { name: 'a', scope: 'line', check() {} };", /"scope" holds "line"/],
])("refuses %s", async (source, message) => {
  await expect(loadPlugin(fileOf(source))).rejects.toThrow(message);
});

it("changes its hash with a module that it imports", async () => {
  const folder = folderWith({
    "plugin.mjs": "import w from './word.mjs'; export default { name: 'a', check: () => w };",
    "word.mjs": "export default true;",
  });
  const hash = async () => (await loadPlugin(join(folder, "plugin.mjs")))[0].record.hash;
  const before = await hash();
  writeFileSync(join(folder, "word.mjs"), "export default false;");
  expect(await hash()).not.toBe(before);
});
