import { OUTCOME_CODE, type VerdictColumn } from "../run-data.ts";
import { isFired, isJudged } from "./outcomes.ts";

export const VOTES = {
  any: (fired: number): boolean => fired > 0,
  most: (fired: number, judged: number): boolean => 2 * fired > judged,
  all: (fired: number, judged: number): boolean => fired === judged,
} as const;

/** The outcomes of several detectors voting as one. Those that abstain on an item have no vote on it. */
export function combine(members: readonly VerdictColumn[], vote: keyof typeof VOTES): Uint8Array {
  const wins: (fired: number, judged: number) => boolean = VOTES[vote];
  return new Uint8Array(members[0]?.outcomes.length ?? 0).map((_, item) => {
    let [judged, fired, errored] = [0, 0, false];
    for (const { outcomes } of members) {
      judged += Number(isJudged(outcomes[item]));
      fired += Number(isFired(outcomes[item]));
      errored ||= outcomes[item] === OUTCOME_CODE.errored;
    }
    if (judged === 0) return OUTCOME_CODE.abstained;
    if (wins(fired, judged)) return OUTCOME_CODE.fired;
    return errored ? OUTCOME_CODE.errored : OUTCOME_CODE.passed;
  });
}
