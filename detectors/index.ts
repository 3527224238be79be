export type { Action, Detector, Example, Need, Scope } from "./detector.ts";
export { InputError } from "./input-error.ts";
export { judge } from "./judge.ts";
export { listDetectors, type Profile, selectDetectors, THE_THREE_GATES } from "./registry.ts";
export { findSecrets, redactSecrets, type Secret } from "./secrets.ts";
export { loadSettings, type Settings } from "./settings.ts";
export type { HookEvent, Subject, Workspace } from "./subject.ts";
export type { Message, MessageKind, ToolCall, ToolResult, Trace } from "./trace.ts";
export type { Finding, Outcome, Verdict } from "./verdict.ts";
