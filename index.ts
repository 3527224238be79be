export * from "./datasets/index.ts";
export * from "./detectors/index.ts";
export * from "./harness/index.ts";
export * from "./hooks/index.ts";
export * from "./labels/index.ts";
export * from "./reports/index.ts";
