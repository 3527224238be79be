import { type Command, Option } from "commander";
import { UNITS } from "../../harness/run-data.ts";
import {
  DEFAULT_SAMPLE_SIZE,
  type InitOptions,
  type InitResult,
  initProject,
} from "../../labels/project/init.ts";
import { SAMPLING_METHODS } from "../../labels/project/sampling.ts";
import { count, percent } from "../../reports/document/numbers.ts";
import { toTerminal } from "../../reports/document/terminal.ts";
import { addDatasetFlags, type DatasetFlags, datasetOptions } from "../dataset-flags.ts";
import { commaList, wholeNumber } from "../flags.ts";
import { type JsonFlag, print } from "../output.ts";
import { noteWarnings } from "../run-output.ts";

interface Flags extends JsonFlag, DatasetFlags, Omit<InitOptions, "labels" | "detectors" | "dataset"> {
  readonly label?: string[];
  readonly detector?: string[];
}

function render({ folder, items, dataset, labels, raters, sampling }: InitResult): string {
  const rows = sampling.strata.map((one) => [
    one.name,
    count(one.items),
    count(one.drawn),
    percent(one.drawn / one.items),
  ]);
  return toTerminal([
    { text: `Drew ${count(items)} of the ${count(dataset.items)} items of ${dataset.name} into ${folder}.` },
    { list: [`Labels: ${labels.join(", ")}`, `Raters: ${raters.map(({ name }) => name).join(", ")}`] },
    ...(items < dataset.items ? [{ table: { head: ["Stratum", "Items", "Drawn", "Chance"], rows } }] : []),
    { text: 'Next: "gatebench label serve" for the page, or "gatebench label export" for sheets.' },
  ]);
}

export function defineInit(command: Command): void {
  command
    .requiredOption("--from <run-or-dataset>", "a run's folder, or a dataset")
    .requiredOption("--raters <a,b>", "who votes", commaList)
    .option("--adjudicator <name>", 'who decides disputes (default: "adjudicator")')
    .option("--models <a,b>", "which of them are models, not people", commaList)
    .option(
      "--label <a,b>",
      "what to label; mast and darkbench are whole sets (default: as the run is scored)",
      commaList,
    )
    .option("--rubric <file>", "your own rubrics, as YAML or JSON")
    .addOption(
      new Option("--sample <method>", "default: all, or random with --size").choices(SAMPLING_METHODS),
    )
    .option("--size <n>", `how many items to draw (default: ${DEFAULT_SAMPLE_SIZE})`, wholeNumber(1))
    .option("--seed <n>", "for the draw alone, never for ids or order (default: 42)", wholeNumber(0))
    .option("--detector <a,b>", "whose verdicts shape the sample (default: all)", commaList)
    .addOption(new Option("--unit <unit>", "of those verdicts (default: the run's first)").choices(UNITS));
  addDatasetFlags(command).action(async (dir: string, flags: Flags) => {
    const options = {
      ...flags,
      labels: flags.label,
      detectors: flags.detector,
      dataset: datasetOptions(flags),
    };
    const result = await initProject(dir, options);
    noteWarnings(result.warnings);
    print(flags, result, () => render(result));
  });
}
