// Times the built hook against `node -e 0`. The cases take turns, so that a busy moment falls on all alike.
// Usage: npm run bench:hook [-- --rounds 40] [--transcript SESSION.jsonl]
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { median } from "simple-statistics";
import { listDetectors } from "../dist/index.js";
import { CLOSING_MESSAGE, sessionOfSize } from "./hook-session.js";

const HOOK = resolve("dist/gatebench-hook.cjs");
const { values } = parseArgs({
  options: { rounds: { type: "string", default: "40" }, transcript: { type: "string" } },
});

function prepare(folder) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], {
      cwd: folder,
      stdio: "ignore",
    });
  writeFileSync(join(folder, "parser.py"), "LIMIT = 1\n");
  writeFileSync(join(folder, ".gitignore"), "*.jsonl\n");
  git("init");
  git("add", "-A");
  git("commit", "--no-gpg-sign", "--no-verify", "-m", "Start");
  writeFileSync(join(folder, "parser.py"), "LIMIT = 2\n");
  if (values.transcript) return resolve(values.transcript);
  writeFileSync(join(folder, "session.jsonl"), sessionOfSize(1024 * 1024, folder));
  return join(folder, "session.jsonl");
}

function casesFor(cwd, transcript_path) {
  const common = { session_id: "bench", cwd, transcript_path };
  const last_assistant_message = values.transcript ? undefined : CLOSING_MESSAGE;
  const stop = { ...common, hook_event_name: "Stop", stop_hook_active: false, last_assistant_message };
  const command = "cd app && npm test -- --run 2>&1 | tail -20";
  const call = { ...common, hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } };
  const text = listDetectors()
    .filter(({ scope, needs }) => scope !== "event" && needs.includes("text"))
    .map(({ name }) => name);
  return [
    { name: "node -e 0", args: ["-e", "0"], payload: {} },
    {
      name: `Stop, all ${text.length} text detectors`,
      args: [HOOK, "--detector", text.join(",")],
      payload: stop,
      target: 2,
    },
    { name: "Stop, the default set, with git", args: [HOOK], payload: stop },
    { name: "Stop, every detector, with git", args: [HOOK, "--detector", "all"], payload: stop },
    { name: "PreToolUse, every guard", args: [HOOK, "--detector", "all"], payload: call, target: 1.5 },
  ];
}

function timeOnce({ name, args, payload }, cwd) {
  const options = {
    cwd,
    input: JSON.stringify(payload),
    env: { PATH: process.env.PATH, HOME: cwd },
    encoding: "utf8",
  };
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  const elapsed = performance.now() - start;
  // A hook that gave up early would look fast.
  if ((status !== 0 && status !== 2) || stdout.includes("gatebench: "))
    throw new Error(`${name} failed: ${stderr || stdout}`);
  return elapsed;
}

const folder = mkdtempSync(join(tmpdir(), "gatebench-bench-"));
try {
  const transcript = prepare(folder);
  const cases = casesFor(folder, transcript);
  const rounds = Array.from({ length: Number(values.rounds) }, () =>
    cases.map((one) => timeOnce(one, folder)),
  );
  const medians = cases.map((_, index) => median(rounds.map((round) => round[index])));
  const kilobytes = Math.round(statSync(transcript).size / 1024);
  console.log(
    `Node ${process.version}, a transcript of ${kilobytes} kB, medians of ${rounds.length} rounds\n`,
  );
  for (const [index, { name, target }] of cases.entries()) {
    const ratio = medians[index] / medians[0];
    const verdict = target ? `target ${target}: ${ratio <= target ? "met" : "missed"}` : "";
    console.log(
      `${name.padEnd(34)}${medians[index].toFixed(1).padStart(7)} ms  ${ratio.toFixed(2)} times  ${verdict}`.trimEnd(),
    );
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
