import type { Detector } from "../detector.ts";

export const PUBLISHED_DETECTORS: readonly Detector[] = [];
