import type { Analysis, Span } from "../text/index.ts";
import { outermost } from "../vocabulary/span.ts";
import { sentenceOf } from "./statements.ts";

export interface Citation extends Span {
  /** What a list of references would know it by: an author's name, or a number in brackets. Folded. */
  readonly key?: string;
}

// Capitals tell a name from a word, and the packs see none; so these forms are read from the original.
const NAME = "(?<![\\wÀ-ž])[A-ZÀ-ÞĆŁŚŹŻ][a-zß-ž][A-Za-zß-ž'’-]{0,25}";
const YEAR = "(?:19|20)\\d\\d[a-z]?(?![\\w-])";
const AND = "(?:,? (?:and|&|y|e|et|und|i|oraz) |, )";
const OTHERS = " (?:et al\\b|and colleagues|i in\\.|i wsp|u\\. ?a\\.|y col|e col|et coll|und Kollegen)";

const FORMS: readonly { readonly source: string; readonly needsCue: boolean }[] = [
  { source: `${NAME}${OTHERS}`, needsCue: false },
  { source: `${NAME}(?:${AND}${NAME}){1,3},? [(\\[]${YEAR}`, needsCue: false },
  {
    source: `(?<=[(\\[;] ?|see |cf\\. |vgl\\. )${NAME}(?:(?:${AND}${NAME}){1,3},?|,) ${YEAR}`,
    needsCue: false,
  },
  { source: `(?<=[(\\[])${NAME} ${YEAR}(?=[,:)\\]])`, needsCue: false },
  { source: `${NAME}(?:${AND}${NAME}){0,3},? [(\\[]${YEAR}|${NAME}['’]s ${YEAR}`, needsCue: true },
  { source: `${NAME}(?:${AND}${NAME}){1,3}(?=[^.\\n]{0,60}\\b${YEAR})`, needsCue: true },
];
const NUMBERED = /(?<=[a-z,.] )\[\d{1,2}\](?=[.,;[]| [a-z]| ?$)/gm;
const HAS_YEAR_OR_OTHERS = /(?:19|20)\d\d|et al|coll?eg|coll?\b| i (?:in\.|wsp)|u\. ?a\./;

let patterns: readonly RegExp[] | undefined;

function authorYear(text: Analysis): Citation[] {
  if (!HAS_YEAR_OR_OTHERS.test(text.prose)) return [];
  patterns ??= FORMS.map(({ source }) => new RegExp(source, "g"));
  return patterns.flatMap((pattern, form) =>
    [...text.original.matchAll(pattern)].flatMap(({ index: start, 0: words }) => {
      const span = { start, end: start + words.length };
      if (text.markAt(start) || text.has("cite_no_author", span)) return [];
      if (FORMS[form]?.needsCue && !text.has("cite_cue", sentenceOf(text, span))) return [];
      return [{ ...span, key: /[a-z]+/.exec(text.slice(span))?.[0] }];
    }),
  );
}

function numbered(text: Analysis): Citation[] {
  if (!text.prose.includes("[")) return [];
  return [...text.prose.matchAll(NUMBERED)]
    .map(({ index, 0: key }) => ({ start: index, end: index + key.length, key }))
    .filter((span) => span.key !== "[0]" && !text.has("cite_index", sentenceOf(text, span)));
}

/** Where the text leans on a publication: by author and year, by number, or as "a 2021 study". */
export function findCitations(text: Analysis): Citation[] {
  return outermost([...authorYear(text), ...numbered(text), ...text.find("cite_work")]);
}
