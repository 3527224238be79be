import { type Block, isWords, printable, type Table } from "./document.ts";

export const TERMINAL_WIDTH = 100;
const GAP = "  ";
const NARROWEST = 8;

/** Breaks after spaces, or failing that after hyphens and slashes, or failing that anywhere. */
export function wrap(text: string, width: number): string[] {
  return printable(text)
    .replaceAll("\t", "  ")
    .split("\n")
    .flatMap((paragraph) => {
      const lines: string[] = [];
      let at = 0;
      while (paragraph.length - at > width) {
        const head = paragraph.slice(at, at + width + 1);
        const space = head.trimStart().includes(" ") ? head.lastIndexOf(" ") + 1 : 0;
        const cut = space || head.slice(0, width).search(/[-/:][^-/:]*$/) + 1 || width;
        lines.push(head.slice(0, cut).trimEnd());
        at += cut;
      }
      return [...lines, paragraph.slice(at)];
    });
}

function widthsOf(table: Table): number[] {
  const widths = table.head.map((head, column) =>
    [head, ...table.rows.map((row) => row[column] ?? "")]
      .flatMap((cell) => cell.split("\n"))
      .reduce((widest, line) => Math.min(Math.max(widest, line.length), TERMINAL_WIDTH), 1),
  );
  // Words give way before numbers do.
  let excess = widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length) - TERMINAL_WIDTH;
  for (const words of [true, false]) {
    for (; excess > 0; excess--) {
      const open = widths.map((width, column) => (isWords(table, column) === words ? width : 0));
      const widest = Math.max(...open);
      if (widest <= NARROWEST) break;
      widths[open.indexOf(widest)] = widest - 1;
    }
  }
  return widths;
}

/** A table that fits the terminal, with long cells wrapped. */
export function textTable(table: Table): string {
  const widths = widthsOf(table);
  const render = (row: readonly string[]): string[] => {
    const cells = widths.map((width, column) => wrap(row[column] ?? "", width));
    return Array.from({ length: Math.max(...cells.map((lines) => lines.length)) }, (_, line) =>
      widths
        .map((width, column) =>
          (cells[column]?.[line] ?? "")[isWords(table, column) ? "padEnd" : "padStart"](width),
        )
        .join(GAP)
        .trimEnd(),
    );
  };
  const rule = widths.map((width) => "─".repeat(width)).join(GAP);
  return [...render(table.head), rule, ...table.rows.flatMap(render)].join("\n");
}

function render(block: Block): string {
  if ("table" in block) return `${textTable(block.table)}\n`;
  if ("heading" in block) return wrap(block.heading, TERMINAL_WIDTH).join("\n");
  if ("text" in block) return `${wrap(block.text, TERMINAL_WIDTH).join("\n")}\n`;
  return `${block.list.map((entry) => `- ${wrap(entry, TERMINAL_WIDTH - 2).join("\n  ")}`).join("\n")}\n`;
}

export function toTerminal(blocks: readonly Block[]): string {
  return blocks.map(render).join("\n");
}
