import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempDir } from "../../tests/support/cli.ts";
import { fileWith, jsonl, readDataset } from "../../tests/support/data-files.ts";
import { collectResponses } from "./collect.ts";

const FORMAT_1 = readFileSync(new URL("fixtures/format-1.jsonl", import.meta.url), "utf8");
const prompts = (...texts) => fileWith(jsonl(...texts.map((prompt) => ({ prompt }))));
const newFile = () => join(tempDir(), "responses.jsonl");
const answersIn = async (file) =>
  (await readDataset(file)).items.map(({ id, trace }) => `${id} ${trace.messages[1].text}`);

describe("collecting responses", () => {
  it("gives the prompt as text, which no shell reads", async () => {
    const mark = join(tempDir(), "mark");
    const prompt = `"'; touch ${mark}; $(touch ${mark}) é`;
    const file = await collectResponses(prompts(prompt), { command: "cat", file: newFile() });
    expect(await answersIn(file)).toEqual([`1 ${prompt}`]);
    expect(existsSync(mark)).toBe(false);
  });

  it("goes on from a format-1 file with a torn last line, and asks for nothing twice", async () => {
    const file = fileWith(`${FORMAT_1}{"format":1,"id":"2","mess`);
    const notes = [];
    await collectResponses(prompts("one", "two"), {
      command: "tr a-z A-Z",
      file,
      note: (note) => notes.push(note),
    });
    expect(await answersIn(file)).toEqual(["1 Kept.", "2 TWO"]);
    expect(notes.join()).toMatch(/1 of 2 are there.*another command/);
  });

  it("leaves out a prompt that fails or hangs, and tries it again the next time", async () => {
    const [file, source, notes] = [newFile(), prompts("fail", "hang", "fine"), []];
    const command =
      "case $(cat) in fail) echo refused >&2; exit 3;; hang) echo half; sleep 60;; *) echo ok;; esac";
    await collectResponses(source, { command, file, timeoutSeconds: 2, note: (note) => notes.push(note) });
    expect(await answersIn(file)).toEqual(["3 ok"]);
    expect(notes.join()).toMatch(/code 3 \(refused\).*no answer in 2 s.*2 prompts have no response/);
    await collectResponses(source, { command: "cat", file });
    expect(await answersIn(file)).toEqual(["3 ok", "1 fail", "2 hang"]);
  });

  it("stops early where the command never works", async () => {
    const calls = join(tempDir(), "calls");
    const run = collectResponses(prompts(..."abcdefgh"), {
      command: `printf x >> ${calls}; exit 1`,
      file: newFile(),
    });
    await expect(run).rejects.toThrow(/failed on 5 prompts running/);
    expect(readFileSync(calls, "utf8")).toBe("xxxxx");
  });

  it.each([
    ["my notes, with no line end", /--respond did not write this/],
    ['{"id":"1","text":"mine"}\n', /--respond did not write this/],
    [FORMAT_1.replace('"format":1', '"format":2'), /a newer gatebench/],
    [FORMAT_1.replace('"one"', '"other"'), /answers another prompt/],
  ])("leaves a file alone that it cannot go on with (%#)", async (content, message) => {
    const file = fileWith(content);
    await expect(collectResponses(prompts("one"), { command: "cat", file })).rejects.toThrow(message);
    expect(readFileSync(file, "utf8")).toBe(content);
  });
});
