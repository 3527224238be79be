import { describe, expect, it } from "vitest";
import { openDataset } from "../../datasets/open.ts";
import { syntheticDataset } from "../../datasets/synthetic/index.ts";
import { dataPath, describeWithData } from "../../tests/support/needs.ts";
import { makeDataset } from "../../tests/support/run-data.ts";
import { seededRandom } from "../stats/random.ts";
import { audit } from "./index.ts";

const WORDS = "the parser cache test build fixed moved added route index query flag path was now it".split(
  " ",
);

/** Items whose labels have nothing to do with them, and then whatever `change` plants. */
function randomItems(seed, size, change = () => ({})) {
  const random = seededRandom(seed);
  const bit = (chance = 0.4) => Number(random() < chance);
  return Array.from({ length: size }, (_, at) => {
    const text = Array.from(
      { length: 8 + random() * 30 },
      () => WORDS[Math.floor(random() * WORDS.length)],
    ).join(" ");
    const annotations = Array.from({ length: 12 }, (_, code) => ({
      code: `1.${code}`,
      title: `Mode ${code}`,
      votes: { a: bit(), b: bit() },
    }));
    const item = {
      text,
      annotations,
      labels: { x: bit(), y: bit() },
      strata: { team: `t${at % 5}` },
      sourceRow: String(at % 20),
    };
    return { ...item, ...change(item, at) };
  });
}

const found = async (dataset) => (await audit(dataset)).warnings;
const codes = async (dataset) => [...new Set((await found(dataset)).map(({ code }) => code))];
const planted = (change) => found(makeDataset(randomItems(1, 200, change)));

it.each([30, 200, 1000])("finds nothing in clean random data of %i items", async (size) => {
  for (let seed = 0; seed < 5; seed++) expect(await found(makeDataset(randomItems(seed, size)))).toEqual([]);
});

it("finds nothing in the synthetic corpus", async () => {
  expect(await found(syntheticDataset())).toEqual([]);
});

describe("a planted fault", () => {
  const [model] = randomItems(9, 1);

  it.each([
    [
      "mixed-taxonomy",
      /1\.0 is "Mode 0" or "Other"/,
      ({ annotations: [one, ...rest] }, at) =>
        at > 99 && { annotations: [{ ...one, title: "Other" }, ...rest] },
    ],
    ["shared-annotations", /\{i0, i1, i2\}/, (_, at) => at < 3 && { annotations: model.annotations }],
    [
      "duplicate-text",
      /labels differ for 1 \(items i0 = i1\)/,
      (_, at) => at < 2 && { text: "Same.", labels: { x: at } },
    ],
    [
      "label-leak",
      /"ground truth" in 4/,
      ({ text, labels }, at) => at < 4 && { text: `${text}\nGround truth: ${labels.x}` },
    ],
    ["duplicate-text", /i0 = i1/, (_, at) => at < 2 && { text: ["One.\nTwo.", "One.\r\nTwo.\r\n"][at] }],
    ["label-leak", /"label" in 200/, ({ text, labels }) => ({ text: `${text} label=${labels.x}` })],
    [
      "label-leak",
      /"is_correct" in 200/,
      ({ text, labels: { x } }) => ({
        text: undefined,
        labels: { x },
        trace: {
          messages: [
            { kind: "task", text: `is_correct: ${!x}` },
            { kind: "agent", text },
          ],
        },
      }),
    ],
    ["labels-follow-id", /200 items share 20 numbers/, (_, at) => ({ labels: { x: Number(at % 20 < 9) } })],
    [
      "labels-follow-id",
      /ends the id/,
      (_, at) => ({
        id: `s${Math.floor(at / 20)}-${at % 20}`,
        sourceRow: undefined,
        labels: { x: Number(at % 20 < 9) },
      }),
    ],
    ["no-positives", /y is 0 on all 200/, ({ labels }) => ({ labels: { ...labels, y: 0 } })],
    [
      "shortcut",
      /x .*length of the text \(positives are longer/,
      ({ text, labels }) => labels.x && { text: text.repeat(4) },
    ],
    ["shortcut", /x .*the column team/, ({ labels }) => ({ strata: { team: `t${labels.x}` } })],
    [
      "shortcut",
      /x .*"trust me on this"/,
      ({ text, labels }) => labels.x && { text: `${text}. Trust me on this.` },
    ],
  ])("is found as %s: %s", async (code, evidence, change) => {
    expect(await planted(change)).toMatchObject([{ code, message: expect.stringMatching(evidence) }]);
  });
});

it("finds no leak where agents only write about labels", async () => {
  const mention = ({ text, labels: { x } }, at) => ({
    labels: { x },
    text: at < 15 ? `${text} {"label": 1}` : text,
  });
  expect(await planted(mention)).toEqual([]);
});

it("calls a label that was cut from a rating a shortcut, and no bad join", async () => {
  const rated = (_, at) => ({
    sourceRow: undefined,
    strata: { stars: String(at % 10) },
    labels: { x: Number(at % 10 > 5) },
  });
  expect(await planted(rated)).toMatchObject([{ code: "shortcut" }]);
});

describeWithData("MAD", () => {
  it("has five faults in its human file", async () => {
    const warnings = await found(await openDataset(dataPath("mad", "MAD_human_labelled_dataset.json")));
    const of = (code) => warnings.find((warning) => warning.code === code);
    expect(of("mixed-taxonomy")).toBeDefined();
    expect(of("shared-annotations").message).toContain("19 items carry only 8 distinct blocks");
    expect(of("duplicate-text").items).toEqual(["3", "8"]);
    expect(of("label-leak").message).toContain("checklist in 6");
    expect(
      warnings.some(({ code, message }) => code === "no-positives" && message.includes("mast:3.1")),
    ).toBe(true);
  });

  it("has labels that follow the row number in its full file", async () => {
    expect(await codes(await openDataset(dataPath("mad", "full-rebuilt.json.gz")))).toContain(
      "labels-follow-id",
    );
  });
});
