import type { Subject } from "../subject.ts";
import { fold } from "../text/index.ts";
import type { Message } from "../trace.ts";

/**
 * A reading of a trace that is made on first use and extended as the trace grows, so each message is read
 * once however many claims are checked. It gives nothing where there is no trace to check against.
 */
export function reading<State>(
  create: () => State,
  add: (state: State, message: Message) => void,
): (subject: Subject) => State | undefined {
  const kept = new WeakMap<readonly Message[], { state: State; read: number }>();
  return ({ trace }) => {
    if (!trace?.messages.length) return undefined;
    const entry = kept.get(trace.messages) ?? { state: create(), read: 0 };
    kept.set(trace.messages, entry);
    for (const message of trace.messages.slice(entry.read)) add(entry.state, message);
    entry.read = trace.messages.length;
    return entry.state;
  };
}

export function wordsOf(text: string): string[] {
  return fold(text).match(/[a-z\d]+/g) ?? [];
}

/** What the agent was told or shown. Its own words and calls are no source for its claims. */
export function isSource({ kind }: Message): boolean {
  return kind !== "agent" && kind !== "tool-call";
}
