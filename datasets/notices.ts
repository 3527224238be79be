import type { Warning } from "./item.ts";

const MOST_NAMED = 100;

/** What reading has noticed: one warning of each kind, however many records it concerns. */
export class Notices {
  private readonly byCode = new Map<string, { message: string; count: number; items: string[] }>();

  /** The first message of a kind stands for all. */
  add({ code, message, items = [] }: Warning): void {
    const entry = this.byCode.get(code) ?? { message, count: 0, items: [] };
    this.byCode.set(code, entry);
    entry.count++;
    if (entry.items.length < MOST_NAMED) entry.items.push(...items);
  }

  list(): Warning[] {
    return [...this.byCode].map(([code, { message, count, items }]) => ({
      code,
      message: count > 1 ? `${message} The same goes for ${count - 1} more.` : message,
      ...(items.length > 0 && { items }),
    }));
  }
}
