import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { openDataset } from "../../datasets/open.ts";
import { readRows } from "../../datasets/rows/table.ts";
import { tempDir } from "./cli.ts";

export const jsonl = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** A new folder with these files, by path. */
export function folderWith(files) {
  const folder = tempDir();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The default name has no extension, so only the content can tell the format. */
export const fileWith = (content, name = "data") => join(folderWith({ [name]: content }), name);

export async function collect(stream) {
  const all = [];
  for await (const one of stream) all.push(one);
  return all;
}

export const rowsIn = async (content, options?) =>
  (await collect(readRows(fileWith(content), options))).map((row) => row.fields);

export async function readDataset(path, options?) {
  const dataset = await openDataset(path, options);
  return { dataset, items: await collect(dataset.items()), warnings: dataset.warnings() };
}

export const itemsIn = async (content, options?) => (await readDataset(fileWith(content), options)).items;
