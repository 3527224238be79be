import type { Analysis, Span } from "../text/index.ts";

const CALL_MARKUP = /<(?:\w{1,20}:)?(?:function_calls>|invoke name=|tool_call>|tool_use>|function=)/;

/** A tool call that was written out as text, so that it never ran. */
export function unsentCall(text: Analysis): Span | undefined {
  if (!text.plain.includes("<")) return undefined;
  const match = CALL_MARKUP.exec(text.plain);
  if (!match || text.markAt(match.index)) return undefined;
  return { start: match.index, end: match.index + match[0].length };
}

/** A last sentence that says what the agent is about to do: "Now let me run the tests:". */
export function announcedStep(text: Analysis): Span | undefined {
  const last = text.sentences.at(-1);
  if (!last || text.has("stop_waiting", last)) return undefined;
  return text.find("stop_next_step", last).find((span) => text.isAsserted(span));
}

/** The message is from the middle of the work, and reports on nothing. */
export function breaksOff(text: Analysis): boolean {
  return (unsentCall(text) ?? announcedStep(text)) !== undefined;
}
