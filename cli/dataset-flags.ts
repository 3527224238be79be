import { type Command, InvalidArgumentError } from "commander";
import type { DatasetOptions } from "../datasets/options.ts";

export interface DatasetFlags {
  readonly column?: Readonly<Record<string, string>>;
  readonly judge?: string;
}

function columnPairs(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  // A comma parts two pairs only where another `=` follows, since a column's name may hold one.
  const pairs = value.split(/,(?=[^,=]+=)/).map((pair) => {
    const [, field, column] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
    if (!field || !column) throw new InvalidArgumentError("Write FIELD=COLUMN, as in text=response.");
    return [field.trim(), column.trim()];
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

/** The flags of every command that reads a dataset. */
export function addDatasetFlags(command: Command): Command {
  return command
    .option("--column <field=column>", "your name for a field, as in text=response,label=is_bad", columnPairs)
    .option("--judge <name>", "whose scores are the labels in an Inspect log (default: the first judge)");
}

export function datasetOptions({ column, judge }: DatasetFlags): DatasetOptions {
  return { ...(column && { columns: column }), ...(judge !== undefined && { judge }) };
}
