import type { Command } from "commander";
import { exportLog, logLines } from "../hooks/log/export.ts";
import { type DecisionLog, readDecisionLog } from "../hooks/log/read.ts";
import { type LogSummary, summariseLog } from "../hooks/log/summary.ts";
import { textTable } from "../reports/document/terminal.ts";
import { type JsonFlag, note, print } from "./output.ts";

const LATEST_SHOWN = 3;

function openLog(): DecisionLog {
  const log = readDecisionLog();
  if (log.skipped > 0) note(`Lines of ${log.path} that could not be read were left out: ${log.skipped}.`);
  return log;
}

function render({ path, entries }: DecisionLog, { events, decisions, detectors }: LogSummary): string {
  if (events === 0)
    return `Nothing is logged in ${path}.\nSet "log": true or "observe": true in .claude/gatebench.json to start.`;
  const counts = (named: Readonly<Record<string, number>>): string =>
    Object.entries(named)
      .map(([name, count]) => `${name} ${count}`)
      .join(", ");
  const table = textTable({
    head: ["Detector", "Findings by rule", "Fired", "Passed", "Abstained", "Errored"],
    words: 2,
    rows: detectors.map(({ detector, fired, passed, abstained, errored, rules }) => [
      detector,
      counts(rules),
      ...[fired, passed, abstained, errored].map(String),
    ]),
  });
  return [
    `${path}\nEvents from ${entries[0]?.day} to ${entries.at(-1)?.day}: ${events} (${counts(decisions)})`,
    table,
    `The latest entries, as an export would hold them:\n${logLines(entries.slice(-LATEST_SHOWN))}`,
  ].join("\n\n");
}

export function define(command: Command): void {
  command
    .command("preview", { isDefault: true })
    .description("Show how often each detector fired, and what an export would hold")
    .action((flags: JsonFlag) => {
      const log = openLog();
      const summary = summariseLog(log.entries);
      const latest = log.entries.slice(-LATEST_SHOWN);
      print(flags, { path: log.path, ...summary, latest }, () => render(log, summary));
    });
  command
    .command("export")
    .description("Copy the log to a new JSONL file")
    .argument("<file>")
    .action((file: string, flags: JsonFlag) => {
      const { entries } = openLog();
      exportLog(entries, file);
      print(flags, { file, events: entries.length }, () => `Events written to ${file}: ${entries.length}`);
    });
}
