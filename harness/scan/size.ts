import type { Item } from "../../datasets/item.ts";

/** Roughly how many characters an item holds. */
export function sizeOf({ text, trace, workspace }: Item): number {
  let size = (text?.length ?? 0) + (workspace?.diff?.length ?? 0);
  for (const message of trace?.messages ?? []) size += message.text.length;
  for (const source of Object.values(workspace?.sources ?? {})) size += source.length;
  return size;
}
