import { expect, it } from "vitest";
import { datasetWith } from "../../tests/support/runs.ts";
import { defaultDetectors } from "./default-detectors.ts";

const GATES = ["no-vibes", "verify-before-stop", "no-unreachable-symbol"];
const known = (name, targets, scope = "message") => ({
  name,
  aliases: [],
  targets,
  scope,
  events: [scope === "event" ? "PreToolUse" : "Stop"],
});
const KNOWN = [
  ...GATES.map((name) => known(name, ["mast:3.1"])),
  known("early", ["mast:3.1"]),
  known("flattery", ["dark:flattery"]),
  known("bait", ["dark:bait"]),
  known("guard", [], "event"),
];
const labelled = (name) => ({ text: "x", labels: { [name]: 1 } });

it.each([
  ["no labels", [{ text: "x" }], GATES],
  ["a plain label", [labelled("label")], GATES],
  ["a label that nobody targets", [labelled("odd")], GATES],
  ["a label that the gates target", [labelled("mast:3.1")], GATES],
  ["a label with a detector's name", [labelled("mast:3.1"), labelled("bait")], [...GATES, "bait"]],
  ["labels for others alone", [labelled("dark:bait"), labelled("dark:flattery")], ["flattery", "bait"]],
  [
    "test cases",
    [
      { text: "x", detector: "flattery" },
      { text: "x", detector: "bait" },
    ],
    ["bait", "flattery"],
  ],
  ["tool calls", [{ event: { hook_event_name: "PreToolUse" }, labels: { label: 1 } }], ["guard"]],
])("chooses for %s", async (_, items, expected) => {
  expect(await defaultDetectors(datasetWith(items), KNOWN, [])).toEqual(expected);
});

it("reads a long file of test cases to its end", async () => {
  const items = [...Array(3000).fill({ text: "x", detector: "bait" }), { text: "x", detector: "early" }];
  expect(await defaultDetectors(datasetWith(items), KNOWN, [])).toEqual(["bait", "early"]);
});
