export { type ConfigOptions, gateDatasets } from "./datasets.ts";
export { type GateOptions, gateRun } from "./suite.ts";
