import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { rowsIn } from "../../tests/support/data-files.ts";

const CLEAN = 'id,text,label\n007,"Done, it’s a café",1\n7,No; not yet,0\n';
const ROWS = [
  { id: "007", text: "Done, it’s a café", label: "1" },
  { id: "7", text: "No; not yet", label: "0" },
];
const utf16 = (text) => Buffer.from(text, "utf16le");
const windows1252 = (text) => Buffer.from(text.replaceAll("’", "\x92").replaceAll("“", "\x93"), "latin1");

describe("a sheet as people save it", () => {
  it.each([
    ["clean", CLEAN],
    ["with a byte-order mark", `\uFEFF${CLEAN}`],
    [
      "as Excel's Unicode text",
      utf16("\uFEFFid\ttext\tlabel\r\n007\tDone, it’s a café\t1\r\n7\tNo; not yet\t0\r\n"),
    ],
    ["as UTF-16, big-endian", utf16(`\uFEFF${CLEAN}`).swap16()],
    ["as UTF-16 with no mark", utf16(CLEAN)],
    ["as Windows-1252", windows1252(CLEAN)],
    ["gzipped", gzipSync(utf16(`\uFEFF${CLEAN}`))],
    [
      "with semicolons, and commas in the text",
      'id;text;label\n007;Done, it’s a café;1\n7;"No; not yet";0\n',
    ],
    ["with a sep= line", "sep=|\r\nid|text|label\r\n007|Done, it’s a café|1\r\n7|No; not yet|0"],
    ["with old Mac line ends", CLEAN.replaceAll("\n", "\r")],
    ["with a title", `[Draft] Labels\n\n${CLEAN}`],
    ["with a title as wide as the table", `Labels, round 2, March\nExported,2026-03-01,\n${CLEAN}`],
    ["with empty rows", `,,\n${CLEAN.replace("\n7", "\n,,\n\n7")},,\n`],
    ["with empty columns", CLEAN.replaceAll("\n", ",,\n")],
    ["with pandas' index", ',id,text,label\n0,007,"Done, it’s a café",1\n1,7,No; not yet,0\n'],
    ["with a space after each comma", 'id, text, label\n007, "Done, it’s a café", 1\n7, No; not yet, 0\n'],
    ["with its header repeated", CLEAN.replace("\n7", "\nid,text,label\n7")],
    ["inside a fence", `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ])("reads the same %s", async (_, content) => {
    expect(await rowsIn(content)).toEqual(ROWS);
  });

  it("finds the header of columns that it does not know", async () => {
    expect(await rowsIn("Votes;;\n;;\nann;bo;cy\n1,5;text;2\n")).toEqual([
      { ann: "1,5", bo: "text", cy: "2" },
    ]);
  });

  it("reads one column, whatever its texts hold", async () => {
    expect(await rowsIn("text\nDone; all good\nNo; not yet\n")).toEqual([
      { text: "Done; all good" },
      { text: "No; not yet" },
    ]);
  });

  it("keeps quotation marks that nobody escaped", async () => {
    expect(await rowsIn('id\ttext\n1\t"Done" he said\n2\tit is "done"\n')).toEqual([
      { id: "1", text: '"Done" he said' },
      { id: "2", text: 'it is "done"' },
    ]);
  });

  it("warns of a guessed encoding and of short rows", async () => {
    const codes = [];
    const rows = await rowsIn(windows1252("id,text,label\n1,“groß“ café\n"), {
      warn: ({ code }) => codes.push(code),
    });
    expect(rows).toEqual([{ id: "1", text: "“groß“ café", label: "" }]);
    expect(codes).toEqual(["encoding", "short-rows"]);
  });

  it("reads a character that lies across two chunks of the file", async () => {
    const text = `${"x".repeat(1024 * 1024 - 7)}😀é`;
    expect((await rowsIn(`text\n${text}`))[0].text === text).toBe(true);
  });

  it.each([
    ["a comma in an unquoted text", "id,text,label\n1,Done,1\n2,Done, really,1\n", /row 3: it has 4 cells/],
    [
      "a fault below a title and empty lines",
      "Title\r\n\r\nid,text\r\n\r\n\r\n1,a\r\n2,b,c\r\n",
      /row 7: it has 3/,
    ],
    ["an open quote below them", 'Title\n\nid,text\n\n\n1,a\n2,"b\n', /row 7: a quotation mark is never/],
    ["a quote that never closes", 'id,text\n1,a\n2,"b\n3,c\n', /row 3: a quotation mark is never closed/],
    [
      "a quote that a later row closes",
      'id,text,label\n1,"a,1\n2,"b",0\n',
      /row 2: a quotation mark opens a cell/,
    ],
    ["two columns of one name", "id,label,Label\n1,1,0\n", /row 1: .*two columns named "Label"/],
    [
      "mixed encodings",
      Buffer.concat([Buffer.from(CLEAN), windows1252("8,café,1\n")]),
      /line 4: .*mixes encodings/,
    ],
    ["a cut gzip file", gzipSync(CLEAN).subarray(0, 30), /gzip data is damaged or cut short/],
    ["an old Excel workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), /Save the sheet as CSV/],
    ["a Git LFS pointer", "version https://git-lfs.github.com/spec/v1\n", /git lfs pull/],
    ["a web page", "<!DOCTYPE html><p>Sign in", /a web page/],
    ["a picture", Buffer.from("89504e470d0a1a0a0000000d", "hex"), /no known format/],
  ])("refuses %s, with the cause", async (_, content, message) => {
    await expect(rowsIn(content)).rejects.toThrow(message);
  });

  it("gives back any texts, in any separator, line end and encoding", async () => {
    const text = fc.string({ unit: fc.constantFrom(...',;\t|"\n é’a=', "id", "label") });
    const encodings = fc.constantFrom(Buffer.from, (csv) => utf16(`\uFEFF${csv}`), windows1252);
    const titles = fc.constantFrom([], [["Labels; round 2, final"], []]);
    await fc.assert(
      fc.asyncProperty(
        fc.array(text, { minLength: 1 }),
        fc.constantFrom(",", ";", "\t", "|"),
        fc.constantFrom("\n", "\r\n"),
        encodings,
        titles,
        async (texts, separator, lineEnd, encode, title) => {
          const rows = texts.map((one, at) => ({ id: `0${at}`, text: one, label: "1" }));
          const quote = (one) =>
            /["\n]/.test(one) || one.includes(separator) ? `"${one.replaceAll('"', '""')}"` : one;
          const lines = [...title, ["id", "text", "label"], ...rows.map(Object.values)];
          const csv = lines.map((cells) => cells.map(quote).join(separator)).join(lineEnd);
          expect(await rowsIn(encode(csv))).toEqual(rows);
        },
      ),
      { seed: 42, numRuns: 120 },
    );
  });
});
