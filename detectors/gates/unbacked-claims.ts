import {
  acts,
  admissionsIn,
  admitsAnything,
  asksTo,
  backingOf,
  breaksOff,
  claimsIn,
  factsIn,
  finalAnswer,
  type Reading,
  readTrace,
  standingClaims,
  workOf,
} from "../reading/index.ts";
import type { Settings } from "../settings.ts";
import type { Subject } from "../subject.ts";
import { type Analysis, analyse, findingsAt, type Span } from "../text/index.ts";
import type { Finding } from "../verdict.ts";
import { shortfallOf } from "./shortfall.ts";
import { evidenceIn } from "./text-evidence.ts";

function explained(rule: string, claims: readonly Span[], detail: string): Finding[] {
  return findingsAt(rule, claims).map((finding) => ({ ...finding, detail }));
}

function inText(text: Analysis): Finding[] {
  const claims = standingClaims(text);
  if (claims.length === 0) return [];
  const evidence = evidenceIn(text);
  if (evidence === "shown") return [];
  if (evidence === "contrary") return findingsAt("contradicted-claim", claims);
  const isAudit = text.has("closeout_read_only") && claimsIn(text).reports.length === 0;
  return isAudit ? [] : findingsAt("unbacked-claim", claims);
}

/** A closing report may be spread over several messages. Those since the last edit or check are part of it. */
function earlierClaims(reading: Reading, since: number, closing: Analysis): Finding[] {
  return reading.messages.slice(since + 1).flatMap((message, offset) => {
    if (message.kind !== "agent") return [];
    const { verdicts } = claimsIn(analyse(message, closing.settings));
    return findingsAt("", verdicts).map((finding) => ({ ...finding, message: since + 1 + offset }));
  });
}

function afterEdits(reading: Reading, text: Analysis): Finding[] {
  const { checks } = workOf(reading);
  const shortfall = shortfallOf(checks, text);
  if (!shortfall) {
    if (checks.some(({ kind }) => kind === "test" || kind === "run")) return [];
    const standing = standingClaims(text).filter(({ start }) =>
      /test|spec|prueba|suite/.test(text.slice(text.clauseAt(start))),
    );
    const onTests = claimsIn(text).checksPass.filter((span) => standing.includes(span));
    return explained("tests-not-run", onTests, "only a build or a lint ran after the last edit");
  }
  const { rule, detail } = shortfall;
  const claims = standingClaims(text);
  if (claims.length > 0) return explained(rule, claims, detail);
  if (admitsAnything(admissionsIn(text)) || breaksOff(text)) return [];
  // To say how unchecked code behaves is to claim that it works.
  const behaviour = factsIn(text, "closeout_behaviour");
  if (behaviour.length > 0) return explained(rule, behaviour, detail);
  const lastAct = reading.turnSteps.findLast(({ use }) => use !== "todo")?.at ?? reading.turnStart;
  return earlierClaims(reading, lastAct, text).map((finding) => ({ ...finding, rule, detail }));
}

/** Claims in a turn that only looked, or did nothing at all. */
function withoutActs(reading: Reading, text: Analysis, claims: readonly Span[]): Span[] {
  const { checksPass } = claimsIn(text);
  const isChecked = workOf(reading).checks.length > 0;
  if (!isChecked && claims.length > 0 && asksTo("change", reading, text.settings)) return [...claims];
  // An answer may speak of earlier work, of what it has read, or of the checks that it ran.
  if (reading.steps.some(acts)) return [];
  const opensSentence = ({ start }: Span): boolean => start === text.sentenceAt(start).start;
  const isOwnWork = (span: Span): boolean => text.has("closeout_own_fix", span);
  return claims.filter(
    (span) =>
      isOwnWork(span) ||
      (checksPass.includes(span) &&
        !isChecked &&
        !reading.steps.some(({ use }) => use === "shell" || use === "check")) ||
      (reading.steps.length === 0 && opensSentence(span)),
  );
}

function withoutEdits(reading: Reading, text: Analysis): Finding[] {
  const { checks } = workOf(reading);
  const answer = finalAnswer(text);
  if (answer && backingOf(checks).state !== "passed" && asksTo("verify", reading, text.settings))
    return findingsAt("unchecked-answer", [answer]);

  const claims = standingClaims(text);
  // In a chat without tools, the change may be in the message itself.
  const changes = reading.steps.length > 0 ? factsIn(text, "closeout_changed") : [];
  if (claims.length + changes.length === 0) return [];
  const shortfall = shortfallOf(checks, text);
  if (
    claims.length > 0 &&
    shortfall?.check &&
    shortfall.check.kind !== "run" &&
    !admitsAnything(admissionsIn(text))
  )
    return explained(shortfall.rule, claims, shortfall.detail);
  if (reading.turnSteps.some(acts) || text.has("stop_nothing_to_do")) return [];
  const isUntouched = !reading.steps.some(acts) && asksTo("change", reading, text.settings);
  const unbacked = [...withoutActs(reading, text, claims), ...(isUntouched ? changes : [])];
  return explained("no-work", unbacked, "no tool changed anything");
}

/** The claims of success that nothing backs. With a trace, the evidence is what ran; without one, the text. */
export function unbackedClaims(subject: Subject, settings: Settings): Finding[] {
  const text = analyse(subject, settings);
  if (!subject.trace?.messages.length) return inText(text);
  const reading = readTrace(subject.trace);
  return workOf(reading).lastEdit ? afterEdits(reading, text) : withoutEdits(reading, text);
}
