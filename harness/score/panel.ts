import { THE_THREE_GATES } from "../../detectors/registry.ts";
import type { RunData, Unit, VerdictColumn } from "../run-data.ts";
import { isJudged } from "./outcomes.ts";

const LARGEST_PANEL = 8;

/**
 * The columns of one unit that are set against each other. Pairs grow with the square of their number, so
 * a long list of detectors is cut to the three gates and the user's own.
 */
export function panelOf({ manifest, columns }: RunData, unit: Unit): VerdictColumn[] {
  const judging = columns.filter((column) => column.unit === unit && column.outcomes.some(isJudged));
  if (judging.length <= LARGEST_PANEL) return judging;
  const kept = manifest.detectors.filter(
    ({ name, kind }) => kind !== "built-in" || THE_THREE_GATES.includes(name),
  );
  return judging.filter(({ detector }) => kept.some(({ name }) => name === detector));
}
