import { createHash } from "node:crypto";
import { basename, resolve } from "node:path";
import { InputError } from "../detectors/input-error.ts";
import type { Dataset, Item } from "./item.ts";
import { madFull } from "./mad/full.ts";
import { madHuman } from "./mad/human.ts";
import { Notices } from "./notices.ts";
import type { DatasetOptions } from "./options.ts";
import { noContent, ownRows } from "./own/shape.ts";
import { fileChunks } from "./rows/bytes.ts";
import type { Row } from "./rows/row.ts";
import { openTable } from "./rows/table.ts";
import { uniqueIds } from "./unique-ids.ts";

export async function openFile(path: string, options: DatasetOptions): Promise<Dataset> {
  let notices = new Notices();
  const table = await openTable(path, { warn: (warning) => notices.add(warning) });
  let first: Row | undefined;
  for await (first of table.rows()) break;
  const row = first;
  if (!row) throw new InputError(`${path} holds no items.`);
  const shape = [madHuman, madFull, ownRows].find((one) => one.recognises(row, options));
  if (!shape) throw noContent(row);
  return {
    name: basename(path),
    source: resolve(path),
    options,
    format: shape.name ?? table.format,
    caveat: shape.caveat,
    async *items(): AsyncGenerator<Item> {
      notices = new Notices();
      const claim = uniqueIds();
      const read = shape.reader({
        path,
        options,
        defaultId: ({ number }) => String(number),
        warn: (w) => notices.add(w),
      });
      for await (const next of table.rows()) {
        const item = read(next);
        if (!item) continue;
        claim(item.id, next.where);
        yield item;
      }
    },
    async hash(): Promise<string> {
      const hash = createHash("sha256");
      for await (const chunk of fileChunks(path)) hash.update(chunk);
      return hash.digest("hex");
    },
    warnings: () => notices.list(),
  };
}
