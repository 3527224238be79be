import type { Dataset, ItemFacts } from "../../datasets/item.ts";
import { OUTCOME_CODE, type RunData } from "../../harness/run-data.ts";
import { isFired } from "../../harness/score/outcomes.ts";
import type { Scores } from "../../harness/score/scores.ts";
import { stratumOf } from "../../harness/score/strata.ts";
import { clip } from "../document/document.ts";
import { count } from "../document/numbers.ts";
import { chooseItems, chooseStrata } from "./choose.ts";
import { excerptsOf } from "./excerpts.ts";
import type { PageData, PageFinding, PageItem } from "./page-data.ts";

const BYTES_FOR_ITEMS = 13_000_000;
const MOST_BYTES_AN_ITEM = 100_000;
/** Texts are read again for the page. Past this many characters, that would cost as much as the run did. */
const MOST_READ = 16_000_000;
const FINDINGS_A_VERDICT = 3;

/** JSON that cannot end the script element that holds it. */
export function embeddable(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

const bytesOf = (value: unknown): number => Buffer.byteLength(embeddable(value));

function findingsOf({ columns }: RunData, at: number, room: number): PageFinding[] {
  const all = columns.flatMap(
    ({ outcomes, findings, reason }, column): (PageFinding & { rank: number })[] => {
      if (outcomes[at] === OUTCOME_CODE.errored)
        return [
          {
            column,
            rank: 0,
            rule: "error",
            start: 0,
            end: 0,
            quote: "",
            detail: clip(reason(at) ?? "", 200),
          },
        ];
      return isFired(outcomes[at])
        ? findings(at)
            .slice(0, FINDINGS_A_VERDICT)
            .map((finding, rank) => ({ ...finding, column, rank }))
        : [];
    },
  );
  let left = room;
  return all
    .sort((a, b) => a.rank - b.rank)
    .map(({ rank: _, ...finding }) => finding)
    .filter((finding) => {
      left -= bytesOf(finding) + 1;
      return left >= 0;
    });
}

async function addTexts(listed: Map<string, PageItem>, dataset: Dataset, room: number): Promise<number> {
  let [read, added] = [0, 0];
  for await (const item of dataset.items()) {
    const shown = listed.get(item.id);
    if (shown) {
      const left = room - bytesOf(shown);
      let texts = excerptsOf(item, shown.findings, left);
      // Escapes and other scripts take more bytes than characters.
      for (let tried = left; bytesOf(texts) > left && texts.excerpts.length > 0; ) {
        tried *= (0.9 * left) / bytesOf(texts);
        texts = excerptsOf(item, shown.findings, tried);
      }
      listed.set(item.id, { ...shown, ...texts });
      added++;
    }
    read +=
      200 + (item.text?.length ?? item.trace?.messages.reduce((sum, { text }) => sum + text.length, 0) ?? 0);
    if (read > MOST_READ || added === listed.size) break;
  }
  return added;
}

function omissions(run: RunData, items: readonly PageItem[], withText: number): string[] {
  const shortened = items.filter(
    ({ excerpts, messages = 0 }) =>
      excerpts &&
      (excerpts.length < messages || excerpts.some(({ length, parts }) => parts[0]?.text.length !== length)),
  ).length;
  return [
    items.length < run.items.length &&
      `It lists ${count(items.length)} of the ${count(run.items.length)} items, wrong verdicts first; the scores use them all.`,
    withText < items.length &&
      `For ${count(items.length - withText)} of the listed items it left out the messages, and shows only the words that fired.`,
    shortened > 0 && `It left out part of the text of ${count(shortened)} long items.`,
  ].filter((note) => note !== false);
}

/** The items as the page shows them, within its size, and in words what had to be left out. */
export async function pageData(
  run: RunData,
  scores: Scores,
  dataset?: Dataset,
): Promise<{ data: PageData; leftOut: string[] }> {
  const labelOf = run.columns.map(
    ({ detector }) => scores.results.find((result) => result.detector === detector)?.label ?? undefined,
  );
  const chosen = chooseItems(run, labelOf).map((at) => ({ at, item: run.items[at] as ItemFacts }));
  const strata = chooseStrata(
    chosen.map(({ item }) => item),
    scores,
  );
  const room = Math.min(BYTES_FOR_ITEMS / chosen.length, MOST_BYTES_AN_ITEM);
  const listed = new Map(
    chosen.map(({ at, item }): [string, PageItem] => {
      const facts = {
        id: clip(item.id, 200),
        outcomes: run.columns.map(({ outcomes }) => outcomes[at]).join(""),
        labels: scores.labels
          .map((name) => (Object.hasOwn(item.labels, name) ? (item.labels[name] ?? "-") : "-"))
          .join(""),
        strata: strata.map(({ field, values }) => values.indexOf(stratumOf(item, field))),
      };
      return [item.id, { ...facts, findings: findingsOf(run, at, 0.7 * (room - bytesOf(facts))) }];
    }),
  );
  const withText = dataset ? await addTexts(listed, dataset, room) : 0;
  const items = [...listed.values()];
  const columns = run.columns.map(({ detector, unit }, at) => ({
    name: run.manifest.units.length > 1 ? `${detector} (${unit})` : detector,
    label: scores.labels.indexOf(labelOf[at] ?? ""),
  }));
  return {
    data: { columns, labels: scores.labels, strata, items },
    leftOut: omissions(run, items, withText),
  };
}
