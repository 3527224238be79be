import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Warning } from "./item.ts";

export interface Listing {
  /** Paths from the folder, with forward slashes, in an order that is the same on every machine. */
  readonly names: string[];
  readonly warnings: Warning[];
}

const PASSED_OVER = /^(?:\.|node_modules$|__MACOSX$)/;

/** The files below a folder, without hidden ones. A link to a folder is not entered, so no walk goes in a circle. */
export async function listFiles(folder: string): Promise<Listing> {
  const listing: Listing = { names: [], warnings: [] };
  const enter = async (from: string): Promise<void> => {
    const entries = await readdir(join(folder, from), { withFileTypes: true });
    // An earlier run, written into the folder that it read, is not more data.
    if (from !== "" && entries.some(({ name }) => name === "verdicts.arrow")) return;
    for (const entry of entries) {
      if (PASSED_OVER.test(entry.name)) continue;
      if (!entry.isDirectory()) listing.names.push(from + entry.name);
      else
        await enter(`${from}${entry.name}/`).catch((error: Error) => {
          listing.warnings.push({ code: "skipped-file", message: `A folder is left out. ${error.message}` });
        });
    }
  };
  await enter("");
  listing.names.sort();
  return listing;
}
