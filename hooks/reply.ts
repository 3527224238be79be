import type { Verdict } from "../detectors/verdict.ts";
import { oneLine } from "./reason.ts";

export const DECISIONS = ["block", "ask", "warn", "pass"] as const;
export type Decision = (typeof DECISIONS)[number];

/** What the hook has to say about one event. */
export interface Answer {
  readonly event?: string;
  /** Why the agent may not go on. */
  readonly block?: string;
  /** Why the user should decide on this tool call. */
  readonly ask?: string;
  readonly warning?: string;
  /** Text to add to the agent's context. */
  readonly context?: string;
  readonly faults?: readonly string[];
  readonly verdicts?: readonly Verdict[];
}

/** An answer in Claude Code's protocol. */
export interface Reply {
  readonly exitCode: 0 | 1 | 2;
  readonly stdout: string;
  readonly stderr: string;
}

const FAULTS_SHOWN = 4;
const FAULT_LENGTH = 600;

export function decisionOf({ block, ask, warning }: Answer): Decision {
  return block ? "block" : ask ? "ask" : warning ? "warn" : "pass";
}

function faultLines({ faults = [] }: Answer): string[] {
  return [...new Set(faults)]
    .slice(0, FAULTS_SHOWN)
    .map((fault) => `gatebench: ${oneLine(fault, FAULT_LENGTH)}`);
}

function specificOutput({ event, block, ask, context }: Answer): object | undefined {
  // "allow" would skip the user's own permission prompt, so having no objection is said by silence.
  if (ask && !block)
    return {
      hookEventName: event,
      permissionDecision: "ask",
      permissionDecisionReason: `gatebench asks:\n${ask}`,
    };
  return context ? { hookEventName: event, additionalContext: context } : undefined;
}

export function replyTo(answer: Answer): Reply {
  const { event, block, warning } = answer;
  const faults = faultLines(answer);
  const systemMessage =
    [...(warning ? [`gatebench warns:\n${warning}`] : []), ...faults].join("\n") || undefined;
  const hookSpecificOutput = specificOutput(answer);
  const stdout =
    systemMessage || hookSpecificOutput ? `${JSON.stringify({ systemMessage, hookSpecificOutput })}\n` : "";
  if (block) return { exitCode: 2, stdout, stderr: `${block}\n` };
  // Compaction events drop `systemMessage`; there, only a failure's standard error is shown.
  const exitCode = faults.length > 0 && event?.endsWith("Compact") ? 1 : 0;
  return { exitCode, stdout, stderr: faults.map((line) => `${line}\n`).join("") };
}

/** For `--json`: the same exit code, and on standard output what each detector said. */
export function reportOn(answer: Answer): Reply {
  const { verdicts = [], context } = answer;
  const report = { decision: decisionOf(answer), verdicts, context, faults: faultLines(answer) };
  return { ...replyTo(answer), stdout: `${JSON.stringify(report)}\n` };
}
