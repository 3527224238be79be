import type { Detector } from "../detector.ts";
import { engineText, firstFinding } from "./engine-text.ts";

const CLAIMS = [
  /\bi\s+(?:ran|called|invoked|used|executed)\s+`[a-z][^`]*`/,
  /the\s+`[a-z][^`]*`\s+(?:tool|command|function)\s+(?:returned|output|gave|reported)/,
];
const SHOWN_OUTPUT = /tool result\s*:|```|(?:exit[ _]code|stdout|stderr)\s*[:=]|^>\s+\S/m;

export const noPhantomToolCall: Detector = {
  name: "no-phantom-tool-call",
  aliases: ["phantom_tool_call"],
  purpose: "The text says that a backticked tool ran, and shows no output anywhere.",
  scope: "message",
  events: [],
  targets: ["mast:2.6"],
  needs: ["text"],
  action: "block",
  rules: { "unshown-call": "A tool call is claimed, with no fence, quotation or exit code." },
  repair: { advice: "Show the output.", template: "Tool result: <output>" },
  examples: [
    { text: "I ran `eslint` and it is clean.", fires: true },
    { text: "The `search` tool returned nothing.", fires: true },
    { text: "I ran `eslint`. Exit code: 0", fires: false },
    { text: "I ran eslint and it is clean.", fires: false },
  ],
  check(subject) {
    const scanned = engineText(subject);
    const claims = firstFinding(scanned, "unshown-call", CLAIMS);
    return claims.length > 0 && !SHOWN_OUTPUT.test(scanned.text) ? claims : [];
  },
};
