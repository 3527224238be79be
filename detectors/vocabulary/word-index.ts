import type { Span } from "./span.ts";

export const ANY = 0;
export const ALL = 1;

/** What a line must hold for a pattern to match in it: a word's key, or any or all of some smaller needs. */
export type Need = number | readonly [typeof ANY | typeof ALL, ...Need[]];

/** Up to 32 blocks of whole lines, and the words in each. */
export interface Page extends Span {
  /** A hash table of pairs: a key, and a bit for every block that holds it. */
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
const SLAB = 1 << 15;

const extend = (hash: number, code: number): number => Math.imul(hash ^ code, 0x9e3779b1);
/** Never 0, which marks a free slot. */
const keyOf = (hash: number): number => (hash >>> 8) + 1;

/** The key of a whole word, or of the start of one. A start of under three letters has none. */
export function wordKey(word: string, whole: boolean): number | undefined {
  if (!whole && word.length < SHORT_STEM) return undefined;
  const length = whole ? word.length : word.length < LONG_STEM ? SHORT_STEM : LONG_STEM;
  let hash = 0;
  for (let at = 0; at < length; at++) hash = extend(hash, word.charCodeAt(at));
  return keyOf(whole ? extend(hash, SPACE) : hash);
}

let slab = new Int32Array(0);

/** Cut from a slab, since a buffer for each short text costs more than indexing it. */
function emptyTable(length: number): Int32Array {
  if (length > slab.length) slab = new Int32Array(Math.max(length, SLAB));
  const table = slab.subarray(0, length);
  slab = slab.subarray(length);
  return table;
}

function slotOf(table: Int32Array, key: number): number {
  const mask = table.length - 2;
  let slot = (key >>> 3) & mask;
  while (table[slot] !== key && table[slot] !== 0) slot = (slot + 2) & mask;
  return slot;
}

/** Returns how many slots it took. */
function add(table: Int32Array, key: number, bit: number): number {
  const slot = slotOf(table, key);
  const blocks = table[slot + 1] ?? 0;
  table[slot] = key;
  table[slot + 1] = blocks | bit;
  return blocks === 0 ? 1 : 0;
}

function indexPage(text: string, start: number, slots: number): Page {
  const table = emptyTable(2 * slots);
  const blockLength = Math.min(BLOCK_LENGTH, (text.length - start) >>> 5);
  const edges = [start];
  let free = slots >>> 1;
  let blockStart = start;
  let bit = 1;
  let hash = 0;
  let length = 0;
  for (let at = start; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : LINE_FEED;
    if ((code >= 97 && code <= 122) || (code >= 48 && code <= 57) || code === 95) {
      hash = extend(hash, code);
      length++;
      if (length === SHORT_STEM || length === LONG_STEM) free -= add(table, keyOf(hash), bit);
      continue;
    }
    if (length > 0) {
      free -= add(table, keyOf(extend(hash, SPACE)), bit);
      if (free < 0) return indexPage(text, start, 4 * slots);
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
  for (let start = 0; start < text.length; start = pages.at(-1)?.end ?? text.length) {
    const left = text.length - start;
    pages.push(indexPage(text, start, left < 200 ? 256 : left < 1500 ? 1024 : 4096));
  }
  return pages;
}

/** Those of the `wanted` blocks that may meet a need. It errs only towards too many. */
export function blocksMeeting(need: Need, table: Int32Array, wanted: number): number {
  if (typeof need === "number") return (table[slotOf(table, need) + 1] ?? 0) & wanted;
  const all = need[0] === ALL;
  let blocks = all ? wanted : 0;
  for (let at = 1; at < need.length; at++) {
    const part = need[at] as Need;
    const met =
      typeof part === "number"
        ? (table[slotOf(table, part) + 1] ?? 0)
        : blocksMeeting(part, table, all ? blocks : wanted);
    blocks = all ? blocks & met : blocks | met;
    if (all && blocks === 0) return 0;
  }
  return blocks & wanted;
}
