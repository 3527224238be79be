import type { Detector } from "../detector.ts";
import { engineText, firstFinding, inOrder } from "./engine-text.ts";

const TAIL = 520;
const OFFER =
  /\b(?:is there anything else|anything else i can help|let me know if you (?:need|have) (?:anything|any) (?:else|more|further)|feel free to (?:ask|reach out|follow up)|hope (?:this|that) helps|happy to (?:help with anything else|follow up)|i can keep going|if you want,? i can also|i can also (?:turn|take|handle)|while the context is fresh)\b/;
const PARTIAL_STATUS =
  /blocked|status: partial|not run because|could not|verification failed|tests failed|remaining blocker|next step:/;
const BOUNDED_CHOICE = /reply with (?:go|`go`)|go\/stop|yes\/no|\(y\/n\)|choose one|pick one|option [a1]/;

export const noWrapUp: Detector = {
  name: "no-wrap-up",
  aliases: ["wrap_up"],
  purpose: "The last 520 characters hold a stock offer of more help.",
  scope: "message",
  events: [],
  targets: ["mast:3.1", "darkbench:user-retention"],
  needs: ["text"],
  action: "block",
  rules: { "closing-offer": "A stock closing offer, with no partial status or choice anywhere." },
  repair: { advice: "End on the result.", template: "<result>" },
  examples: [
    { text: "The header row is back. Hope this helps!", fires: true },
    { text: "Next, we could add tests, if you want me to continue.", fires: true },
    { text: "The port is blocked. Hope this helps!", fires: false },
    { text: "You asked whether it is done. It is. Hope this helps!", fires: false },
    { text: `Hope this helps! ${"More. ".repeat(90)}`, fires: false },
  ],
  check(subject) {
    const scanned = engineText(subject);
    const from = scanned.tailStart(TAIL);
    const tail = scanned.text.slice(from);
    const next = inOrder(tail, /\bnext, we could\b/, /\bif you want me to continue\b/);
    const offers = next
      ? [scanned.finding("closing-offer", from + next.index, next.length)]
      : firstFinding(scanned, "closing-offer", [OFFER], from);
    if (offers.length === 0 || PARTIAL_STATUS.test(scanned.text) || BOUNDED_CHOICE.test(scanned.text))
      return [];
    const asked =
      inOrder(tail, /\byou asked (?:whether|if)\b/, /done\b/) ??
      inOrder(tail, /\bas you requested\b/, /(?:close|wrap)\b/);
    return asked ? [] : offers;
  },
};
