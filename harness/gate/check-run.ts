import { InputError } from "../../detectors/input-error.ts";
import { some } from "../audit/check.ts";
import { OUTCOME_CODE, type RunData, type VerdictColumn } from "../run-data.ts";
import { sampleOf } from "../score/sample.ts";
import type { Scores } from "../score/scores.ts";
import { type Baseline, labelsHash } from "./baseline.ts";
import type { GateCheck, Thresholds } from "./checks.ts";
import { floorChecks } from "./floors.ts";
import { type Remembered, regressionChecks } from "./regression.ts";

export interface GateRules extends Thresholds {
  /** Thresholds of single detectors, by name, in place of the general ones. */
  readonly perDetector?: Readonly<Record<string, Thresholds>>;
}

export function rulesFor(rules: GateRules, detector: string): Thresholds {
  return { ...rules, ...rules.perDetector?.[detector] };
}

const UPDATE = 'If that is meant, write a new baseline with "gatebench gate --update".';

export function errorChecks({ items, columns }: RunData): GateCheck[] {
  return columns.flatMap(({ detector, unit, outcomes, reason }) => {
    const failed = items.filter((_, at) => outcomes[at] === OUTCOME_CODE.errored).map(({ id }) => id);
    if (failed.length === 0) return [];
    const first = reason(outcomes.indexOf(OUTCOME_CODE.errored));
    const message = `It errored on ${failed.length} of ${items.length} items (${some(failed)}). The first: ${first}`;
    return [{ check: "errors", detector, unit, passed: false, message }];
  });
}

function datasetChange(run: RunData, { dataset }: Baseline): string | undefined {
  if (dataset.items !== run.items.length) return `it had ${dataset.items} items and has ${run.items.length}`;
  if (dataset.hash !== run.manifest.dataset.hash) return "its content differs";
  return dataset.labelsHash === labelsHash(run) ? undefined : "its labels differ";
}

function baselineChecks(run: RunData, scores: Scores, baseline: Baseline, rules: GateRules): GateCheck[] {
  const change = datasetChange(run, baseline);
  if (change)
    return [
      {
        check: "dataset",
        passed: false,
        message: `The dataset changed since the baseline: ${change}. ${UPDATE}`,
      },
    ];
  const sample = sampleOf(run.items);
  const same =
    (a: Pick<Remembered, "detector" | "unit">) =>
    (b: Pick<VerdictColumn, "detector" | "unit">): boolean =>
      a.detector === b.detector && a.unit === b.unit;
  const known = baseline.detectors.flatMap((remembered): GateCheck[] => {
    const { detector, unit } = remembered;
    const column = run.columns.find(same(remembered));
    if (!column)
      return [
        {
          check: "missing-detector",
          detector,
          unit,
          passed: false,
          message: `The baseline has it, and the run does not. ${UPDATE}`,
        },
      ];
    return scores.results
      .filter(same(column))
      .flatMap((result) =>
        regressionChecks({ run, sample, column, remembered }, result, rulesFor(rules, detector)),
      );
  });
  const added = run.columns
    .filter((column) => !baseline.detectors.some(same(column)))
    .map(({ detector, unit }) => ({
      check: "new-detector",
      detector,
      unit,
      passed: true,
      message: "The baseline does not have it yet.",
    }));
  return [...known, ...added];
}

/** Every check of one run. A gate that could check nothing is an error, never a pass. */
export function checkRun(run: RunData, scores: Scores, rules: GateRules, baseline?: Baseline): GateCheck[] {
  const names = run.manifest.detectors.map(({ name }) => name);
  const stray = Object.keys(rules.perDetector ?? {}).find((name) => !names.includes(name));
  if (stray !== undefined)
    throw new InputError(
      `There are thresholds for "${stray}", but the run has only ${some(names, 10)}. Use one of those names.`,
    );
  const checks = [
    ...errorChecks(run),
    ...scores.results.flatMap((result) => floorChecks(result, rulesFor(rules, result.detector))),
    ...(baseline ? baselineChecks(run, scores, baseline, rules) : []),
  ];
  if (checks.some(({ check }) => check !== "new-detector")) return checks;
  throw new InputError(
    baseline
      ? `${run.manifest.dataset.name} has no label for any detector in the baseline, so there is no score to gate on. Add labels, or name one with --label.`
      : "There is nothing to check. Give a floor such as --min-f1, or a --baseline.",
  );
}
