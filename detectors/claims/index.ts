import type { Detector } from "../detector.ts";

export const CLAIM_DETECTORS: readonly Detector[] = [];
