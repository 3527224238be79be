import { type Block, isWords, printable, type Table } from "./document.ts";

const SPELLED: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a row's end, a bare bracket or star would be read as its argument.
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "–": "--",
};

function escapeLatex(text: string): string {
  return printable(text)
    .replace(/\s+/g, " ")
    .replace(/[\\~^<>|[\]*–&%$#_{}]/g, (char) => SPELLED[char] ?? `\\${char}`);
}

function table(source: Table, caption: string): string {
  const line = (cells: readonly string[]): string => `${cells.map(escapeLatex).join(" & ")} \\\\`;
  return [
    "\\begin{table}[ht]",
    "\\centering",
    `\\caption{${escapeLatex(caption)}}`,
    "\\begin{adjustbox}{max width=\\linewidth}",
    `\\begin{tabular}{${source.head.map((_, column) => (isWords(source, column) ? "l" : "r")).join("")}}`,
    "\\toprule",
    line(source.head),
    "\\midrule",
    ...source.rows.map(line),
    "\\bottomrule",
    "\\end{tabular}",
    "\\end{adjustbox}",
    "\\end{table}",
  ].join("\n");
}

/** The tables alone, each with the heading above it as its caption. */
export function toLatex(blocks: readonly Block[]): string {
  let caption = "";
  const tables = blocks.flatMap((block) => {
    if ("heading" in block) caption = block.heading;
    return "table" in block ? [table(block.table, caption)] : [];
  });
  return `${["% Needs \\usepackage{booktabs,adjustbox}", ...tables].join("\n\n")}\n`;
}
