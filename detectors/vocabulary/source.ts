import type { Part, Sequence } from "./syntax.ts";

/** Masked emphasis and a folded carriage return leave runs of spaces. */
const SPACES = " {1,6}";
const MARKUP = '[^\\w\\n`"]{0,12}';
const NOT_INSIDE_A_WORD = "(?!\\B\\w)";

const REWRITTEN: Readonly<Record<string, string>> = {
  "^": `(?<=(?:^|[.!?] )${MARKUP})`,
  $: `(?=${MARKUP}$| {0,6}[.!?](?!\\w))`,
  "\\W": "[^\\w\\n]",
  "\\D": "[^\\d\\n]",
};

/** No class takes a line feed, so a match never depends on where the word index cut its blocks. */
function withinLine(source: string): string {
  if (source.startsWith("[^")) return `[^\\n${source.slice(2).replace(/^-/, "\\-")}`;
  return REWRITTEN[source] ?? source.replaceAll("\\s", " ");
}

function partSource(part: Part): string {
  switch (part.kind) {
    case "text":
      return part.text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", SPACES);
    case "class":
    case "anchor":
      return withinLine(part.source);
    case "gap":
      return `(?:,?${SPACES}[^ \\n,.;:!?]{1,60}){0,${part.words}}?,?`;
    case "group":
    case "look":
      return `${part.opener}${optionsSource(part.options)})`;
    case "repeat": {
      const lazy = part.lazy ? "?" : "";
      if (part.part.kind === "text" && part.part.text === " ")
        return ` {${part.min},${Math.max(part.max, 6)}}${lazy}`;
      return `(?:${partSource(part.part)}){${part.min},${part.max}}${lazy}`;
    }
  }
}

function optionsSource(options: readonly Sequence[]): string {
  return options.map((sequence) => sequence.map(partSource).join("")).join("|");
}

/** A regular expression, for the flags `gm`, that matches whole words of a folded text. "can" is not in "can't". */
export function regexSource(options: readonly Sequence[]): string {
  return `${NOT_INSIDE_A_WORD}(?:${optionsSource(options)})${NOT_INSIDE_A_WORD}(?!'t\\b)`;
}
