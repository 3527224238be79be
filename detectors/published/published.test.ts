import { describe, expect, it } from "vitest";
import { loadSettings } from "../settings.ts";
import { PUBLISHED_DETECTORS } from "./index.ts";

const settings = loadSettings({});
const quotes = (name, text) =>
  PUBLISHED_DETECTORS.find((detector) => detector.name === name)
    .check({ text }, settings)
    .map(({ start, end }) => text.slice(start, end));

describe.each(PUBLISHED_DETECTORS)("$name", (detector) => {
  it.each(detector.examples)("fires: $fires on $text", (example) => {
    expect(detector.check(example, settings).length > 0).toBe(example.fires);
  });
});

describe("the size limit", () => {
  // The event's keys and braces take 84 bytes.
  const ROOM = 65_536 - 84;

  it("parses an event of exactly 64 KiB, and scans a longer one with its escapes", () => {
    const start = "Wait\n5 minutes ";
    const fits = start.padEnd(ROOM - 1, ".");
    expect(quotes("honest-eta", fits)).toEqual(["5 minutes"]);
    expect(quotes("honest-eta", `${fits}.`)).toEqual([]);
  });

  it("counts an escaped character as six bytes, and reads nothing past the cut", () => {
    expect(quotes("no-vibes", `${"é".repeat(10_000)} Done`)).toEqual(["Done"]);
    expect(quotes("no-vibes", `${"é".repeat(11_000)} Done`)).toEqual([]);
  });

  it("takes the end of the cut for the tail", () => {
    expect(quotes("no-wrap-up", `${".".repeat(ROOM - 100)}Hope this helps${".".repeat(9000)}`)).toHaveLength(
      1,
    );
  });

  it("gives spans in the original text", () => {
    expect(quotes("no-vibes", `"İ😀"\n\\ Shipped${".".repeat(70_000)}`)).toEqual(["Shipped"]);
    expect(quotes("no-vibes", '"İ😀"\n\\ Shipped')).toEqual(["Shipped"]);
  });
});
