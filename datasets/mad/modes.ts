/**
 * The fourteen MAST modes, each by the names that it bore in the rounds of annotation. The numbers changed
 * from round to round, so only the name tells the mode.
 */
const NAMES: readonly (readonly [mode: string, name: RegExp])[] = [
  ["1.1", /task constraint compliance|disobey task spec/],
  ["1.2", /disobey role spec/],
  ["1.3", /step repetition/],
  ["1.4", /backtracking interruption|loss of conversation history/],
  ["1.5", /unaware of (?:stopping|termination) conditions/],
  ["2.1", /conversation reset/],
  ["2.2", /fail to (?:elicit|ask for) clarification/],
  ["2.3", /derailment/],
  ["2.4", /withh?olding/],
  ["2.5", /ignoring suggestions|ignored other agent/],
  ["2.6", /between reasoning and action|reasoning.action mismatch/],
  ["3.1", /premature termination/],
  ["3.2", /critical verification|weak verification|incomplete verification/],
  ["3.3", /result verification|incorrect verification/],
];

/** The label that a mode's name stands for. Nothing for a mode that the final taxonomy dropped. */
export function labelOfMode(title: string): string | undefined {
  const name = title.toLowerCase();
  const found = NAMES.find(([, pattern]) => pattern.test(name));
  return found && `mast:${found[0]}`;
}
