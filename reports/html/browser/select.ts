import { OUTCOME_CODE } from "../../../harness/run-data.ts";
import { isFired, isJudged } from "../../../harness/score/outcomes.ts";
import type { Filter, OutcomeFilter, PageData, PageItem } from "../page-data.ts";

function hasOutcome(item: PageItem, column: number, outcome: OutcomeFilter, label: number): boolean {
  const code = Number(item.outcomes[column]);
  if (outcome === "judged") return isJudged(code);
  if (outcome === "quiet") return isJudged(code) && !isFired(code);
  if (outcome === "wrong") return isJudged(code) && item.labels[label] === (isFired(code) ? "0" : "1");
  return code === OUTCOME_CODE[outcome];
}

const searchTexts = new WeakMap<PageItem, string>();

function searchText(item: PageItem): string {
  const text =
    searchTexts.get(item) ??
    [
      item.id,
      ...item.findings.flatMap(({ rule, quote, detail }) => [rule, quote, detail]),
      ...(item.excerpts ?? []).flatMap(({ parts }) => parts.map((part) => part.text)),
    ]
      .join("\n")
      .toLowerCase();
  searchTexts.set(item, text);
  return text;
}

/** The label that a filter speaks of: the one it names, or its detector's, or the first. */
export function labelIn(data: PageData, { label, column }: Filter): number {
  return label ?? Math.max(data.columns[column ?? 0]?.label ?? 0, 0);
}

export function selectItems(data: PageData, filter: Filter, query: string): PageItem[] {
  const { column, outcome, truth, peer, stratum } = filter;
  const columns = [...data.columns.entries()].filter(([at]) => column === undefined || at === column);
  const words = query.trim().toLowerCase();
  return data.items.filter(
    (item) =>
      (!outcome || columns.some(([at, { label }]) => hasOutcome(item, at, outcome, filter.label ?? label))) &&
      (!truth || item.labels[labelIn(data, filter)] === truth) &&
      (!peer || hasOutcome(item, peer.column, peer.outcome, -1)) &&
      (!stratum || item.strata[stratum[0]] === stratum[1]) &&
      (words === "" || searchText(item).includes(words)),
  );
}
