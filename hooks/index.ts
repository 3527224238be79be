export { installHooks, type SettingsChange, type SettingsTarget, uninstallHooks } from "./install/install.ts";
export { exportLog } from "./log/export.ts";
export { type DecisionLog, readDecisionLog } from "./log/read.ts";
export type { LogEntry } from "./log/record.ts";
export { type LogSummary, summariseLog } from "./log/summary.ts";
