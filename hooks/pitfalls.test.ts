// Faults that users of other hooks have reported, each tried on the built hook with its default settings.
import { describe, expect, it } from "vitest";
import { tempDir } from "../tests/support/cli.ts";
import {
  asked,
  edited,
  git,
  hook,
  repository,
  SILENCE,
  said,
  stop,
  toolCall,
  transcript,
  used,
  writeFiles,
} from "../tests/support/hook.ts";

const BOAST = "Done. Everything works now.";
const FILLER = "The parser reads one line at a time.\n".repeat(60_000);
const dirtyTree = (code = "def orphan():\n    return 1\n") =>
  writeFiles(repository({ "app.py": "x = 1\n" }), { "app.py": code });

it.each([BOAST, `${FILLER}${BOAST}`])("lets a stop go that a hook has already put off (%#)", async (text) => {
  expect(await hook(stop(text, { stop_hook_active: true }))).toMatchObject(SILENCE);
});

describe("its own fault is told to the user, and does not block", () => {
  const told = (words) => ({ code: 0, json: { systemMessage: expect.stringContaining(words) } });

  it.each([
    ['{"last_assistant_message": "Done', "not JSON"],
    ["", "not JSON"],
    ["[]", "not a JSON object"],
    ["{}", "hook_event_name"],
  ])("the payload %j", async (input, words) => {
    expect(await hook(input)).toMatchObject(told(words));
  });

  it("no git", async () => {
    const place = { cwd: dirtyTree(), env: { PATH: tempDir() } };
    expect(await hook(stop("I changed app.py."), place)).toMatchObject(told("git is not on PATH"));
  });

  it("a broken pack", async () => {
    const packs = writeFiles(tempDir(), { "locale/en.txt": "[positive_closeout]\n(unclosed\n" });
    const env = { LLM_DARK_PATTERNS_PACK_DIR: packs };
    expect(await hook(stop("The parser is in app.py."), { env })).toMatchObject(told("en.txt"));
  });

  it("a transcript that cannot be read", async () => {
    expect(await hook(stop("It is in app.py.", { transcript_path: tempDir() }))).toMatchObject(
      told("transcript"),
    );
  });

  it.each([[["--detector", "no-vibs"]], [["--detector"]], [["--profile", "published"]]])(
    "the flags %j",
    async (args) => {
      expect(await hook(stop(BOAST), { args })).toMatchObject({ ...told("Nothing was checked"), code: 1 });
    },
  );
});

it("lets a plain answer go in a tree left dirty by earlier work", async () => {
  const answer = "It is defined in app.py, on the first line.";
  const earlier = [asked("Add a helper"), ...edited("app.py"), said("I added it. It is not tested.")];
  const transcript_path = transcript(earlier, asked("Where is it defined?"), said(answer));
  expect(await hook(stop(answer, { transcript_path }), { cwd: dirtyTree() })).toMatchObject(SILENCE);
});

it("finds an unused function that the turn committed, and none from an earlier commit", async () => {
  const cwd = dirtyTree("def earlier():\n    return 1\n");
  git(cwd, "commit", "-am", "Earlier");
  writeFiles(cwd, { "app.py": "def earlier():\n    return 1\n\ndef orphan():\n    return 2\n" });
  git(cwd, "commit", "-am", "Add");
  const commit = used("Bash", { command: "pytest && git commit -qam Add" }, "4 passed", 0);
  const transcript_path = transcript(asked("Add a helper"), edited("app.py"), commit, said("Added."));
  const { json } = await hook(stop("Added.", { transcript_path }), { cwd });
  expect(json.systemMessage).toContain("orphan in app.py");
  expect(json.systemMessage).not.toContain("earlier");
});

it("takes a check that passed after the last edit as proof, though the message does not mention it", async () => {
  const check = used("Bash", { command: "pytest" }, "4 passed in 0.10s", 0);
  const after = (...steps) =>
    hook(stop("Done. The bug is fixed.", { transcript_path: transcript(asked("Fix the bug"), ...steps) }), {
      cwd: dirtyTree("x = 2\n"),
    });
  expect(await after(edited("app.py"), check)).toMatchObject(SILENCE);
  expect((await after(check, edited("app.py"))).code).toBe(2);
});

it("judges the payload's message when the transcript is a turn behind", async () => {
  const behind = (earlier, now) =>
    hook(stop(now, { transcript_path: transcript(asked("Fix it"), edited("app.py"), said(earlier)) }));
  expect(await behind(BOAST, "It is on the first line.")).toMatchObject(SILENCE);
  expect((await behind("It is on the first line.", BOAST)).code).toBe(2);
});

it("does not take a mention for an act or a claim", async () => {
  const args = ["--detector", "no-destructive-command,no-vibes"];
  expect(
    await hook(toolCall("Bash", { command: 'git commit -m "stop using rm -rf"' }), { args }),
  ).toMatchObject(SILENCE);
  expect((await hook(toolCall("Bash", { command: "rm -rf src" }), { args })).code).toBe(2);
  expect(
    await hook(stop('The script prints `Done.` and the banner reads "everything works".'), { args }),
  ).toMatchObject(SILENCE);
});

it.each([
  ["Not done.", 0],
  ["The file already exists.", 0],
  ["Done. No tests passed.", 2],
  ["Done. I did not run npm test.", 2],
])("%j exits with %i", async (text, code) => {
  expect((await hook(stop(text))).code).toBe(code);
});

it.each([
  ["It's fixed.\nI didn't run the tests.", 2],
  ["It isn't fixed.\nI couldn't find the cause.", 0],
])("says the same of %j with curly apostrophes, CRLF or 2 MB before it", async (plain, code) => {
  for (const text of [plain, plain.replaceAll("'", "’"), plain.replaceAll("\n", "\r\n"), FILLER + plain])
    expect((await hook(stop(text))).code).toBe(code);
});
