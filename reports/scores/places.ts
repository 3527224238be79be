import type { RunData } from "../../harness/run-data.ts";
import { isFired } from "../../harness/score/outcomes.ts";
import type { Scores } from "../../harness/score/scores.ts";
import { type Block, clip } from "../document/document.ts";

const PER_DETECTOR = 3;

/** Without labels there is no score to read, so show where each detector fired. */
export function placesSection(scores: Scores, { items, columns }: RunData): Block[] {
  if (scores.results.some(({ n }) => n > 0)) return [];
  const rows = new Map<string, string[][]>();
  for (const { detector, outcomes, findings } of columns) {
    const found = rows.get(detector) ?? [];
    rows.set(detector, found);
    for (let item = 0; item < items.length && found.length < PER_DETECTOR; item++) {
      if (!isFired(outcomes[item])) continue;
      const [first] = findings(item);
      const place = `${items[item]?.id}${first?.message === undefined ? "" : ` #${first.message}`}`;
      if (!found.some((row) => row[1] === place))
        found.push([detector, place, clip(first?.quote || first?.detail || "", 80)]);
    }
  }
  const table = {
    head: ["Detector", "Item and message", "Words"],
    words: 3,
    rows: [...rows.values()].flat(),
  };
  return table.rows.length === 0
    ? []
    : [{ heading: "Where they first fired (findings.csv has the rest)" }, { table }];
}
