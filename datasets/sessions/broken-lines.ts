import type { Warning } from "../item.ts";

export function brokenLinesWarning(path: string, lines: readonly number[]): Warning {
  const which =
    lines.length === 1 ? `line ${lines[0]} is` : `${lines.length} lines, from line ${lines[0]}, are`;
  return { code: "broken-lines", message: `${path}: ${which} not JSON, and left out.` };
}
