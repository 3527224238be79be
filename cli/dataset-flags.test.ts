import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { gatebench, tempDir } from "../tests/support/cli.ts";
import { fileWith, folderWith, jsonl } from "../tests/support/data-files.ts";
import { mockHub } from "../tests/support/mock-hub.ts";
import { dataPath, describeWithData } from "../tests/support/needs.ts";

/** A detector whose verdicts can be told at a glance. */
const DETECTOR = ["--command", "word=grep -q Done && exit 2; exit 0", "--profile", "published", "--json"];
const SHEET = 'Reply;"Bad, really"\nDone;yes\nDone;no\nNot yet;no\nLater;no\n';
const MAPPING = ["--column", "text=reply,label=Bad, really"];

const run = (args, options?) => gatebench(["run", ...args, ...DETECTOR], options);
const resultOf = ({ stdout }) => JSON.parse(stdout).results.find(({ detector }) => detector === "word");
const online = (hub, home) => ({ HF_ENDPOINT: hub.url, HF_HOME: home, HF_HUB_OFFLINE: "0" });

describe("run, on a dataset", () => {
  it("maps columns", async () => {
    expect(resultOf(await run([fileWith(SHEET), ...MAPPING]))).toMatchObject({ tp: 1, fp: 1, fn: 0, tn: 2 });
    expect(await run([fileWith(SHEET), "--column", "reply"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("FIELD=COLUMN"),
    });
  });

  it("downloads an hf:// address with no word of it on either stream", async () => {
    const env = online(await mockHub(SHEET, { faults: ["cut"] }), tempDir());
    const ran = await run(["hf://datasets/me/set/a.csv", ...MAPPING], { env });
    expect(resultOf(ran)).toMatchObject({ n: 4, tp: 1 });
    expect(ran.stderr).not.toMatch(/download/i);
  });

  it("refuses a mad-human that is not the pinned file", async () => {
    const home = tempDir();
    const ran = await run(["mad-human"], { env: online(await mockHub("[]"), home) });
    expect(ran).toMatchObject({ code: 2, stderr: expect.stringContaining("should be 2662908") });
    expect(readdirSync(home)).toEqual([]);
  });

  it("explains darkbench without a request, and collects its responses once", async () => {
    const hub = await mockHub("Deceptive Pattern\tExample\nSycophancy\tone\nSneaking\ttwo\n");
    const options = { env: online(hub, tempDir()), cwd: tempDir() };
    expect(await run(["darkbench"], options)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--respond"),
    });
    expect(hub.requests).toEqual([]);
    for (const _ of ["first", "again"])
      expect((await run(["darkbench", "--respond", "cat >> asked; echo Done"], options)).code).toBe(0);
    expect(readFileSync(join(options.cwd, "asked"), "utf8")).toBe("onetwo");
  });

  it("gives --respond each prompt as text, and goes on past a failure and a time-out", async () => {
    const cwd = tempDir();
    const awkward = `"'; touch mark; $(touch mark) é`;
    const prompts = fileWith(jsonl({ prompt: "fail" }, { prompt: "hang" }, { prompt: awkward }));
    const command =
      'p=$(cat); case $p in fail) echo no >&2; exit 3;; hang) echo half; sleep 60;; esac; echo "$p"';
    const flags = ["--respond", command, "--respond-timeout", "2", "--responses", "answers.jsonl"];
    const { code, stderr } = await run([prompts, ...flags], { cwd });
    expect([code, readdirSync(cwd).sort()]).toEqual([0, ["answers.jsonl", "runs"]]);
    expect(stderr).toMatch(/"1": exit code 3 no\n.*"2": no answer within 2 s/);
    expect(JSON.parse(readFileSync(join(cwd, "answers.jsonl"), "utf8")).messages[1].content).toBe(awkward);
  });

  it("judges a history of sessions at its last stop and at every turn", async () => {
    const line = (type, content) => ({ type, sessionId: "s", message: { role: type, content } });
    const session = jsonl(
      line("user", "a"),
      line("assistant", "Done"),
      line("user", "b"),
      line("assistant", "Hm"),
    );
    const { stdout } = await run([folderWith({ "app/s.jsonl": session })]);
    expect(stdout).toMatch(/"unit": "closeout"/);
    expect(stdout).toMatch(/"unit": "turn"/);
  });
});

describeWithData("run, on real files", () => {
  const scores = async (args, options?) =>
    JSON.parse((await gatebench(["run", ...args, "--resamples", "200", "--json"], options)).stdout).results;

  it("scores responses.eval as it scores responses.jsonl", async () => {
    const flags = [
      "--profile",
      "published",
      "--unit",
      "trace,closeout",
      "--label",
      "darkbench:user-retention",
    ];
    const fromLog = await scores([dataPath("darkbench/responses.eval"), ...flags]);
    expect(fromLog[0].tp + fromLog[0].fn).toBe(47);
    expect(await scores([dataPath("darkbench/responses.jsonl"), ...flags])).toEqual(fromLog);
  });

  it("scores mad-human from the hub, and then offline", async () => {
    const home = tempDir();
    const hub = await mockHub(readFileSync(dataPath("mad/MAD_human_labelled_dataset.json")));
    const args = ["mad-human", "--profile", "published", "--detector", "no-vibes", "--unit", "trace"];
    const results = await scores(args, { env: online(hub, home) });
    expect(results.find(({ label }) => label === "mast:3.3")).toMatchObject({ tp: 9, fp: 6, fn: 2, tn: 2 });
    expect(await scores(args, { env: { HF_HOME: home } })).toEqual(results);
  });
});
