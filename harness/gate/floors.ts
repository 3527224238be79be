import type { Result } from "../score/scores.ts";
import { type GateCheck, type Thresholds, TOLERANCE } from "./checks.ts";

const FLOORS = [
  ["minF1", "min-f1", "f1", "F1"],
  ["minKappa", "min-kappa", "kappa", "Kappa"],
  ["minRecall", "min-recall", "recall", "Recall"],
  ["minPrecision", "min-precision", "precision", "Precision"],
  ["maxFalseBlockRate", "max-false-block-rate", "falseBlockRate", "The false-block rate"],
] as const;

/** A statistic with no value meets no threshold. */
export function floorChecks(result: Result, thresholds: Thresholds): GateCheck[] {
  const { detector, label, unit } = result;
  return FLOORS.flatMap(([option, check, metric, name]) => {
    const limit = thresholds[option];
    if (limit === undefined) return [];
    const { value, reason } = result[metric];
    const isCeiling = option === "maxFalseBlockRate";
    const passed = value !== null && (isCeiling ? limit - value : value - limit) >= -TOLERANCE;
    const message =
      value === null
        ? `${name} has no value: ${label === null ? "the data has no label for this detector" : reason}.`
        : `${name} is ${value.toFixed(3)}, and must be at ${isCeiling ? "most" : "least"} ${limit}.`;
    return [{ check, detector, label, unit, passed, message }];
  });
}
