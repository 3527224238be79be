export type Cell = string | number | null | undefined;

/** What a spreadsheet would take for a formula, or for our own guard against one. */
const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r'])/;

function field(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One CSV row. Text that a spreadsheet would run gets an apostrophe before it, so that it stays text. */
export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map(field).join(",")}\n`;
}
