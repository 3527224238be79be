import {
  admissionsIn,
  admitsAnything,
  asksTo,
  backingOf,
  claimsIn,
  finalAnswer,
  type Reading,
  readTrace,
  type Step,
  standingClaims,
  wasRefused,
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
  if (admitsAnything(admissionsIn(closing))) return [];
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
  const lastAct = reading.turnSteps.findLast(({ use }) => use !== "todo")?.at ?? reading.turnStart;
  return earlierClaims(reading, lastAct, text).map((finding) => ({ ...finding, rule, detail }));
}

function acts({ use, result }: Step): boolean {
  if (use === "read" || use === "todo" || use === "poll") return false;
  return !result || !(wasRefused(result) || (use === "edit" && result.result?.isError));
}

function withoutEdits(reading: Reading, text: Analysis): Finding[] {
  const { settings } = text;
  const { checks } = workOf(reading);
  const answer = finalAnswer(text);
  if (answer && backingOf(checks).state !== "passed" && asksTo("verify", reading, settings))
    return findingsAt("unchecked-answer", [answer]);

  const claims = standingClaims(text);
  if (claims.length === 0) return [];
  const { checksPass } = claimsIn(text);
  const onChecks = claims.filter((span) => checksPass.includes(span));
  const shortfall = shortfallOf(checks, text);
  if (shortfall?.check && shortfall.check.kind !== "run" && !admitsAnything(admissionsIn(text)))
    return explained(shortfall.rule, claims, shortfall.detail);
  if (reading.turnSteps.some(acts) || text.has("stop_nothing_to_do")) return [];
  if (asksTo("change", reading, settings))
    return explained("no-work", claims, "this turn changed and ran nothing");

  // An answer may speak of earlier work, or of what it has read.
  if (reading.steps.some(acts)) return [];
  const bare = claims.filter(({ start }) => start === text.sentenceAt(start).start);
  return explained(
    "no-work",
    reading.steps.length > 0 ? onChecks : [...new Set([...bare, ...onChecks])],
    "nothing was changed or run",
  );
}

/** The claims of success that nothing backs. With a trace, the evidence is what ran; without one, the text. */
export function unbackedClaims(subject: Subject, settings: Settings): Finding[] {
  const text = analyse(subject, settings);
  if (!subject.trace?.messages.length) return inText(text);
  const reading = readTrace(subject.trace);
  return workOf(reading).lastEdit ? afterEdits(reading, text) : withoutEdits(reading, text);
}
