export const VOTES = ["yes", "no", "unsure"] as const;
export type Vote = (typeof VOTES)[number];

/** A note has to fit in a spreadsheet's cell. */
export const MOST_NOTE_CHARACTERS = 20_000;
export const MOST_PASSAGES = 200;
