import { printable } from "./document.ts";

/** Safe as text or as an attribute's value, in HTML and in XML. */
export function escapeMarkup(text: string): string {
  return printable(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}
