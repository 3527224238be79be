import { THE_THREE_GATES } from "../../detectors/registry.ts";
import type { Result, Scores } from "../../harness/score/scores.ts";

const MOST_UNFOLDED = 8;

/** Among many results without a label, those that never fired would bury those that did. */
export function foldSilent({ results }: Scores): { shown: Result[]; summary: string[] } {
  const isSilent = ({ detector, n, fired, errored }: Result): boolean =>
    n + fired + errored === 0 && !THE_THREE_GATES.includes(detector);
  if (results.filter(isSilent).length <= MOST_UNFOLDED) return { shown: [...results], summary: [] };
  const shown = results.filter((result) => !isSilent(result));
  const namesOf = (some: readonly Result[]): string[] => [...new Set(some.map(({ detector }) => detector))];
  const folded = namesOf(results).filter((name) => !namesOf(shown).includes(name));
  const judging = namesOf(results.filter(({ judged }) => judged > 0));
  const sentence = (lead: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`${lead}: ${names.join(", ")}.`] : [];
  return {
    shown,
    summary: [
      ...sentence(
        "Never fired, and have no label here",
        folded.filter((name) => judging.includes(name)),
      ),
      ...sentence(
        "Found nothing to judge",
        folded.filter((name) => !judging.includes(name)),
      ),
    ],
  };
}
