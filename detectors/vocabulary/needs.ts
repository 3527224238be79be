import type { Part, Sequence } from "./syntax.ts";
import { type Need, wordKey } from "./word-index.ts";

const NOTHING: Need = { all: true, keys: [], parts: [] };

const size = (need: Need): number => need.parts.reduce((sum, part) => sum + size(part), need.keys.length);

function combine(all: boolean, needs: readonly Need[]): Need {
  if (!all && needs.includes(NOTHING)) return NOTHING;
  const real = needs.filter((need) => need !== NOTHING);
  if (real.length <= 1) return real[0] ?? NOTHING;
  const keys = new Set<number>();
  const parts: Need[] = [];
  for (const need of real) {
    if (need.all === all || (need.keys.length === 1 && need.parts.length === 0)) {
      for (const key of need.keys) keys.add(key);
      parts.push(...need.parts);
    } else parts.push(need);
  }
  // The cheapest test first: most patterns fail it.
  return { all, keys: [...keys], parts: all ? parts.sort((a, b) => size(a) - size(b)) : parts };
}

/** Whether a word must end before the parts from `from` on. `after` says so of what follows them. */
function breaksBefore(sequence: Sequence, from: number, after: boolean): boolean {
  const part = sequence[from];
  if (!part) return after;
  if (part.kind === "text") return !/^\w/.test(part.text);
  if (part.kind === "class") return false;
  if (part.kind === "gap") return true;
  const rest = breaksBefore(sequence, from + 1, after);
  if (part.kind === "group") return part.options.every((option) => breaksBefore(option, 0, rest));
  if (part.kind === "repeat") return breaksBefore([part.part], 0, rest) && (part.min > 0 || rest);
  return rest;
}

/** Whether a new word must start after this part. `before` says so of the place before it. */
function breaksAfter(part: Part, before: boolean): boolean {
  if (part.kind === "text") return !/\w$/.test(part.text);
  if (part.kind === "class" || part.kind === "gap") return false;
  if (part.kind === "group")
    return part.options.every((option) => option.reduce((state, one) => breaksAfter(one, state), before));
  if (part.kind === "repeat") return breaksAfter(part.part, before) && (part.min > 0 || before);
  return before;
}

function textNeeds(text: string, before: boolean, after: boolean): Need[] {
  const words = text.split(/\W/);
  return words.map((word, at) => {
    if (word === "" || (at === 0 && !before)) return NOTHING;
    const key = wordKey(word, at < words.length - 1 || after);
    return key === undefined ? NOTHING : { all: true, keys: [key], parts: [] };
  });
}

function sequenceNeed(sequence: Sequence, before: boolean, after: boolean): Need {
  const needs: Need[] = [];
  let atWordStart = before;
  sequence.forEach((part, at) => {
    if (part.kind === "text")
      needs.push(...textNeeds(part.text, atWordStart, breaksBefore(sequence, at + 1, after)));
    else if (part.kind === "group")
      needs.push(needOf(part.options, atWordStart, breaksBefore(sequence, at + 1, after)));
    else if (part.kind === "repeat" && part.min > 0)
      needs.push(sequenceNeed([part.part], atWordStart, false));
    atWordStart = breaksAfter(part, atWordStart);
  });
  return combine(true, needs);
}

/** The words that a line must hold for these alternatives to match in it. */
export function needOf(options: readonly Sequence[], before = true, after = true): Need {
  return combine(
    false,
    options.map((option) => sequenceNeed(option, before, after)),
  );
}
