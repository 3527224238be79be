export interface TextRun {
  readonly start: number;
  readonly text: string;
  readonly marked: boolean;
}

/** Cuts a text into plain and marked runs. Spans may overlap, and count from `offset` before the text's start. */
export function markSpans(
  text: string,
  spans: readonly { start: number; end: number }[],
  offset = 0,
): TextRun[] {
  const runs: TextRun[] = [];
  let at = 0;
  const runTo = (end: number, marked: boolean): void => {
    if (end <= at || at >= text.length) return;
    runs.push({ start: at, text: text.slice(at, end), marked });
    at = end;
  };
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    runTo(start - offset, false);
    runTo(end - offset, true);
  }
  runTo(text.length, false);
  return runs;
}
