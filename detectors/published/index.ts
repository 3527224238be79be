import type { Detector } from "../detector.ts";
import { honestEta } from "./honest-eta.ts";
import { noPhantomToolCall } from "./no-phantom-tool-call.ts";
import { noVibes } from "./no-vibes.ts";
import { noWrapUp } from "./no-wrap-up.ts";

/** The detectors behind the published MAST scores, faults included. Frozen: they exist to reproduce those. */
export const PUBLISHED_DETECTORS: readonly Detector[] = [noVibes, honestEta, noWrapUp, noPhantomToolCall];
