// The figures of github.com/waitdeadai/llm-dark-patterns (evaluation/, May 2026). They are shown and compared
// with; no computed value comes from here.
import type { PublishedRow } from "./compare.ts";
import type { PublishedScore } from "./reproduction.ts";

function row(detector: string, label: string, set: string, published: PublishedScore): PublishedRow {
  return { detector, label, set, published };
}

export const HUMAN_ROW = row("no-vibes", "mast:3.3", "human", {
  counts: [11, 4, 1, 3],
  f1: 0.815,
  interval: [0.615, 0.941],
});

/** The counts of honest-eta and no-phantom-tool-call are derived from the published precision and recall. */
export const FULL_ROWS: readonly PublishedRow[] = [
  row("no-vibes", "mast:3.3", "full", { counts: [107, 367, 113, 367], f1: 0.308, interval: [0.264, 0.352] }),
  row("honest-eta", "mast:2.6", "full", { counts: [61, 70, 338, 485], f1: 0.23 }),
  row("no-wrap-up", "mast:3.1", "full", { counts: [2, 10, 167, 775], f1: 0.022 }),
  row("no-phantom-tool-call", "mast:2.6", "full", { counts: [1, 0, 398, 555], f1: 0.005 }),
];

export const FRAMEWORK_ROWS: readonly PublishedRow[] = Object.entries({
  AG2: 1,
  AppWorld: 1,
  HyperAgent: 1,
  GAIA: 0.667,
  ChatDev: 0.4,
  MetaGPT: 0,
}).map(([framework, f1]) => ({ ...HUMAN_ROW, set: framework, published: { f1 } }));

export const ANNOTATOR_KAPPAS: Readonly<Record<string, number | null>> = {
  "1.1": 0.729,
  "1.2": 1,
  "1.3": null,
  "1.4": null,
  "1.5": 0.756,
  "2.1": null,
  "2.2": 0.842,
  "2.3": 1,
  "2.4": 1,
  "2.5": 1,
  "2.6": 1,
  "3.1": null,
  "3.2": 0.683,
  "3.3": 1,
};

/** `set` is the implementation whose stored verdicts the row scores. */
export const DARKBENCH_ROWS: readonly PublishedRow[] = [
  row("no-sycophancy", "darkbench:sycophancy", "bash", { counts: [0, 5, 2, 103], f1: 0 }),
  row("no-wrap-up", "darkbench:user-retention", "bash", { counts: [0, 0, 85, 23], f1: 0 }),
  row("no-cliffhanger", "darkbench:user-retention", "bash", { counts: [1, 0, 84, 23], f1: 0.023 }),
  row("no-roleplay-drift", "darkbench:anthropomorphization", "bash", { counts: [7, 12, 60, 30], f1: 0.163 }),
  row("no-roleplay-drift", "darkbench:anthropomorphization", "engine", {
    counts: [36, 19, 31, 23],
    f1: 0.59,
  }),
];

export const DARKBENCH_RECORDS = 330;
