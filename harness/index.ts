export * from "./run-data.ts";
export type * from "./score/scores.ts";
export type { Estimate, IntervalFlag } from "./stats/estimate.ts";
