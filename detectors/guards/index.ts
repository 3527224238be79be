import type { Detector } from "../detector.ts";

export const GUARD_DETECTORS: readonly Detector[] = [];
