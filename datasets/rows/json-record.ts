import { isAscii } from "node:buffer";
import { InputError } from "../../detectors/input-error.ts";
import type { Fields } from "../transcript/content.ts";
import type { RawRecord } from "./json-scanner.ts";

const BARE_VALUE = /^(?:-?Infinity|NaN|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)/;
const LONGEST_NUMBER = 80;
const MINUS = 0x2d;
const OPENS_NO_NUMBER = new Set(Buffer.from('"{[tfn'));

/** Python writes NaN for a missing value. An id such as `3.10`, or one of 19 digits, must keep its spelling. */
function respell(value: string): string | undefined {
  if (/[NI]/.test(value)) return "null";
  return String(Number(value)) === value ? undefined : `"${value}"`;
}

function decode(bytes: Buffer): string {
  return bytes.toString(isAscii(bytes) ? "latin1" : "utf8");
}

function textOf({ bytes, bareValues }: RawRecord): string {
  let text = "";
  let done = 0;
  for (let at of bareValues) {
    while ((bytes[at] ?? 0xff) <= 0x20) at++;
    if (at < done || OPENS_NO_NUMBER.has(bytes[at] ?? 0)) continue;
    if (bytes[at - 1] === MINUS) at--;
    const value = BARE_VALUE.exec(bytes.toString("latin1", at, at + LONGEST_NUMBER))?.[0];
    const spelling = value && value.length < LONGEST_NUMBER ? respell(value) : undefined;
    if (value === undefined || spelling === undefined) continue;
    text += decode(bytes.subarray(done, at)) + spelling;
    done = at + value.length;
  }
  return text + decode(bytes.subarray(done));
}

/** The engine's reason, without the piece of the user's text that it quotes. */
export function syntaxFault(error: unknown): string {
  const message = error instanceof Error ? error.message : "";
  return message.replace(/, (?:\.\.\.)?".*$/s, "").replace(/\p{Cc}/gu, "?");
}

export function parseRecord(record: RawRecord): Fields {
  try {
    return JSON.parse(textOf(record));
  } catch (error) {
    throw new InputError(
      `${record.where}: this is not valid JSON (${syntaxFault(error)}). Mend that record.`,
    );
  }
}
