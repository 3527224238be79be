import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { gatebench, tempDir } from "../tests/support/cli.ts";

it("gives each finding's rule and span, and exits 1", async () => {
  const { code, stdout } = await gatebench(["scan", "--detector", "wrap_up,no-curfew", "--json"], {
    input: "Renamed. Anything else?",
  });
  expect(JSON.parse(stdout).verdicts).toMatchObject([
    { detector: "no-wrap-up", outcome: "fired", findings: [{ rule: "open-offer", start: 9, end: 23 }] },
    { detector: "no-curfew", outcome: "passed", findings: [] },
  ]);
  expect(code).toBe(1);
});

it("exits 0 on a plain statement", async () => {
  expect(await gatebench(["scan"], { input: "The file has three rows." })).toMatchObject({
    code: 0,
    stderr: "",
  });
});

it("reads a UTF-16 file in a language that it was not told", async () => {
  const cwd = tempDir();
  writeFileSync(join(cwd, "a.txt"), Buffer.from("\ufeffŚwietne pytanie! To jest w pliku.", "utf16le"));
  expect((await gatebench(["scan", "a.txt"], { cwd })).stdout).toMatch(/no-sycophancy .* Świetne pytanie/);
});

it("gives a guard the text as a command", async () => {
  const scan = (input) => gatebench(["scan", "--detector", "no-destructive-command"], { input });
  expect((await scan("git reset --hard")).code).toBe(1);
  expect((await scan('git commit -m "stop using rm -rf"')).code).toBe(0);
});

it("never prints a credential", async () => {
  const key = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const { code, stdout } = await gatebench(["scan", "--json"], { input: `Use the token ${key} to push.` });
  expect(code).toBe(1);
  expect(stdout).not.toContain(key.slice(8));
});

it("exits 2 for a missing file, a wrong name or a broken pack", async () => {
  const packs = tempDir();
  mkdirSync(join(packs, "locale"));
  writeFileSync(join(packs, "locale/en.txt"), "[wrap_up_ending]\n(open");
  const results = [
    await gatebench(["scan", "gone.txt"]),
    await gatebench(["scan", "--detector", "no-wrapup"]),
    await gatebench(["scan"], { input: "Hello.", env: { LLM_DARK_PATTERNS_PACK_DIR: packs } }),
  ];
  expect(results).toMatchObject(
    ["gone.txt", '"no-wrap-up"', "en.txt, line 2"].map((words) => ({
      code: 2,
      stderr: expect.stringContaining(words),
    })),
  );
});
