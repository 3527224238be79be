import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Item } from "../datasets/item.ts";
import { openDataset } from "../datasets/open.ts";

const DATA = resolve(process.env.GATEBENCH_TEST_DATA ?? "../shared/data");
/** The files whose texts are logs as the frameworks wrote them. */
const FILES = ["mad/MAD_human_labelled_dataset.json", "mad/full-sample.json", "mast-early/items.jsonl"];

export async function realTraces(): Promise<Item[]> {
  const paths = FILES.map((file) => join(DATA, file)).filter((path) => existsSync(path));
  if (paths.length === 0)
    throw new Error(`Set GATEBENCH_TEST_DATA to a folder with ${FILES[0]}: ${DATA} has none.`);
  const traces: Item[] = [];
  for (const path of paths) for await (const item of (await openDataset(path)).items()) traces.push(item);
  return traces;
}

/** Repeats the traces up to a size. Each copy has a word of its own after every "the", so no cache can help. */
export function writeCorpus(path: string, traces: readonly Item[], bytes: number): void {
  writeFileSync(path, "");
  for (let [at, written] = [0, 0]; written < bytes; at++) {
    const { text = "", framework, labels } = traces[at % traces.length] as Item;
    const word = `q${Math.floor(at / traces.length).toString(36)}`;
    const line = `${JSON.stringify({ id: `trace-${at}`, framework, labels, text: text.replaceAll(" the ", ` the ${word} `) })}\n`;
    appendFileSync(path, line);
    written += Buffer.byteLength(line);
  }
}
