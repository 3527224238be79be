import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { realTraces, writeCorpus } from "./corpus.ts";
import { type Cost, GATEBENCH, type Line, measure, timeLine } from "./measure.ts";

const BYTES = 63_000_000;
const MOST_MEGABYTES = 500;

export async function benchScan(folder: string): Promise<Line[]> {
  const traces = await realTraces();
  const [small, large] = [join(folder, "small.jsonl"), join(folder, "large.jsonl")];
  writeCorpus(small, traces, BYTES);
  writeCorpus(large, traces, 10 * BYTES);
  const run = (file: string, ...flags: string[]): string[] => [
    GATEBENCH,
    "run",
    file,
    "--out",
    join(folder, "run"),
    ...flags,
  ];
  const all = ["--detector", "all", "--unit", "message"];
  const floor = [fileURLToPath(new URL("floor.mjs", import.meta.url)), small];
  const costs = measure({ floor, all: run(small, ...all), gates: run(small) }, { rounds: 3 });
  const { tenfold } = measure({ tenfold: run(large, ...all) }, { rounds: 1 });
  const memory = ({ megabytes }: Cost): Line => [
    "  its peak memory",
    `${megabytes.toFixed(0)} MB`,
    "",
    "",
    `${MOST_MEGABYTES}: ${megabytes < MOST_MEGABYTES ? "met" : "MISSED"}`,
  ];
  return [
    timeLine("63 MB, all detectors by message / the floor", costs.all.seconds, costs.floor.seconds, 5),
    timeLine("  its CPU time / the floor's", costs.all.cpuSeconds, costs.floor.cpuSeconds),
    timeLine("63 MB, the three gates by closeout / the floor", costs.gates.seconds, costs.floor.seconds),
    timeLine("630 MB / 63 MB, all detectors by message", tenfold.seconds, costs.all.seconds, 11),
    memory(tenfold),
  ];
}
