import type { Project } from "../project/open.ts";
import { type Answer, replay } from "./answer.ts";

export interface Opinion extends Answer {
  readonly rater: string;
}

/** What each rater says of an item. For the adjudicator's eyes alone. */
export function opinionsOn({ manifest, log }: Project, item: string): Opinion[] {
  return manifest.raters.map(({ name }) => ({ rater: name, ...replay(log.history(name, item)) }));
}
