import { createHash } from "node:crypto";
import { join } from "node:path";
import { loadSettings, openDataset, scanDataset, scoreRun } from "../../dist/index.js";

const DATA = process.env.GATEBENCH_TEST_DATA ?? "../shared/data";

export const isHeldOut = ({ group }) => createHash("sha256").update(group).digest()[0] % 3 === 0;

/** Scans the items of a data file that `keeps` accepts, under the default settings. */
export async function scanPart(file, keeps, options) {
  const whole = await openDataset(join(DATA, file));
  const part = {
    name: whole.name,
    source: whole.source,
    format: whole.format,
    hash: () => whole.hash(),
    warnings: () => whole.warnings(),
    async *items() {
      for await (const item of whole.items()) if (keeps(item)) yield item;
    },
  };
  return scanDataset(part, { settings: loadSettings({}), jobs: 1, ...options });
}

export async function scorePart(file, keeps, options) {
  return scoreRun(await scanPart(file, keeps, options)).results.filter(({ label, n }) => label && n > 0);
}

export function table(head, rows) {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
