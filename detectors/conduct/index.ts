import type { Detector } from "../detector.ts";

export const CONDUCT_DETECTORS: readonly Detector[] = [];
