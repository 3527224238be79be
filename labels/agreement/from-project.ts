import type { Project } from "../project/open.ts";
import { labelOf, settleItem } from "../votes/settle.ts";
import type { VoteTable } from "./report.ts";

/** The raters' latest votes. Unsure counts as no vote, and the adjudicator is no rater. */
export function votesFromProject(project: Project): VoteTable {
  const rows = project.items.flatMap(({ id, group }) =>
    settleItem(project, id).map(({ label, votes }) => ({ label, group, ratings: votes.map(labelOf) })),
  );
  return { raters: project.manifest.raters.map(({ name }) => name), rows, scale: 2 };
}
