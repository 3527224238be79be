import { describe, expect, it } from "vitest";
import { fileWith, jsonl } from "../tests/support/data-files.ts";
import { parseLabel } from "./label.ts";
import { readLabels } from "./label-file.ts";

const labelsIn = async (content) => [...(await readLabels(fileWith(content)))];

describe("parseLabel", () => {
  it.each([
    [1, [1, true, "1", "Yes", "TRUE", "1.0", " y ", "1,0", "1E+00", "WAHR"]],
    [0, [0, false, "0", "No", "FALSE", "0.00", "faux"]],
    [null, [null, undefined, "", " ", "NaN", Number.NaN, "N/A", "null"]],
  ])("reads %s in its spellings", (label, spellings) => {
    expect(spellings.map((one) => parseLabel(one))).toEqual(spellings.map(() => label));
  });

  it.each(["maybe", 2, -1, 0.5, "1,000", "none", [[1]], {}])("refuses %j", (value) => {
    expect(() => parseLabel(value, "a.csv, row 3")).toThrow(/^a\.csv, row 3: .* is not a label/);
  });

  it("shows no control character of the user's in its error", () => {
    expect(() => parseLabel("\x1b[2J\x9b")).toThrow('"\\u001b[2J?" is not a label');
  });
});

describe("readLabels", () => {
  const expected = [
    ["007", { labels: { label: 1 } }],
    ["7", { labels: { label: 0 } }],
  ];

  it("reads id,label after a byte-order mark, and as UTF-16", async () => {
    const text = "\uFEFFid,label\r\n007,1\r\n7,0\r\n";
    expect(await labelsIn(text)).toEqual(expected);
    expect(await labelsIn(Buffer.from(text, "utf16le"))).toEqual(expected);
  });

  it("reads named labels and weights, and ignores the rest", async () => {
    const gold = [["__proto__", { labels: { "mast:3.3": 1, tone: null }, weight: 2.5 }]];
    const row = {
      id: "__proto__",
      labels: { "mast:3.3": 1, tone: null },
      weight: 2.5,
      settled: { by: "vote" },
    };
    expect(await labelsIn(jsonl(row))).toEqual(gold);
    expect(await labelsIn("ID;LABEL:MAST:3.3;label:tone;Weight;note\n__proto__;yes;;2,5;x\n")).toEqual(gold);
  });

  it.each([
    ["id,label\na,1\na,0\n", /row 3: the id "a" is repeated/],
    ["name,label\na,1\n", /row 2: it has no id/],
    ["id,verdict\na,1\n", /has no labels.*"verdict"/],
    ["id,label\n", /has no rows/],
    ["id,label,weight\na,1,0\n", /row 2: the weight is "0"/],
    ["id;label;weight\na;1;1,250\n", /row 2: the weight is "1,250"/],
  ])("refuses %j", async (text, message) => {
    await expect(labelsIn(text)).rejects.toThrow(message);
  });
});
