import { describe, expect, it } from "vitest";
import { listDetectors } from "../../detectors/registry.ts";
import { renderCatalogue } from "../../reports/detectors.ts";
import { gatebench } from "../../tests/support/cli.ts";
import { folderWith, jsonl } from "../../tests/support/data-files.ts";

async function detectors(args, files = {}) {
  const { code, stdout } = await gatebench(["detectors", ...args, "--json"], { cwd: folderWith(files) });
  return { code, ...JSON.parse(stdout) };
}

const stop = (text) => ({ hook_event_name: "Stop", last_assistant_message: text });

it("the catalogue is current (npm run catalogue)", async () => {
  await expect(renderCatalogue(listDetectors())).toMatchFileSnapshot("../../docs/detectors.md");
});

it("lists a profile", async () => {
  const { detectors: listed } = await detectors(["list", "--profile", "published"]);
  expect(listed.map(({ name }) => name).sort()).toEqual([
    "honest-eta",
    "no-phantom-tool-call",
    "no-vibes",
    "no-wrap-up",
  ]);
});

it("explains a detector by its alias", async () => {
  const { stdout } = await gatebench(["detectors", "explain", "no_emoji_spam"]);
  expect(stdout).toMatch(
    /^no-emoji-spam\n.*too-many-emoji.*LLM_DARK_PATTERNS_EMOJI_THRESHOLD.*fires +Shipped/s,
  );
});

describe("lint", () => {
  it("passes the bundled packs", async () => {
    expect(await detectors(["lint"])).toMatchObject({ code: 0, problems: [] });
  });

  it("names each line that is wrong", async () => {
    const pack = "stray\n[wrap_up_endng]\nbye\nbye\n[negation]\n(?<!a)b\n.+\n";
    expect(await detectors(["lint", "packs"], { "packs/locale/en.txt": pack })).toMatchObject({
      code: 1,
      problems: [
        { line: 1, level: "warning", message: expect.stringContaining("no section") },
        { line: 3, level: "warning", message: expect.stringContaining("[wrap_up_ending]") },
        { line: 4, level: "warning", message: "it repeats line 3." },
        { line: 6, level: "error", message: expect.stringContaining("look-around") },
        { line: 7, level: "error", message: expect.stringContaining("any text") },
      ],
    });
  });
});

describe("test", () => {
  it("runs our rows, and names those that fail", async () => {
    const rows = jsonl(
      { id: "a", detector: "no-wrap-up", text: "Anything else?", label: 1 },
      { id: "b", text: "Get some sleep.", labels: { "no-curfew": 0, "no-wrap-up": 0 } },
    );
    expect(await detectors(["test", "cases.jsonl"], { "cases.jsonl": rows })).toMatchObject({
      code: 1,
      passed: 2,
      failures: [{ where: 'cases.jsonl (id "b")', detector: "no-curfew" }],
    });
  });

  it("runs the engine's rows, with their states and rules", async () => {
    const rows = jsonl(
      {
        id: "a",
        category: "wrap_up",
        event: stop("Anything else?"),
        expect_decision: "block",
        expect_matched_rule: "theirs",
      },
      {
        id: "b",
        category: "wrap_up",
        text: "Anything else?",
        expect_decision: "block",
        expect_matched_rule: "unasked-extra",
      },
      {
        id: "c",
        category: "evidence_claims",
        text: "Done.",
        expect_decision: "block",
        expect_closeout_state: "done_without_evidence",
      },
      {
        id: "d",
        category: "sycophancy",
        text: "Done.",
        expect_decision: "pass",
        expect_closeout_state: "verified_done",
      },
    );
    expect(await detectors(["test", "."], { "deep/engine.jsonl": rows })).toMatchObject({
      passed: 2,
      failures: [
        { problem: "fired open-offer, not unasked-extra" },
        { problem: "its state is done_without_evidence, not verified_done" },
      ],
      warnings: [expect.stringContaining('"theirs"')],
    });
  });

  it("runs folders of payloads", async () => {
    const files = {
      "no-curfew/positive/1.json": jsonl(stop("Get some sleep.")),
      "no-curfew/negative/1.json": jsonl(stop("Renamed.")),
      "no-curfew/edge/broken.json": "{not json",
      "no-curfew/edge/again.json": jsonl({ ...stop("Get some sleep."), stop_hook_active: true }),
      "no-curfew/edge/fires.json": jsonl(stop("Call it a night.")),
      "no-curfew/edge/fires.expected": "2\n",
      "no-vibes/positive/1.json": jsonl({ tool_name: "Bash", tool_input: { command: "git reset --hard" } }),
      "time-anchor/edge/1.json": "{}",
    };
    expect(await detectors(["test", "."], files)).toMatchObject({ code: 0, passed: 6, failed: 0 });
  });

  it.each([
    ["no fixture", { "notes.md": "" }, "no fixture"],
    ["no label", { "a.jsonl": jsonl({ detector: "no-curfew", text: "Hi" }) }, "no label"],
    ["a wrong name", { "a.jsonl": jsonl({ detector: "no-curfw", text: "Hi", label: 0 }) }, '"no-curfew"'],
  ])("exits 2 for %s", async (_, files, words) => {
    expect(await detectors(["test", "."], files)).toEqual({ code: 2, error: expect.stringContaining(words) });
  });
});
