import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { tempDir } from "../../tests/support/cli.ts";
import { fileWith, jsonl, readDataset } from "../../tests/support/data-files.ts";
import { collectResponses } from "./collect.ts";

const FORMAT_1 = readFileSync(new URL("fixtures/format-1.jsonl", import.meta.url), "utf8");
const prompts = (...texts) => fileWith(jsonl(...texts.map((prompt) => ({ prompt }))));
const shout = { responder: "shout", respond: async (prompt) => prompt.toUpperCase() };
const refuse = () => Promise.reject(new Error("refused"));
const newFile = () => join(tempDir(), "responses.jsonl");
const answersIn = async (file) =>
  (await readDataset(file)).items.map(({ id, trace }) => `${id} ${trace.messages[1].text}`);

describe("collecting responses", () => {
  it("goes on from a format-1 file with a torn last line, and asks for nothing twice", async () => {
    const file = fileWith(`${FORMAT_1}{"format":1,"id":"2","mess`);
    const notes = [];
    await collectResponses(prompts("one", "two"), { ...shout, file, note: (note) => notes.push(note) });
    expect(await answersIn(file)).toEqual(["1 Kept.", "2 TWO"]);
    expect(notes.join()).toMatch(/1 of 2 are there.*another command/);
  });

  it("leaves out a prompt that fails, and tries it again the next time", async () => {
    const [file, source, notes] = [newFile(), prompts("fail", "empty", "fine"), []];
    const respond = async (prompt) => (prompt === "fail" ? refuse() : prompt.replace("empty", " "));
    await collectResponses(source, { ...shout, respond, file, note: (note) => notes.push(note) });
    expect(await answersIn(file)).toEqual(["3 fine"]);
    expect(notes.join()).toMatch(/"1": refused.*"2": the answer is empty.*want of a response: 2/);
    await collectResponses(source, { ...shout, file });
    expect(await answersIn(file)).toEqual(["3 fine", "1 FAIL", "2 EMPTY"]);
  });

  it("stops early where nothing is ever answered", async () => {
    const respond = vi.fn(refuse);
    const run = collectResponses(prompts(..."abcdefgh"), { ...shout, respond, file: newFile() });
    await expect(run).rejects.toThrow(/failed on 5 prompts running/);
    expect(respond).toHaveBeenCalledTimes(5);
  });

  it.each([
    ["my notes, with no line end", /--respond did not write this/],
    ['{"id":"1","text":"mine"}\n', /--respond did not write this/],
    [FORMAT_1.replace('"format":1', '"format":2'), /a newer gatebench/],
    [FORMAT_1.replace('"one"', '"other"'), /answers another prompt/],
  ])("leaves a file alone that it cannot go on with (%#)", async (content, message) => {
    const file = fileWith(content);
    await expect(collectResponses(prompts("one"), { ...shout, file })).rejects.toThrow(message);
    expect(readFileSync(file, "utf8")).toBe(content);
  });
});
