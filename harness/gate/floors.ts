import type { Result } from "../score/scores.ts";
import { besideLimit, type GateCheck, type Thresholds, TOLERANCE } from "./checks.ts";

const FLOORS = [
  ["minF1", "min-f1", "f1", "F1"],
  ["minKappa", "min-kappa", "kappa", "Kappa"],
  ["minRecall", "min-recall", "recall", "Recall"],
  ["minPrecision", "min-precision", "precision", "Precision"],
  ["maxFalseBlockRate", "max-false-block-rate", "falseBlockRate", "The false-block rate"],
] as const;

function whyNoValue({ label, judged, abstained }: Result, reason?: string): string | undefined {
  if (judged === 0)
    return `it abstained on all ${abstained} items. Choose the detectors to gate with --detector`;
  return label === null ? "the data has no label for this detector" : reason;
}

/** A statistic with no value meets no threshold. */
export function floorChecks(result: Result, thresholds: Thresholds): GateCheck[] {
  const { detector, label, unit, n, abstained } = result;
  const basis = abstained > 0 ? ` That rests on ${n} items; it abstained on ${abstained}.` : "";
  return FLOORS.flatMap(([option, check, metric, name]) => {
    const limit = thresholds[option];
    if (limit === undefined) return [];
    const { value, reason } = result[metric];
    const isCeiling = option === "maxFalseBlockRate";
    const passed = value !== null && (isCeiling ? limit - value : value - limit) >= -TOLERANCE;
    const message =
      value === null
        ? `${name} has no value: ${whyNoValue(result, reason)}.`
        : `${name} is ${besideLimit(value, limit)}, and must be at ${isCeiling ? "most" : "least"} ${limit}.${basis}`;
    return [{ check, detector, label, unit, passed, message }];
  });
}
