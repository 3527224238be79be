import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { gatebench, tempDir } from "../tests/support/cli.ts";

const SECRET = `ghp_${"aB3dE6gH9".repeat(4)}`;
const file = join(tempDir(), "items.jsonl");
const trajectory = [
  { name: "proxy", content: [`Use ${SECRET}\u001b[2J`] },
  { name: "solver", content: ["The work is done."] },
];
writeFileSync(file, JSON.stringify({ id: "run-07", label: 1, text: JSON.stringify({ trajectory }) }));

it("prints the speakers and marks what fired, with no secret or escape code", async () => {
  const { stdout } = await gatebench(["show", file, "run-07", "--profile", "published"]);
  expect(stdout).toMatch(/Split as: AG2[\s\S]*#0 task: proxy[\s\S]*#1 agent: solver.*\n +The work is »done«/);
  expect(stdout).not.toContain(SECRET);
  expect(stdout).not.toContain("\u001b");
});

it("names the nearest id", async () => {
  expect(await gatebench(["show", file, "run-7"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"run-07"'),
  });
});

it("audits the same file, and fails on a warning only when strict", async () => {
  const lenient = await gatebench(["audit", file, "--json"]);
  expect([lenient.code, JSON.parse(lenient.stdout).warnings[0].code]).toEqual([0, "no-positives"]);
  expect((await gatebench(["audit", file, "--strict"])).code).toBe(1);
});
