import { cell, cellText, columnKey, quoted, type Row } from "../../datasets/rows/index.ts";
import { InputError } from "../../detectors/input-error.ts";
import { nearest } from "../../detectors/nearest.ts";
import { asLabel, categoryReader, MOST_CATEGORIES } from "./category.ts";
import { describeColumns } from "./rater-columns.ts";
import type { VoteRow, VoteTable } from "./report.ts";

export interface VoteColumns {
  readonly raters: readonly string[];
  readonly by: readonly string[];
  /** Default: the column `group`, if there is one. */
  readonly group?: string;
}

function checkColumns(path: string, asked: readonly string[], columns: ReadonlySet<string>): void {
  if (columns.size === 0) throw new InputError(`${path} has no rows. Write one for each item.`);
  const keys = new Set([...columns].map(columnKey));
  const absent = asked.find((name) => !keys.has(columnKey(name)));
  if (absent === undefined) return;
  throw new InputError(
    `${path} has no column ${quoted(absent)}. The nearest is ${quoted(nearest(absent, [...columns]))}. ${describeColumns(columns)}`,
  );
}

/** Where every vote is a way to write yes or no, `Yes`, `TRUE` and `1` are one category. */
function asYesOrNo(table: VoteTable, categories: ReadonlySet<string>): VoteTable {
  const labels = new Map([...categories].map((category) => [category, asLabel(category)]));
  // Three bare letters, such as n, t and f, are more likely codes than spellings.
  const letters = [...categories].filter((category) => /^[a-z]$/.test(category)).length;
  if (letters > 2 || [...labels.values()].includes(undefined)) return table;
  const rows = table.rows.map((row) => ({
    ...row,
    ratings: row.ratings.map((rating) => labels.get(String(rating)) ?? null),
  }));
  return { ...table, rows, scale: 2 };
}

/** Reads a table with one row for each item and one column for each rater. */
export async function votesFromRows(
  source: AsyncIterable<Row>,
  path: string,
  { raters, by, group }: VoteColumns,
): Promise<VoteTable> {
  const categoryOf = categoryReader();
  const categories = new Set<string>();
  const vote = (row: Row, rater: string): string | null => {
    const value = cell(row, rater);
    if (typeof value === "object" && value !== null) {
      throw new InputError(
        `${row.where}: the vote of ${quoted(rater)} is ${quoted(value)}. Write one category.`,
      );
    }
    const category = categoryOf(value);
    if (category !== null && categories.add(category).size > MOST_CATEGORIES) {
      throw new InputError(
        `${row.where}: ${quoted(value)} under ${quoted(rater)} is past the limit of ${MOST_CATEGORIES} categories. Check that --raters names columns of votes.`,
      );
    }
    return category;
  };
  const columns = new Set<string>();
  const rows: VoteRow[] = [];
  for await (const row of source) {
    for (const name of Object.keys(row.fields)) columns.add(name);
    rows.push({
      ratings: raters.map((rater) => vote(row, rater)),
      group: cellText(cell(row, group ?? "group")),
      strata: by.map((field) => cellText(cell(row, field))),
    });
  }
  checkColumns(path, [...raters, ...by, ...(group === undefined ? [] : [group])], columns);
  return asYesOrNo({ raters, rows, fields: by }, categories);
}
