import type { Warning } from "../datasets/item.ts";
import { votesFromProject } from "./agreement/from-project.ts";
import { type AgreementReport, agreementReport } from "./agreement/report.ts";
import { type Project, projectWarnings } from "./project/open.ts";
import type { Person } from "./schemas.ts";
import { countStandings, type Settlement, type Standing, settleItem } from "./votes/settle.ts";

export interface RaterProgress extends Person {
  /** Items on which every label has this rater's vote. */
  readonly done: number;
  readonly yes: number;
  readonly no: number;
  readonly unsure: number;
}

export interface LabelProgress extends Readonly<Record<Standing, number>> {
  readonly label: string;
}

export interface ProjectStatus {
  readonly items: number;
  readonly raters: readonly RaterProgress[];
  readonly labels: readonly LabelProgress[];
  readonly agreement: AgreementReport;
  readonly warnings: readonly Warning[];
}

type Settled = readonly (readonly Settlement[])[];

export function progressByLabel({ manifest }: Project, settled: Settled): LabelProgress[] {
  return manifest.labels.map((label, at) => ({
    label,
    ...countStandings(settled.flatMap((item) => item[at] ?? [])),
  }));
}

export function warningsOn(project: Project, settled: Settled): Warning[] {
  const items = project.items
    .filter((_, at) => settled[at]?.some(({ decision }) => decision?.stale))
    .map(({ id }) => id);
  const message = `A rater has voted since the decision on ${items.length} of the items. The decisions stand, and the adjudicator's page marks them.`;
  return [
    ...projectWarnings(project),
    ...(items.length > 0 ? [{ code: "stale-decision", message, items }] : []),
  ];
}

export function projectStatus(project: Project): ProjectStatus {
  project.log.refresh();
  const settled = project.items.map(({ id }) => settleItem(project, id));
  const raters = project.manifest.raters.map((rater, at): RaterProgress => {
    const byItem = settled.map((labels) => labels.map(({ votes }) => votes[at]));
    const count = (side: string): number => byItem.flat().filter((vote) => vote === side).length;
    const done = byItem.filter((votes) => votes.every(Boolean)).length;
    return { ...rater, done, yes: count("yes"), no: count("no"), unsure: count("unsure") };
  });
  return {
    items: project.items.length,
    raters,
    labels: progressByLabel(project, settled),
    agreement: agreementReport(votesFromProject(project)),
    warnings: warningsOn(project, settled),
  };
}
