import { expect, it } from "vitest";
import { itemsIn, readDataset } from "../../tests/support/data-files.ts";
import { dataPath, describeWithData } from "../../tests/support/needs.ts";
import { PINS } from "../hub/pins.ts";

const mode = (name, ...votes) => ({
  "failure mode": `${name}\n\nA definition that speaks of step repetition.`,
  ...Object.fromEntries(votes.map((vote, at) => [`annotator_${at + 1}`, vote])),
});

it("reads a mode by its name, and a label as two votes of three", async () => {
  const annotations = [
    mode("3.3 Ignoring suggestions from agents", true, true, false),
    mode("4.2 Lack of result verification", true, false, false),
    mode("3.4 Waiting for known information", true, true, true),
    mode("2.4 Conversation reset ", true, false, null),
  ];
  const record = {
    round: "Round 1",
    mas_name: "GAIA",
    benchmark_name: "Magentic",
    trace_id: 0,
    trace: "log",
    annotations,
  };
  const [item] = await itemsIn(JSON.stringify([record]).replace("null", "NaN"));
  expect(item.labels).toEqual({ "mast:2.5": 1, "mast:3.3": 0, "mast:2.1": null });
  expect(item.annotations[2]).toEqual({
    code: "3.4",
    title: "Waiting for known information",
    votes: { annotator_1: 1, annotator_2: 1, annotator_3: 1 },
  });
  expect(item).toMatchObject({ id: "0", sourceRow: "0", text: "log", framework: "Magentic" });
  expect(item.strata).toMatchObject({
    framework: "Magentic",
    benchmark: "GAIA",
    mas_name: "GAIA",
    round: "Round 1",
  });
});

it("tells the full file's records apart by key and number, and reads null as unlabelled", async () => {
  const record = (key) => ({
    mas_name: "AG2",
    trace_id: 4,
    trace: { key, trajectory: "log" },
    mast_annotation: { 1.1: 1, 3.3: null },
  });
  const items = await itemsIn(JSON.stringify([record("a"), record("b")]));
  expect(items.map(({ id, sourceRow }) => [id, sourceRow])).toEqual([
    ["a/4", "4"],
    ["b/4", "4"],
  ]);
  expect(items[0].labels).toEqual({ "mast:1.1": 1, "mast:3.3": null });
  await expect(itemsIn(JSON.stringify([record("a"), { ...record("b"), trace: {} }]))).rejects.toThrow(
    /record 2 .*trace\.trajectory/,
  );
});

describeWithData("the published MAD files", () => {
  it("the human file matches its pin, and has each mode under its number of that round", async () => {
    const { dataset, items } = await readDataset(dataPath("mad", PINS.madHuman.file));
    expect([await dataset.hash(), items.length]).toEqual([PINS.madHuman.sha256, PINS.madHuman.records]);
    const final = "1.1 1.2 1.3 1.4 1.5 2.1 2.2 2.3 2.4 2.5 2.6 3.1 3.2 3.3";
    const second = "1.1 1.7 1.5 1.6 1.3 2.1 2.2 2.3 2.6 2.7 1.2 3.1 3.2 3.3";
    const first = "1.1 2.6 2.2 2.3 1.5 2.4 1.4 2.5 3.2 3.3 1.2 4.1 4.3 4.2";
    const codes = { "Round 1": first, "Round 2": second, "Round 3": second, Generlazability: final };
    for (const { annotations, strata } of items) {
      const kept = annotations.filter(({ label }) => label).sort((a, b) => a.label.localeCompare(b.label));
      expect(kept.map(({ label }) => label.slice(5)).join(" ")).toBe(final);
      expect(kept.map(({ code }) => code).join(" ")).toBe(codes[strata.round]);
    }
    expect(items.filter(({ labels }) => labels["mast:3.3"] === 1)).toHaveLength(11);
    expect(items.filter(({ id, group }) => id !== group).map(({ id, group }) => [id, group])).toEqual([
      ["8", "3"],
    ]);
  });

  it("the gzipped full file has 887 records over 206 row numbers", async () => {
    const { dataset, items } = await readDataset(dataPath("mad", "full-rebuilt.json.gz"));
    expect([items.length, new Set(items.map(({ sourceRow }) => sourceRow)).size]).toEqual([887, 206]);
    expect(dataset.caveat).toMatch(/model judge/);
  });
});
