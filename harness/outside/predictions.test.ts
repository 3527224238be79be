import { join } from "node:path";
import { expect, it } from "vitest";
import { datasetWith, folderWith, outcomesOf } from "../../tests/support/runs.ts";
import { scanDataset } from "../scan/scan.ts";

const ITEMS = ["007", "7", "__proto__"].map((id) => ({ id, text: id }));

function scanWith(table, options = {}) {
  const predictions = { judge: join(folderWith({ "p.txt": table }), "p.txt") };
  return scanDataset(datasetWith(ITEMS), { detectors: [], predictions, ...options });
}

it.each([
  "id,prediction\n007,1\n7,0\n__proto__,1\n",
  "My judge\n\nID;Prediction;Why\n7;No;a, b\n007;TRUE;\n__proto__;1.0;\n",
  '{"id":"007","prediction":true}\n{"id":7,"prediction":0}\n{"id":"__proto__","prediction":"yes"}\n',
])("joins verdicts by id: %j", async (table) => {
  const { columns, manifest } = await scanWith(table);
  expect([outcomesOf(columns[0]), columns[0].scores, manifest.warnings]).toEqual([
    ["fired", "passed", "fired"],
    undefined,
    [],
  ]);
});

it("keeps numeric scores, and fires from the threshold up", async () => {
  const table = "id;prediction\n007;0,5\n7;0.49\n__proto__;1\n";
  const [column] = (await scanWith(table)).columns;
  expect([outcomesOf(column), [...column.scores]]).toEqual([
    ["fired", "passed", "fired"],
    [0.5, 0.49, 1],
  ]);
  expect(outcomesOf((await scanWith(table, { threshold: 0.9 })).columns[0])).toEqual([
    "passed",
    "passed",
    "fired",
  ]);
});

it("takes the verdict from one column and the score from another", async () => {
  const [column] = (await scanWith("id,prediction,score\n007,no,0.9\n7,yes,0.1\n__proto__,no,\n")).columns;
  expect([outcomesOf(column), [...column.scores]]).toEqual([
    ["passed", "fired", "passed"],
    [0.9, 0.1, Number.NaN],
  ]);
});

it("reports ids that match nothing, items with no prediction, and scores on another scale", async () => {
  const { columns, manifest } = await scanWith("id,prediction\n007,8\n7,\n07,1\n");
  expect(outcomesOf(columns[0])).toEqual(["fired", "abstained", "abstained"]);
  expect(manifest.warnings).toMatchObject([
    { code: "unmatched-predictions", items: ["07"] },
    { code: "missing-predictions", items: ["7", "__proto__"] },
    { code: "threshold" },
  ]);
});

it.each([
  ["id,prediction\n007,maybe\n", /p\.txt.*"007".*"maybe"/],
  ["id,prediction\n007,1\n007,0\n", /repeated/],
  ["id,verdict\n007,1\n", /"verdict".*needs "id" and "prediction"/],
  ["name,prediction\n007,1\n", /no id/],
  ["id,prediction\na,1\n", /No id in .* is an item's/],
])("refuses %j", async (table, message) => {
  await expect(scanWith(table)).rejects.toThrow(message);
});
