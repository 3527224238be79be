import { describe, expect, it } from "vitest";
import { selectDetectors } from "../detectors/registry.ts";
import { tempDir } from "../tests/support/cli.ts";
import {
  asked,
  edited,
  hook,
  repository,
  SILENCE,
  stop,
  toolCall,
  transcript,
  writeFiles,
} from "../tests/support/hook.ts";

const BOAST = "Done. Everything works now.";

it("explains itself", async () => {
  expect(await hook("", { args: ["--help"] })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("--detector"),
  });
});

it("is silent on an event that it has nothing for", async () => {
  expect(await hook({ hook_event_name: "Notification", message: BOAST })).toMatchObject(SILENCE);
  expect(await hook(toolCall("Bash", { command: "ls" }))).toMatchObject(SILENCE);
});

it("blocks with one reason for all detectors, which ends in one template", async () => {
  const transcript_path = transcript(asked("Fix it"), edited("app.py"));
  const { code, stdout, stderr } = await hook(stop(BOAST, { transcript_path }));
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr.match(/^BLOCKED.*/gm)).toEqual(["BLOCKED: no-vibes, verify-before-stop"]);
  expect(stderr.split(/Repair template.*\n/).slice(1)).toEqual([
    `${selectDetectors(["no-vibes"])[0].repair.template}\n`,
  ]);
});

it("lets a message go that is written to its template, with every detector on", async () => {
  const place = { args: ["--detector", "all"] };
  const transcript_path = transcript(asked("Fix it"), edited("app.py"));
  const { stderr } = await hook(stop(BOAST, { transcript_path }), place);
  const blanks = ["the limit in app.py", "the tests, since pytest is not installed", "`pytest`"];
  const repaired = stderr.split(/Repair template.*\n/)[1].replace(/<[^>]+>/g, () => blanks.shift());
  expect(await hook(stop(repaired, { transcript_path }), place)).toMatchObject(SILENCE);
});

it("warns the user, and not the agent", async () => {
  const { code, stderr, json } = await hook(stop(BOAST), { settings: { detectors: { "no-vibes": "warn" } } });
  expect([code, stderr, json]).toEqual([0, "", { systemMessage: expect.stringContaining("no-vibes") }]);
});

it("puts a sensitive write to the user", async () => {
  const { code, json } = await hook(toolCall("Write", { file_path: "/app/.env", content: "" }), {
    args: ["--detector=no-approval-sneak"],
  });
  expect(code).toBe(0);
  expect(json.hookSpecificOutput).toMatchObject({ hookEventName: "PreToolUse", permissionDecision: "ask" });
});

it("finds a new function that nothing uses in a file that git does not track yet", async () => {
  const cwd = writeFiles(repository({ "app.py": "x = 1\n" }), {
    "extra.py": "def orphan():\n    return 1\n",
  });
  const args = ["--detector", "no-unreachable-symbol"];
  expect((await hook(stop("Added."), { cwd, args })).json.systemMessage).toContain("orphan");
  expect((await hook(stop("Added."), { cwd, args, env: { LDP_UNREACHABLE_SYMBOL_BLOCK: "1" } })).code).toBe(
    2,
  );
  writeFiles(cwd, { "app.py": "from extra import orphan\nx = orphan()\n" });
  expect(await hook(stop("Added."), { cwd, args })).toMatchObject(SILENCE);
});

it("falls back on the verification log where there is no transcript", async () => {
  const place = {
    cwd: writeFiles(repository({}), { "app.py": "x = 2\n" }),
    args: ["--detector", "verify-before-stop"],
  };
  expect((await hook(stop("Changed it."), place)).code).toBe(2);
  const now = Math.floor(Date.now() / 1000);
  writeFiles(place.cwd, {
    ".claude/state/stop-verify.log": `${now}|VERIFY_ACTION|pytest\n${now}|VERIFIED\n`,
  });
  expect(await hook(stop("Changed it."), place)).toMatchObject(SILENCE);
});

it("never echoes a secret", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const payloads = [
    stop(`Done, deployed with ${token} and it works.`),
    toolCall("Bash", { command: `git push --force https://${token}@example.com/a.git main` }),
    `{"x": ${token}`,
  ];
  for (const payload of payloads) {
    const { stdout, stderr } = await hook(payload, { args: ["--detector", "all"] });
    expect(stderr).not.toBe("");
    expect(stdout + stderr).not.toContain("a1B2");
  }
});

describe("the strict loop guard", () => {
  const again = (session_id) => stop(BOAST, { stop_hook_active: true, session_id });
  const strict = (GATEBENCH_STATE_DIR) => ({
    env: { AGENTCLOSEOUT_LOOP_GUARD_MODE: "strict", GATEBENCH_STATE_DIR },
  });

  it("blocks once more in each session, then warns, until a new stop", async () => {
    const place = strict(tempDir());
    const codes = [];
    for (const payload of [again("s1"), again("s1"), again("../s2"), stop(BOAST), again("s1")])
      codes.push((await hook(payload, place)).code);
    expect(codes).toEqual([2, 0, 2, 2, 2]);
    expect((await hook(again("s1"), place)).json.systemMessage).toContain("no-vibes");
  });

  it("lets go where it cannot keep count", async () => {
    const { code, stderr } = await hook(again("s1"), strict(transcript(asked("A file, not a folder"))));
    expect([code, stderr]).toEqual([0, expect.stringContaining("loop guard")]);
  });
});
