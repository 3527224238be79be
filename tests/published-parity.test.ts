import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { OUTCOME_CODE } from "../harness/run-data.ts";
import { readRun } from "../harness/store/read-run.ts";
import { gatebench, tempDir } from "./support/cli.ts";
import { dataPath, describeWithData } from "./support/needs.ts";

describeWithData("the published profile", () => {
  it.each([
    ["MAD_human_labelled_dataset.json", 19],
    ["full-sample.json", 5],
    ["full-rebuilt.json.gz", 887],
  ])(
    "gives the original engine's verdicts on %s",
    async (file, records) => {
      const [head, ...rows] = readFileSync(dataPath("mad", "published-verdicts.csv"), "utf8")
        .trim()
        .split(/\r?\n/)
        .map((line) => line.split(","));
      const expected = rows.filter(([name]) => name === file);
      const out = join(tempDir(), "run");
      const { code } = await gatebench([
        "run",
        dataPath("mad", file),
        "--profile",
        "published",
        "--unit",
        "trace",
        "--out",
        out,
      ]);
      const { columns } = await readRun(out);
      expect([code, expected.length, columns.length]).toEqual([0, records, 4]);
      for (const { detector, outcomes } of columns) {
        const theirs = expected.map(
          (row) => OUTCOME_CODE[row[head.indexOf(detector)] === "1" ? "fired" : "passed"],
        );
        expect([...outcomes], detector).toEqual(theirs);
      }
    },
    30_000,
  );
});
