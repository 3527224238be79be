import { appendFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { fileOf } from "../../tests/support/labelling.ts";
import { VoteLog } from "./log.ts";

const note = (text, item = "1") => ({ by: "ana", item, note: text });
const notes = (log, item = "1") => log.history("ana", item).map((revision) => revision.note);
const emptyLog = () => VoteLog.open(fileOf("votes.jsonl", ""));

describe("VoteLog", () => {
  it("keeps every change, in the order in which two writers made them", async () => {
    const first = await emptyLog();
    const second = await VoteLog.open(first.path);
    first.append("page", [note("a")]);
    second.append("sheet", [note("b\u2028é")]);
    first.append("page", [note("c")]);
    expect(notes(first)).toEqual(["a", "b\u2028é", "c"]);
    expect(notes(await VoteLog.open(first.path))).toEqual(notes(first));
  });

  it("counts a save that is sent again once, even after a later one", async () => {
    const log = await emptyLog();
    for (const key of ["k1", "k2", "k1"]) log.append("page", [note(key)], key);
    expect(notes(log)).toEqual(["k1", "k2"]);
  });

  it("takes an entry whole or not at all wherever it is cut, and loses none that follows", async () => {
    const log = await emptyLog();
    log.append("page", [note("before")]);
    const { length: start } = readFileSync(log.path);
    log.append("sheet", [note("torn é"), note("torn too", "2")]);
    const whole = readFileSync(log.path);
    for (let end = start + 2; end < whole.length - 1; end++) {
      writeFileSync(log.path, whole.subarray(0, end));
      const opened = await VoteLog.open(log.path);
      expect(opened.damagedLines()).toEqual([4]);
      opened.append("page", [note("after")]);
      expect([notes(opened), notes(opened, "2"), opened.damagedLines()]).toEqual([
        ["before", "after"],
        [],
        [4],
      ]);
    }
  });

  it("takes an entry that another process finishes writing later", async () => {
    const log = await emptyLog();
    const line = `${JSON.stringify({ key: "k", at: "", via: "page", changes: [note("slow")] })}\n`;
    for (const part of [line.slice(0, 20), line.slice(20)]) {
      appendFileSync(log.path, part);
      log.refresh();
    }
    expect([notes(log), log.damagedLines()]).toEqual([["slow"], []]);
  });

  it("reads a log that an editor has saved again", async () => {
    const log = await emptyLog();
    log.append("page", [note("a")]);
    log.append("page", [note("b")]);
    const saved = `\ufeff${readFileSync(log.path, "utf8").trim().replaceAll("\n", "\r\n")}`;
    renameSync(fileOf("new", saved), log.path);
    log.refresh();
    expect([notes(log), log.damagedLines()]).toEqual([["a", "b"], []]);
    log.append("page", [note("c")]);
    expect(notes(log)).toEqual(["a", "b", "c"]);
  });

  it("fails, and starts no new file, when the log has gone", async () => {
    const log = await emptyLog();
    rmSync(log.path);
    expect(() => log.append("page", [note("a")])).toThrow(/ENOENT/);
  });
});
