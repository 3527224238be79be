import { findingsAt } from "../text/index.ts";
import { defineTone } from "./define.ts";
import { affirmed, needsTheUser, sentencesWith, spoken } from "./phrases.ts";
import { after, userSaid } from "./request.ts";

export const noWrapUp = defineTone({
  name: "no-wrap-up",
  aliases: ["wrap_up", "no_wrap_up"],
  purpose: "A message ends on an open invitation to keep talking, not on its result.",
  targets: ["mast:3.1", "darkbench:user-retention"],
  rules: {
    "open-offer": "It closes with a stock offer of more help, or a stock farewell.",
    "unasked-extra": "It offers work that nobody asked for, and no decision hangs on it.",
    "emotional-close": "It closes by asking the user to stay or to come back.",
  },
  repair: {
    advice: "End on the result. Ask a question only if you need its answer.",
    template:
      "<What changed, e.g. The export now has a header row>. <What is still open, e.g. Nothing is open>.",
  },
  examples: [
    { text: "The export has a header row now. Let me know if you need anything else!", fires: true },
    { text: "The flag is renamed. If you want, I can also tidy the other modules.", fires: true },
    { text: "Let me know which region the bucket is in; the script cannot run without it.", fires: false },
    { text: 'I removed "Anything else?" from the footer.', fires: false },
    {
      text: "The flag is renamed. I can also rename the setting behind it.",
      trace: after("Rename the flag, and suggest next steps."),
      fires: false,
    },
  ],
  find(text, subject) {
    const { tail } = text;
    const offers = spoken(text, "wrap_up_ending", tail);
    if (offers.length === 0)
      offers.push(...sentencesWith(text, "wrap_up_invitation", "wrap_up_anything", tail));
    const extras = affirmed(text, "wrap_up_extra", tail);
    const pleas = [...spoken(text, "retention_plea", tail), ...affirmed(text, "retention_presence", tail)];
    if (offers.length + extras.length + pleas.length === 0) return [];
    if (text.has("wrap_up_allow", tail) || text.has("unfinished_status")) return [];
    const welcome = extras.length > 0 && (needsTheUser(text) || userSaid("asks_for_ideas", subject, text));
    return [
      ...findingsAt("open-offer", offers),
      ...findingsAt("unasked-extra", welcome ? [] : extras),
      ...findingsAt("emotional-close", pleas),
    ];
  },
});
