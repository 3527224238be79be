export { LIMITS } from "./limits.ts";
export { cell, cellText, columnKey, quoted, type Row, type RowOptions } from "./row.ts";
export { readRows } from "./table.ts";
