import { textField } from "../datasets/transcript/content.ts";
import type { Subject } from "../detectors/subject.ts";
import type { Message } from "../detectors/trace.ts";
import type { Occasion } from "./occasion.ts";
import { once } from "./once.ts";
import { isStop } from "./payload.ts";
import { sessionTrace } from "./session-trace.ts";
import { snapshotWorkspace } from "./workspace/snapshot.ts";

/** A reply of several blocks may be only partly written, and a payload may carry only its last block. */
function isSameReply(written: string, closing: string): boolean {
  const [ours, theirs] = [written.trim(), closing.trim()];
  return ours === theirs || theirs.startsWith(`${ours}\n`) || ours.endsWith(`\n${theirs}`);
}

/** The index of the agent's last words since the last request or the last block, or -1. */
function lastReply(messages: readonly Message[]): number {
  const index = messages.findLastIndex(
    ({ kind, speaker }) => kind === "agent" || kind === "task" || speaker === "hook",
  );
  return messages[index]?.kind === "agent" ? index : -1;
}

function stopSubject(occasion: Occasion): Subject {
  const { event } = occasion;
  const messages = sessionTrace(occasion)?.messages;
  const sent = textField(event, "last_assistant_message");
  const workspace = snapshotWorkspace(occasion);
  if (messages === undefined) return { text: sent ?? "", event, workspace };

  const index = lastReply(messages);
  const written = messages[index]?.text;
  const text = sent || (written ?? "");
  if (written !== undefined && isSameReply(written, text))
    return { text, trace: { messages: messages.toSpliced(index, 1) }, event, workspace };
  // An agent never speaks twice with nothing between, so this transcript ends with an earlier turn. What that
  // turn did, and left in the work tree, says nothing about this one.
  if (index === messages.length - 1 && event.stop_hook_active !== true) return { text, event };
  return { text, trace: { messages }, event, workspace };
}

/** What the detectors see of an event. */
export function subjectFor(occasion: Occasion, locale: string | undefined): Subject {
  if (isStop(occasion.event)) return { ...stopSubject(occasion), locale };
  // Most tool calls are judged without the transcript.
  const trace = once(() => sessionTrace(occasion));
  return {
    text: "",
    event: occasion.event,
    locale,
    get trace() {
      return trace();
    },
  };
}
