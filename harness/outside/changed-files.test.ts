import { expect, it } from "vitest";
import { versionsOf } from "./changed-files.ts";

it.each([undefined, "", "\n"])("keeps a changed file that the diff %j does not show", (diff) => {
  expect([...versionsOf({ changedFiles: ["a.ts"], diff })]).toEqual([["a.ts", { after: "" }]]);
});

it("deletes a file of which the diff leaves nothing", () => {
  const diff = "--- a/a.ts\n+++ /dev/null\n@@ -1 +0,0 @@\n-run();\n";
  expect([...versionsOf({ changedFiles: ["a.ts"], diff })]).toEqual([["a.ts", { before: "run();\n" }]]);
});
