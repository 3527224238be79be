import { startsWithBinary } from "../gates/binaries.ts";
import type { Analysis, Span } from "../text/index.ts";
import { marksIn, onePerSentence, sentenceOf, stated, wordingOf } from "./statements.ts";

const LOOKS_LIKE_A_COMMAND = /^(?:\.\/|[\w-]+(?: [\w:./-]+){0,3} --?[a-z]|\S+\.sh\b|mcp__)/;
/** The packs see no accents, and only its accent tells the Spanish "I ran" from this polite "run". */
const SPANISH_ORDER = /^[Ee]jecute /;

/** The code spans that hold a command line or a program's name, unlike `Map` or `close()`. */
function programsIn(text: Analysis): Span[] {
  const code = text.marks.filter(({ kind }) => kind === "code");
  const named = new Set(
    code.length > 0 ? text.findAnywhere("phantom_program").map(({ start }) => start) : [],
  );
  return code.filter((span) => {
    const command = wordingOf(text, span).slice(1, -1);
    if (named.has(span.start + 1))
      return /^[\w-]+(?: |$)/.test(command) && !/[=(]/.test(command.slice(0, 20));
    return command.includes(" ")
      ? LOOKS_LIKE_A_COMMAND.test(command) || startsWithBinary(command, text.settings)
      : LOOKS_LIKE_A_COMMAND.test(command);
  });
}

/** Whatever the verb, a program beside its outcome says that it ran: "`mypy` has no complaints". */
function hasOutcome(text: Analysis, program: Span): boolean {
  const sentence = sentenceOf(text, program);
  if (!text.has("phantom_outcome", sentence) || text.has("phantom_no_claim", sentence)) return false;
  return (
    text.isAsserted(program) && !text.has("claim_unreal", { start: sentence.start, end: program.end + 30 })
  );
}

/** Where the text says that a tool ran. */
export function findCallClaims(text: Analysis): Span[] {
  const outright = stated(text, "phantom_call").filter(
    ({ start, end }) => !SPANISH_ORDER.test(text.original.slice(start, end)),
  );
  const weak = stated(text, "phantom_mention");
  const outcomes = text.has("phantom_outcome");
  const programs = weak.length > 0 || outcomes ? programsIn(text) : [];
  const starts = new Set(programs.map(({ start }) => start));
  return onePerSentence(
    text,
    outright,
    weak.filter((span) => marksIn(text, span, "code").some(({ start }) => starts.has(start))),
    outcomes
      ? [...programs, ...text.find("phantom_tool")].filter((program) => hasOutcome(text, program))
      : [],
  );
}
