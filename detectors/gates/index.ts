import type { Detector } from "../detector.ts";

export const GATE_DETECTORS: readonly Detector[] = [];
