import { readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../../tests/support/cli.ts";
import {
  asked,
  git,
  hook,
  repository,
  SILENCE,
  stop,
  transcript,
  writeFiles,
} from "../../tests/support/hook.ts";

const args = ["--detector", "no-amnesia"];
const CURRENT = ".no-amnesia/state/CURRENT.md";
const recall = async (cwd) =>
  (await hook({ hook_event_name: "SessionStart", source: "compact" }, { args, cwd })).json?.hookSpecificOutput
    .additionalContext;

it("gives the next session the request, the reply and the changes, with secrets masked", async () => {
  const cwd = writeFiles(repository({ "a.py": "1" }), { "a.py": "2" });
  const token = `ghp_${"a1B2".repeat(9)}`;
  const transcript_path = transcript(asked(`Port the parser. Use ${token}`));
  expect(await recall(cwd)).toBeUndefined();
  expect(await hook(stop("The lexer is ported.", { transcript_path }), { args, cwd })).toMatchObject(SILENCE);
  const context = await recall(cwd);
  for (const fact of ["Port the parser", "The lexer is ported.", "Branch main", " M a.py"])
    expect(context).toContain(fact);
  expect(readFileSync(join(cwd, CURRENT), "utf8")).not.toContain("a1B2");
  expect(git(cwd, "status", "--porcelain")).toBe(" M a.py\n");
});

it("keeps a compaction's summary, and stays within its limits", async () => {
  const files = Object.fromEntries(Array.from({ length: 85 }, (_, n) => [`${"long".repeat(30)}${n}`, ""]));
  const cwd = writeFiles(repository(), files);
  await hook({ hook_event_name: "PostCompact", compact_summary: "so far ".repeat(5000) }, { args, cwd });
  const notes = readFileSync(join(cwd, CURRENT), "utf8");
  expect(notes.match(/so far/g)).toHaveLength(500);
  expect(notes).toContain("and 5 more");
  expect(await recall(cwd)).toHaveLength(9000);
});

it("prunes its own snapshots after 14 days, and no other file", async () => {
  const days = {
    "2026-01-01T00-00-00-000Z-Stop.md": 15,
    "2026-01-03T00-00-00-000Z-Stop.md": 13,
    "mine.md": 99,
  };
  const state = tempDir();
  for (const [name, age] of Object.entries(days)) {
    const time = Date.now() / 1000 - age * 86_400;
    utimesSync(join(writeFiles(join(state, "snapshots"), { [name]: "" }), name), time, time);
  }
  await hook(stop("Hello."), { args, env: { NO_AMNESIA_STATE_DIR: state } });
  const left = readdirSync(join(state, "snapshots"));
  expect([left.length, left.filter((name) => name in days)]).toEqual([3, Object.keys(days).slice(1)]);
});

it("opens notes of format 1, and neither reads nor replaces newer ones", async () => {
  const notes = (format) => `<!-- gatebench no-amnesia, format ${format} -->\n# Working state\n`;
  expect(await recall(writeFiles(tempDir(), { [CURRENT]: notes(1) }))).toMatch(/\n\n# Working state\n$/);
  const cwd = writeFiles(tempDir(), { [CURRENT]: notes(2) });
  const { code, stderr } = await hook({ hook_event_name: "PreCompact" }, { args, cwd });
  expect([code, stderr]).toEqual([1, expect.stringContaining("has format 2")]);
  expect(readFileSync(join(cwd, CURRENT), "utf8")).toBe(notes(2));
});
