import { redactSecrets } from "../secrets.ts";
import type { Finding } from "../verdict.ts";
import type { Reading } from "./reading.ts";

const SHOWN = 200;

/** A command or a to-do item, fit to be shown in a finding. */
export function shown(text: string): string {
  const line = redactSecrets(text.slice(0, 2000)).replace(/\s+/g, " ");
  return line.length > 120 ? `${line.slice(0, 119)}…` : line;
}

/** A finding that points at the start of an earlier message. */
export function findingIn({ messages }: Reading, at: number, rule: string, detail?: string): Finding {
  const end = Math.min(messages[at]?.text.length ?? 0, SHOWN);
  return { rule, start: 0, end, message: at, ...(detail && { detail }) };
}
