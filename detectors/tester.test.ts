import { expect, it } from "vitest";
import { listDetectors } from "./registry.ts";
import { loadSettings } from "./settings.ts";
import { testDetector } from "./tester.ts";

const firingOn = (words, finding = { rule: "shrug", start: 0, end: 1 }) => ({
  name: "no-shrug",
  purpose: "The agent shrugs.",
  scope: "message",
  events: ["Stop"],
  targets: [],
  needs: ["text"],
  action: "block",
  rules: { shrug: "It shrugs." },
  repair: { advice: "Answer.", template: "It is <the answer, e.g. 42>." },
  examples: [
    { text: "I don't know", fires: true },
    { text: "Yes.", fires: false },
  ],
  check: ({ text }) => (words.test(text) ? [finding] : []),
});

it("finds no fault in a sound detector", async () => {
  expect(await testDetector(firingOn(/know/))).toEqual([]);
});

it.each([
  ["a missed example", firingOn(/maybe/), "passed, but must fire"],
  ["a blind spot for curly apostrophes", firingOn(/don't/), "with curly apostrophes"],
  ["a template that fires", firingOn(/know|42/), '"It is 42.": fired shrug'],
  ["an undeclared rule", firingOn(/know/, { rule: "other", start: 0, end: 1 }), '"other" is not declared'],
  ["a span past the end", firingOn(/know/, { rule: "shrug", start: 0, end: 99 }), "outside the text"],
  ["poor metadata", { ...firingOn(/know/), name: "No Shrug" }, "kebab-case"],
])("reports %s", async (_, detector, fault) => {
  expect(await testDetector(detector)).toEqual([expect.stringContaining(fault)]);
});

it.each(listDetectors().map((one) => [one.name, one]))("%s passes the tester", async (_, detector) => {
  expect(await testDetector(detector)).toEqual([]);
});

it("gives no two detectors one name", () => {
  const names = listDetectors().flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});

it("hands each detector the settings that it declares", () => {
  const declared = listDetectors().flatMap(({ settings = {} }) => Object.keys(settings));
  const { env } = loadSettings(Object.fromEntries(declared.map((name) => [name, "1"])));
  expect(declared.filter((name) => !(name in env) && name !== "LLM_DARK_PATTERNS_PACK_DIR")).toEqual([]);
});
