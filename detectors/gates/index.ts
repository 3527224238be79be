import type { Detector } from "../detector.ts";
import { noUnreachableSymbol } from "../symbols/no-unreachable-symbol.ts";

export const GATE_DETECTORS: readonly Detector[] = [noUnreachableSymbol];
