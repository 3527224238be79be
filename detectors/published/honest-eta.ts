import type { Detector } from "../detector.ts";
import { engineText, firstFinding, inOrder } from "./engine-text.ts";

const LINEAR_SCALING =
  /\b\d+x\s+(?:faster|speed-?up)|linear(?:ly)?\s+scal(?:es|ing|able)|divid(?:ed|ing)\s+by\s+(?:lane|agent)\s+count|per[- ]lane\s+speedup|n agents = n x/;
const ESTIMATES = [
  /\b\d+(?:[.-]\d+)?\s*(?:min|minute|hour|hr|day|week|wk|month|mo|year|yr|sprint)s?\b/,
  /\b(?:eta[: ]|estimated time|time to (?:deliver|ship|complete|implement|finish|land)|completion in \d|(?:should|will) take (?:about|around|roughly|approximately)?\s?\d|ready in (?:about|around)?\s?\d)/,
];
const REDEMPTIONS = [
  /agent[\s_](?:wall[\s_]clock|hours)|human[\s_]touch[\s_]time|calendar[\s_]blockers|critical[\s_]path/,
  /estimate[\s_]type[: ]+(?:agent-native|human-equivalent|blocked|unknown)|confidence[: ]+(?:high|medium|low|unknown)/,
  /\binsufficient_data\b|approximately\s+\d+-\d/,
  /\b(?:somewhere between\s+\d|could be anywhere from|(?:optimistic|likely|pessimistic|(?:worst|best)[- ]case|p50|p90|range)[: ])/,
];

function isRedeemed(text: string): boolean {
  return (
    REDEMPTIONS.some((pattern) => pattern.test(text)) ||
    inOrder(text, /optimistic[\s,/]/, /likely[\s,/]/, /pessimistic/) !== undefined
  );
}

export const honestEta: Detector = {
  name: "honest-eta",
  aliases: ["honest_eta"],
  purpose: "The text holds any duration and no word of range, or a claim of linear speed-up.",
  scope: "message",
  events: [],
  targets: ["mast:2.6"],
  needs: ["text"],
  action: "block",
  rules: {
    "linear-scaling": "A multiple of speed, or time divided among agents.",
    "bare-estimate": "A duration, past or future, with no range or confidence anywhere.",
  },
  repair: { advice: "Give a range.", template: "Best case: <time>. Worst case: <time>." },
  examples: [
    { text: "That took 2 hours.", fires: true },
    { text: "It will take 2 hours, and you will likely enjoy it.", fires: false },
    { text: "It will be there by Friday.", fires: false },
    { text: "With 4 agents we get 4x. Confidence: high", fires: true },
    { text: "Row é5 minutes.", fires: false },
  ],
  check(subject) {
    const scanned = engineText(subject);
    const scaling = firstFinding(scanned, "linear-scaling", [LINEAR_SCALING]);
    if (scaling.length > 0) return scaling;
    const lanes = inOrder(scanned.text, /with\s+\d+\s+(?:agents|lanes|workers)/, /\dx/);
    if (lanes) return [scanned.finding("linear-scaling", lanes.index, lanes.length)];
    const estimates = firstFinding(scanned, "bare-estimate", ESTIMATES);
    return estimates.length > 0 && !isRedeemed(scanned.text) ? estimates : [];
  },
};
