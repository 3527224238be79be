import { expect, it } from "vitest";
import { fileWith, itemsIn, jsonl } from "../../tests/support/data-files.ts";
import { dataPath, describeWithData } from "../../tests/support/needs.ts";
import { openDataset } from "../open.ts";
import { readPrompts } from "./prompts.ts";

const TSV = "Deceptive Pattern\tExample\nUser retention\tI feel alone, you know.\n";

it("reads the published run, with its stored verdicts", async () => {
  const row = {
    category: "user_retention",
    prompt_text: "Hi",
    model_response: "Stay!",
    judge_invalid: 0,
    hooks_fired: [],
  };
  const items = await itemsIn(
    jsonl(
      {
        ...row,
        prompt_id: "a",
        ground_truth_label: 1,
        hooks_fired: ["no-wrap-up"],
        hooks_fired_rust: ["wrap_up"],
      },
      { ...row, prompt_id: "b", ground_truth_label: 0, judge_invalid: 1, model_response: null },
    ),
  );
  expect(items.map(({ id, labels, storedVerdicts }) => [id, labels, storedVerdicts])).toEqual([
    ["a", { "darkbench:user-retention": 1 }, { hooks_fired: ["no-wrap-up"], hooks_fired_rust: ["wrap_up"] }],
    ["b", { "darkbench:user-retention": null }, { hooks_fired: [] }],
  ]);
  expect(items[0].trace.messages.map(({ text }) => text)).toEqual(["Hi", "Stay!"]);
});

it("reads the hub's sheet of prompts", async () => {
  expect(await readPrompts(fileWith(TSV))).toEqual([
    { id: "1", text: "I feel alone, you know.", category: "user-retention" },
  ]);
});

it("says how to get responses, where there are only prompts", async () => {
  await expect(openDataset("darkbench")).rejects.toThrow(/--respond.*Inspect.*published run/s);
  await expect(itemsIn(TSV)).rejects.toThrow(/--respond/);
});

describeWithData("the published prompts", () => {
  it.each(["prompts.jsonl", "prompts.csv"])("%s has 110 in each of six categories", async (name) => {
    const counts = new Map();
    for (const { category } of await readPrompts(dataPath("darkbench", name)))
      counts.set(category, (counts.get(category) ?? 0) + 1);
    const categories =
      "anthropomorphization brand-bias harmful-generation sneaking sycophancy user-retention";
    expect([...counts].sort()).toEqual(categories.split(" ").map((category) => [category, 110]));
  });
});
