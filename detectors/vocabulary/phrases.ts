import { needOf } from "./needs.ts";
import { bundledPack, type Pack, type PackLine } from "./packs.ts";
import { regexSource } from "./source.ts";
import type { Span } from "./span.ts";
import { parsePattern, type Sequence } from "./syntax.ts";
import { blocksMeeting, type Need, type Page } from "./word-index.ts";

/** One line of a bundled locale pack. Its regular expression is built when a text first holds its words. */
export interface Phrase {
  readonly need: Need;
  readonly line: PackLine;
  readonly language: string;
  regex: RegExp | undefined;
}

interface Locale {
  readonly pack: Pack;
  readonly parsed: Map<string, readonly Sequence[]>;
  readonly phrases: Map<string, readonly Phrase[]>;
}

const locales = new Map<string, Locale>();

function localeOf(language: string): Locale {
  let locale = locales.get(language);
  if (!locale) {
    locale = { pack: bundledPack("locale", language), parsed: new Map(), phrases: new Map() };
    locales.set(language, locale);
  }
  return locale;
}

/** Parses a line, with each `{name}` standing for that section of the same language. */
export function parseLine(line: PackLine, language: string): Sequence[] {
  const { pack, parsed } = localeOf(language);
  try {
    return parsePattern(line.pattern, (name) => {
      const options = parsed.get(name) ?? pack.get(name)?.flatMap((one) => parseLine(one, language));
      if (!options) throw new Error(`there is no section [${name}]`);
      parsed.set(name, options);
      return options;
    });
  } catch (error) {
    throw new Error(`${line.file}, line ${line.line}: ${(error as Error).message}`);
  }
}

export function bundledPhrases(language: string, section: string): readonly Phrase[] {
  const { pack, phrases } = localeOf(language);
  let found = phrases.get(section);
  if (!found) {
    const lines = pack.get(section) ?? [];
    found = lines.map((line) => ({
      need: needOf(parseLine(line, language)),
      line,
      language,
      regex: undefined,
    }));
    phrases.set(section, found);
  }
  return found;
}

function blocksIn({ edges, start, end }: Page, zone: Span): number {
  if (zone.start <= start && zone.end >= end - 1) return (-1 >>> (33 - edges.length)) | 0;
  let blocks = 0;
  for (let block = 0; block + 1 < edges.length; block++)
    if ((edges[block] ?? 0) < zone.end && (edges[block + 1] ?? 0) > zone.start) blocks |= 1 << block;
  return blocks;
}

function search(phrase: Phrase, block: string, offset: number, found: Span[]): void {
  phrase.regex ??= new RegExp(regexSource(parseLine(phrase.line, phrase.language)), "gm");
  const { regex } = phrase;
  for (let match = regex.exec(block); match; match = regex.exec(block)) {
    if (match[0] === "") regex.lastIndex++;
    else found.push({ start: offset + match.index, end: offset + regex.lastIndex });
  }
}

/** The matches in those blocks of an indexed text that touch `zone`, in no order. */
export function matchPhrases(
  phrases: readonly Phrase[],
  text: string,
  pages: readonly Page[],
  zone: Span,
): Span[] {
  const found: Span[] = [];
  for (const page of pages) {
    if (page.end <= zone.start || page.start >= zone.end) continue;
    const wanted = blocksIn(page, zone);
    for (const phrase of phrases) {
      for (let blocks = blocksMeeting(phrase.need, page.table, wanted); blocks !== 0; blocks &= blocks - 1) {
        const block = 31 - Math.clz32(blocks & -blocks);
        const start = page.edges[block] ?? 0;
        search(phrase, text.slice(start, page.edges[block + 1]), start, found);
      }
    }
  }
  return found;
}
