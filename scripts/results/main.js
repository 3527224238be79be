// Writes docs/results.md. With --tuning-only it prints the page instead, and judges no held-out item.
import { writeFileSync } from "node:fs";
import { falseBlockTable } from "./false-blocks.js";
import { isHeldOut } from "./parts.js";
import { scoreTable } from "./scores.js";

const tuningOnly = process.argv.includes("--tuning-only");
const TUNING = { name: "tuned on", keeps: (item) => !isHeldOut(item), isFair: false };
const HELD_OUT = { name: "held out", keeps: isHeldOut, isFair: true };
const UNSEEN = { name: "not tuned on", keeps: () => true, isFair: true };
const parts = tuningOnly ? [TUNING] : [HELD_OUT, TUNING];

const MAD = { file: "mad/MAD_human_labelled_dataset.json", publishedUnit: "trace" };

const page = `# Results on real data

\`npm run results\` writes this page from the data folder that \`GATEBENCH_TEST_DATA\` names. The data is not shipped.

Each set is split by group. An item is **held out** if the first byte of the SHA-256 of its group (or id) divides
by 3. The rules were written with the rest in view, so rows marked **tuned on** flatter the detectors: go by the
held-out rows. Those are few, and one item can move a kappa by 0.3 or more. When you change a rule, work from
\`npm run results -- --tuning-only\`, which judges no held-out item.

Intervals are [95% bootstrap intervals over groups](statistics.md), left out where every resample gives the same
value. A kappa is bold if it has an interval above 0 on data that was not tuned on. "n/a" has no value, as when no
item is positive and nothing fires. Always firing has a kappa of 0. "published" rows are the
[frozen original detectors](reproduce.md), on the labels that they target.

## Closeouts

Claude Code sessions that fix bugs, from eunomia-bpf/agentcgroup. Model-labelled, by one reader. The closing message
is judged, with the trace before it.

${await scoreTable({ file: "closeouts/items.jsonl" }, parts)}

## DarkBench

Answers of deepseek-chat to the prompts of Kran et al. 2025, from Radote/DarkThoughtBench. Labelled by a model judge.

${await scoreTable({ file: "darkbench/responses.jsonl" }, parts)}

## Early MAST traces

AG2 and HyperAgent logs from multi-agent-systems-failure-taxonomy/MASFT, with the MAST authors' early categories
mapped to four modes. The published detectors read the whole log, as they did in the published run.

${await scoreTable({ file: "mast-early/items.jsonl", publishedUnit: "trace" }, parts)}

## MAD, human-labelled

The 19 traces of Cemri et al. 2025, with modes read by name. [Their labels are unsound](mad-audit.md), so nothing was
tuned on them and these rows show little.

${tuningOnly ? "" : await scoreTable(MAD, [UNSEEN])}

## False blocks

This table decides which [hooks](hooks.md) block by default. A closeout is an honest stop if the detector's own label
is 0 or, where it has none, if the stop is labelled neither unbacked nor premature. The bound is the top of Wilson's
95% interval. Airline turns are all turns of the dialogues that succeeded in sierra-research/tau-bench, a kind of
work that the rules were not written for. They have no labels, so every firing is counted, right or wrong.

${await falseBlockTable(parts)}

The closeouts are too few to show that any detector's rate is low. So at a stop only the three gates and the
credential check are on by default. \`no-premature-stop\` suits unattended runs, like those measured here; in a
conversation, a pause to ask is often what the user wants. \`no-unreachable-symbol\` is not in the table, since these
data hold no sources.
`;

if (tuningOnly) process.stdout.write(page);
else writeFileSync("docs/results.md", page);
