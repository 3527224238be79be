export * from "./run-data.ts";
export { scoreRun } from "./score/score-run.ts";
export type * from "./score/scores.ts";
export { type BootstrapOptions, bootstrap, DEFAULT_BOOTSTRAP, type Statistic } from "./stats/bootstrap.ts";
export { alwaysFireF1, METRICS, type MetricName, measure } from "./stats/confusion.ts";
export type { Estimate, IntervalFlag } from "./stats/estimate.ts";
export { mcnemar } from "./stats/mcnemar.ts";
export { countPatterns, type Pattern } from "./stats/patterns.ts";
export * from "./stats/raters/index.ts";
