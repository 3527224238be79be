import type { Span } from "./span.ts";

/** What a text must hold for a pattern to match: all, or any, of these word keys and smaller needs. */
export interface Need {
  readonly all: boolean;
  readonly keys: readonly number[];
  readonly parts: readonly Need[];
}

/** Up to 32 blocks of whole lines. For each key, `table` has a bit for every block that may hold it. */
export interface Page extends Span {
  readonly table: Int32Array;
  /** Block `n` runs from `edges[n]` to `edges[n + 1]`. */
  readonly edges: readonly number[];
}

const BLOCKS = 32;
const BLOCK_LENGTH = 200;
const SHORT_STEM = 3;
const LONG_STEM = 5;
const SPACE = 32;
const LINE_FEED = 10;

const extend = (hash: number, code: number): number => Math.imul(hash ^ code, 0x9e3779b1);
const keyOf = (hash: number): number => hash >>> 18;

/** The key of a whole word, or of the start of one. A start of under three letters has none. */
export function wordKey(word: string, whole: boolean): number | undefined {
  if (!whole && word.length < SHORT_STEM) return undefined;
  const length = whole ? word.length : word.length < LONG_STEM ? SHORT_STEM : LONG_STEM;
  let hash = 0;
  for (let at = 0; at < length; at++) hash = extend(hash, word.charCodeAt(at));
  return keyOf(whole ? extend(hash, SPACE) : hash);
}

function indexPage(text: string, start: number): Page {
  const left = text.length - start;
  const table = new Int32Array(left < 128 ? 512 : left < 1024 ? 2048 : 8192);
  const mask = table.length - 1;
  const blockLength = Math.min(BLOCK_LENGTH, left / BLOCKS);
  const edges = [start];
  let blockStart = start;
  let bit = 1;
  let hash = 0;
  let length = 0;
  for (let at = start; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : LINE_FEED;
    if ((code >= 97 && code <= 122) || (code >= 48 && code <= 57) || code === 95) {
      hash = extend(hash, code);
      length++;
      if (length === SHORT_STEM || length === LONG_STEM) {
        const slot = keyOf(hash) & mask;
        table[slot] = (table[slot] ?? 0) | bit;
      }
      continue;
    }
    if (length > 0) {
      const slot = keyOf(extend(hash, SPACE)) & mask;
      table[slot] = (table[slot] ?? 0) | bit;
      hash = 0;
      length = 0;
    }
    if (code === LINE_FEED && (at - blockStart >= blockLength || at === text.length)) {
      blockStart = at + 1;
      if (edges.push(blockStart) > BLOCKS) break;
      bit <<= 1;
    }
  }
  return { start, end: blockStart, table, edges };
}

/** One pass over a folded text, after which any pattern can be ruled out without being compiled. */
export function indexWords(text: string): Page[] {
  const pages: Page[] = [];
  for (let start = 0; start < text.length; start = pages.at(-1)?.end ?? text.length)
    pages.push(indexPage(text, start));
  return pages;
}

/** Those of the `wanted` blocks that may meet a need. It errs only towards too many. */
export function blocksMeeting(need: Need, table: Int32Array, wanted: number): number {
  const { keys, parts } = need;
  const mask = table.length - 1;
  if (need.all) {
    let blocks = wanted;
    for (let at = 0; at < keys.length && blocks !== 0; at++) blocks &= table[(keys[at] ?? 0) & mask] ?? 0;
    for (let at = 0; at < parts.length && blocks !== 0; at++)
      blocks = blocksMeeting(parts[at] as Need, table, blocks);
    return blocks;
  }
  let blocks = 0;
  for (let at = 0; at < keys.length; at++) blocks |= table[(keys[at] ?? 0) & mask] ?? 0;
  for (let at = 0; at < parts.length; at++) blocks |= blocksMeeting(parts[at] as Need, table, wanted);
  return blocks & wanted;
}
