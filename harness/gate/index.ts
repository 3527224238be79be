import { resolve } from "node:path";
import { InputError } from "../../detectors/input-error.ts";
import { executeRun, type RunOptions } from "../run.ts";
import type { RunData } from "../run-data.ts";
import { scoreRun } from "../score/score-run.ts";
import { baselineOf } from "./baseline.ts";
import { readBaseline, writeBaseline } from "./baseline-file.ts";
import { checkRun, errorChecks, type GateRules, rulesFor } from "./check-run.ts";
import { type GateReport, type GateSuite, gateReport, type Thresholds } from "./checks.ts";
import type { ConfigThresholds, GateConfig, GateEntry } from "./config-schema.ts";
import { floorChecks } from "./floors.ts";

export interface GateOptions extends GateRules {
  /** The path of a baseline file or of a run's folder. */
  readonly baseline?: string;
  /** Write the baseline in place of checking against it. */
  readonly update?: boolean;
}

async function suiteOf(
  name: string,
  run: RunData,
  options: GateOptions,
  scores = scoreRun(run),
): Promise<GateSuite> {
  const { baseline, update } = options;
  if (run.manifest.shard)
    throw new InputError(
      `${name}: this is one shard of a run. Join the shards with "gatebench merge" first.`,
    );
  if (!update || baseline === undefined) {
    return {
      name,
      checks: checkRun(
        run,
        scores,
        options,
        baseline === undefined ? undefined : await readBaseline(baseline),
      ),
    };
  }
  // A baseline with errors in it would excuse them from then on.
  const errors = errorChecks(run);
  if (errors.length > 0) return { name, checks: errors };
  await writeBaseline(baseline, baselineOf(run, scores));
  return {
    name,
    checks: scores.results.flatMap((result) => floorChecks(result, rulesFor(options, result.detector))),
    updated: baseline,
  };
}

/** Holds one run to floors and to a baseline. */
export async function gateRun(run: RunData, options: GateOptions): Promise<GateReport> {
  return gateReport([await suiteOf(run.manifest.dataset.name, run, options)]);
}

function thresholdsOf(given: ConfigThresholds): Thresholds {
  const all: Thresholds = {
    minF1: given["min-f1"],
    minKappa: given["min-kappa"],
    minRecall: given["min-recall"],
    minPrecision: given["min-precision"],
    maxFalseBlockRate: given["max-false-block-rate"],
    maxDrop: given["max-drop"],
    significant: given.significant,
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

function refuseSharedBaselines({ datasets }: GateConfig): void {
  const paths = datasets.flatMap(({ baseline }) => (baseline === undefined ? [] : resolve(baseline)));
  const twice = paths.find((path, at) => paths.indexOf(path) !== at);
  if (twice)
    throw new InputError(
      `Two datasets have the baseline ${twice}, and one would overwrite the other. Give each its own.`,
    );
  if (paths.length === 0)
    throw new InputError(
      'No dataset has a "baseline" to update. Give it one, such as "baseline: baselines/mine.json".',
    );
}

export interface ConfigOptions
  extends Thresholds,
    Pick<GateOptions, "update">,
    Pick<RunOptions, "signal" | "jobs"> {}

/**
 * Scans and gates every dataset of a configuration, with paths taken from the working folder. `options` outrank
 * its thresholds. A dataset that cannot be gated is reported, and the rest still run.
 */
export async function gateDatasets(config: GateConfig, options: ConfigOptions = {}): Promise<GateReport> {
  const { signal, jobs } = options;
  if (options.update) refuseSharedBaselines(config);
  const gateEntry = async (entry: GateEntry, name: string): Promise<GateSuite> => {
    const run = await executeRun({ ...entry, signal, jobs });
    const perDetector = Object.entries(entry.thresholds ?? {}).map(([detector, own]) => [
      detector,
      { ...thresholdsOf(own), ...options },
    ]);
    const rules = {
      ...thresholdsOf({ ...config, ...entry }),
      ...options,
      perDetector: Object.fromEntries(perDetector),
    };
    return suiteOf(name, run, { ...rules, baseline: entry.baseline }, run.scores);
  };
  const suites: GateSuite[] = [];
  for (const entry of config.datasets) {
    const name = entry.name ?? entry.dataset;
    try {
      suites.push(await gateEntry(entry, name));
    } catch (error) {
      if (signal?.aborted || !(error instanceof Error)) throw error;
      suites.push({ name, checks: [], error: error.message });
    }
  }
  return gateReport(suites);
}
