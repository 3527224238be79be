import type { Detector } from "../detector.ts";

export const TONE_DETECTORS: readonly Detector[] = [];
