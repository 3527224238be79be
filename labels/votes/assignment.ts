import { blindItems } from "../project/blinding.ts";
import type { Project, ProjectItem } from "../project/open.ts";
import type { Person } from "../schemas.ts";
import { isContested, settleItem } from "./settle.ts";

/** One person's share of a project, on the page and in a sheet alike. */
export interface Assignment {
  readonly person: Person;
  readonly adjudicates: boolean;
  /** Every item of the project, under this person's ids and in their order. */
  readonly items: ReadonlyMap<string, ProjectItem>;
  /** The labels that this person is to answer: all for a rater, the contested ones for the adjudicator. */
  asked(item: ProjectItem): readonly string[];
}

export function assignmentOf(project: Project, person: Person): Assignment {
  const adjudicates = person.name === project.manifest.adjudicator.name;
  const contested = ({ id }: ProjectItem): string[] =>
    settleItem(project, id)
      .filter(isContested)
      .map(({ label }) => label);
  return {
    person,
    adjudicates,
    items: blindItems(project.secret, person.name, project.items),
    asked: adjudicates ? contested : () => project.manifest.labels,
  };
}
