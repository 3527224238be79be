import type { Command } from "commander";
import { openDataset } from "../datasets/open.ts";
import { audit } from "../harness/audit/index.ts";
import { renderAudit } from "../reports/audit.ts";
import { addDatasetFlags, type DatasetFlags, datasetOptions } from "./dataset-flags.ts";
import { type JsonFlag, print, reportFinding } from "./output.ts";

interface Flags extends JsonFlag, DatasetFlags {
  readonly strict?: boolean;
}

export function define(command: Command): void {
  addDatasetFlags(command)
    .argument("<dataset>", "a dataset's name, a file, a folder or an hf:// address")
    .option("--strict", "exit with 1 if there is any warning")
    .action(async (name: string, flags: Flags) => {
      const result = await audit(await openDataset(name, datasetOptions(flags)));
      print(flags, result, () => renderAudit(result));
      if (flags.strict && result.warnings.length > 0) reportFinding();
    });
}
