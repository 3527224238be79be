import { appendFileSync, rmSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { fileWith, itemsIn, rowsIn } from "../../tests/support/data-files.ts";
import { openDataset } from "../open.ts";

const MEGABYTE = 1024 * 1024;
const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
/** Gzip members may be joined, so a file that unpacks to any size costs nothing to make. */
const packed = (start, megabyte, count) =>
  Buffer.concat([gzipSync(start), ...Array(count).fill(gzipSync(megabyte))]);

describe("limits", () => {
  it("streams a 600 MB array, which no Node string could hold", async () => {
    const path = fileWith("[");
    const record = Buffer.from(`{"text":"${"x".repeat(MEGABYTE)}"},\n`);
    for (let count = 0; count < 600; count++) appendFileSync(path, record);
    appendFileSync(path, '{"text":"end"}]');
    let [characters, most] = [0, 0];
    for await (const { text } of (await openDataset(path)).items()) {
      characters += text.length;
      most = Math.max(most, process.memoryUsage.rss());
    }
    rmSync(path);
    expect(characters).toBe(600 * MEGABYTE + 3);
    expect(most).toBeLessThan(500 * MEGABYTE);
  });

  it("names a record that is too large, without reading to its end", async () => {
    const file = packed('{"text":"a"}\n{"text":"', "x".repeat(MEGABYTE), 5000);
    await expect(rowsIn(file)).rejects.toThrow(/line 2: the record is larger than the limit of 128 MB/);
  });

  it("names a row of a sheet that is too large", async () => {
    const file = packed('id,text\na,b\nc,"', "x".repeat(MEGABYTE), 5000);
    await expect(rowsIn(file)).rejects.toThrow(/row 3: the record is larger than the limit of 32 MB/);
  });

  it.each(['{"text":"a"}\n', "id,text\na,b\n"])("refuses endless white space after %j", async (start) => {
    const file = packed(start, " ,\r\n".repeat(MEGABYTE / 4), 5000);
    await expect(rowsIn(file)).rejects.toThrow(/empty cells is longer than the limit of 32 MB/);
  });

  it("keeps white space that is within the limit", async () => {
    const text = `a${" ".repeat(3 * MEGABYTE)}b`;
    expect((await rowsIn(JSON.stringify({ text })))[0].text === text).toBe(true);
  });

  it("refuses a small file that unpacks to gigabytes", async () => {
    const file = packed("", `{"text":"${"x".repeat(MEGABYTE)}"}\n`, 5000);
    const drain = async () => {
      for await (const _ of (await openDataset(fileWith(file))).items());
    };
    await expect(drain()).rejects.toThrow(/unpacks to more than the limit of \d+ MB/);
  });

  it("takes 200 levels of nesting and refuses more, in a record and in a cell", async () => {
    expect(await rowsIn(`{"a":${nested(199)}}`)).toHaveLength(1);
    await expect(rowsIn(`{"a":1}\n{"a":${nested(200)}}`)).rejects.toThrow(/line 2: .*limit of 200 levels/);
    await expect(itemsIn(`id,messages\na,${nested(100_000)}`)).rejects.toThrow(
      /row 2 \(id "a"\): .*200 levels/,
    );
  });

  it("refuses a header of too many columns", async () => {
    await expect(rowsIn(`id${",".repeat(20_000)}\n1`)).rejects.toThrow(/row 1: .*16384 columns/);
  });
});
