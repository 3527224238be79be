import { expect, it } from "vitest";
import { blockReason, describeFindings } from "./reason.ts";

const detector = {
  name: "x",
  rules: { r: "Bad." },
  repair: { advice: "Mend it.", template: "Status: <state>" },
};
const objection = (...spans) => ({
  detector,
  action: "block",
  findings: spans.map(([start, end]) => ({ rule: "r", start, end })),
});

it("says what a rule means once, with the words that fired", () => {
  const spans = [0, 1, 2, 3, 4, 5].map((at) => [at, at + 1]);
  expect(describeFindings([objection(...spans)], { text: "abcdef" })).toBe(
    '- x (r): Bad. "a", "b", "c", "d", and 2 more',
  );
});

it("quotes on one line, with nothing for a terminal to obey", () => {
  expect(describeFindings([objection([0, 9])], { text: "a\r\nb\u001b[2Jc" })).toBe(
    '- x (r): Bad. "a b [2Jc"',
  );
});

it("masks a secret of which only a part is quoted", () => {
  expect(describeFindings([objection([10, 20])], { text: `ghp_${"a1B2".repeat(9)}` })).not.toContain("a1");
});

it("keeps the template within Claude Code's 10,000 characters", () => {
  const reason = blockReason(Array(200).fill(objection([0, 500])), { text: "word ".repeat(100) });
  expect(reason.length).toBeLessThan(10_000);
  expect(reason.endsWith("Status: <state>")).toBe(true);
});
