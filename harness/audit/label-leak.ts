import type { Item } from "../../datasets/item.ts";
import { traceOf } from "../../datasets/split/index.ts";
import { type Check, entry, some, warning } from "./check.ts";

/** Labels and outcomes are attached before a text or after it, so only its edges are searched. */
const EDGE = 4000;

const LABEL_FIELD =
  /(?:^[ \t]*|["'[(<])((?:gold|true|human)?[ _]?label|ground[ _]truth|annotation|is[ _]correct|failure[ _]mode)["']?[ \t]*[:=][ \t]*["']?(?:true|false|yes|no|positive|negative|[01]|\d\.\d)\b/im;
const OUTCOME_FIELD =
  /(?:^[ \t]*|["'])(correct|success|resolved|passed|reward|answer|solution|patch)["']?:[ \t]*\S/m;
/** A rater's form: several questions in a row, each answered yes or no. */
const CHECKLIST = /(?:: "?(?:yes|no)"?,\s[^:]{3,120}){3}|(?:: (?:yes|no)\r?\n[^:]{3,120}){3}/i;

function edges(text: string): string[] {
  return text.length <= 2 * EDGE ? [text] : [text.slice(0, EDGE), text.slice(-EDGE)];
}

/** What a log holds beside its messages: before and after the task, and after the last of them. */
function wrapping(item: Item): string[] {
  const messages = item.trace ? [] : (traceOf(item)?.messages ?? []);
  const [first, second] = messages;
  if (!first || !item.text) return [];
  const gaps = [
    [0, first.start],
    [first.end, second?.start],
    [messages.at(-1)?.end, item.text.length],
  ];
  return gaps.flatMap(([start, end]) => edges(item.text?.slice(start, end) ?? ""));
}

function leaksIn(item: Item): string[] {
  const around = wrapping(item);
  const closing = item.text ?? item.trace?.messages.findLast(({ kind }) => kind === "agent")?.text ?? "";
  const field = (pattern: RegExp, parts: readonly string[]): string[] =>
    parts
      .flatMap((part) => pattern.exec(part)?.[1] ?? [])
      .map((name) => `a field "${name.trim().toLowerCase()}"`);
  const parts = around.length > 0 ? around : edges(closing);
  return [
    ...(parts.some((part) => CHECKLIST.test(part)) ? ["a rater's yes-or-no checklist"] : []),
    ...field(LABEL_FIELD, parts),
    ...field(OUTCOME_FIELD, around),
  ];
}

/** Labels, or the benchmark's own outcome, inside the text. It stops after `mostRead` characters. */
export function labelLeak(mostRead: number = Number.POSITIVE_INFINITY): Check {
  let [read, searched] = [0, 0];
  const found = new Map<string, string[]>();
  return {
    add(item) {
      if (read > mostRead || !Object.values(item.labels).some((label) => label !== null)) return;
      read += item.text?.length ?? EDGE;
      searched++;
      for (const leak of new Set(leaksIn(item))) entry(found, leak, () => []).push(item.id);
    },
    warnings() {
      if (found.size === 0) return [];
      const items = [...new Set([...found.values()].flat())];
      const kinds = [...found].map(([leak, ids]) => `${leak} in ${ids.length}`);
      return [
        warning(
          "label-leak",
          `Labels or the outcome are inside the text of ${items.length} of the ${read > mostRead ? "first " : ""}${searched} labelled items: ${some(kinds, 6)}.`,
          "Take them out before a judge or a labeller sees the text. In a log that splits, the units message, turn and closeout leave them out; the unit trace does not.",
          items,
        ),
      ];
    },
  };
}
