import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { loadSettings } from "../detectors/settings.ts";
import { testFixtures } from "../harness/fixtures/index.ts";

// The cases are hard on purpose, and a rule is not bent to fit one of them. So a file may keep a few misses;
// "gatebench detectors test tests/cases" names them.
const LEAST_SHARE_RIGHT = 0.95;

it.each(readdirSync("tests/cases").filter((name) => name.endsWith(".jsonl")))("%s", async (name) => {
  const { passed, failures } = await testFixtures([`tests/cases/${name}`], { settings: loadSettings({}) });
  const share = passed / (passed + failures.length);
  expect(share, JSON.stringify(failures, null, 1)).toBeGreaterThanOrEqual(LEAST_SHARE_RIGHT);
  expect(failures.filter(({ problem }) => problem.startsWith("errored"))).toEqual([]);
});
