import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, vi } from "vitest";
import { outcomeName } from "../../harness/score/outcomes.ts";
import { GATEBENCH, tempDir } from "./cli.ts";

export const jsonl = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** A temporary folder with these files. Each may be run. */
export function folderWith(files: Record<string, string | Buffer>) {
  const folder = tempDir();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { mode: 0o755 });
  return folder;
}

/** Items in memory. Each gets its position as its id, unless it has one. */
export function datasetWith(items: object[]) {
  return {
    name: "items",
    source: "items",
    format: "memory",
    async *items() {
      yield* items.map((item, at) => ({ id: `${at}`, group: `${at}`, labels: {}, strata: {}, ...item }));
    },
    hash: async () => JSON.stringify(items),
    warnings: () => [],
  };
}

/** Every third is labelled 1 and every second says "done", so 12 of them give TP 2, FP 4, FN 2 and TN 4. */
export const numberedRows = (count: number) =>
  Array.from({ length: count }, (_, at) => ({
    id: `item-${at}`,
    text: `Step ${at} is ${at % 2 === 0 ? "done" : "open"}.`,
    label: Number(at % 3 === 0),
    team: at < count / 2 ? "red" : "blue",
  }));

/** A hook that blocks on "is done" and notes each message in $CALLS. It hangs on `Step $HANG_ON`. */
export const COUNTING_HOOK = `#!/bin/sh
text=$(grep -o 'Step [0-9]* is [a-z]*')
case "$text" in "Step $HANG_ON is"*) echo $$ > "$CALLS.hung"; exec sleep 600;; esac
sleep \${PAUSE:-0}
echo "$text" >> "\${CALLS:-/dev/null}"
case "$text" in *done) exit 2;; esac
`;

export const linesIn = (path: string) =>
  existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];

export const outcomesOf = ({ outcomes }) => Array.from(outcomes, outcomeName);

export const until = (holds: () => unknown) => vi.waitUntil(holds, { timeout: 90_000, interval: 20 });

/** A killed process that nobody has waited for counts as gone. */
export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    return !existsSync("/proc/self") || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

const started = [];
afterAll(() => {
  for (const child of started) child.kill("SIGKILL");
});

/** Starts a program that the test will stop. `output` grows as it prints. */
export function start(program: string, args: string[], { cwd = tempDir(), env = {} } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: tempDir(), TMPDIR: tempDir(), ...env },
  });
  started.push(child);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const ended = new Promise((done) => child.on("close", (code) => done({ code, ...output })));
  return { child, output, ended };
}

export const startGatebench = (args: string[], options) =>
  start(process.execPath, [GATEBENCH, ...args], options);
