import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

export const GATEBENCH = resolve("dist/gatebench.js");
export const HOOK = resolve("dist/gatebench-hook.cjs");

const scratch = mkdtempSync(join(tmpdir(), "gatebench-test-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** An empty folder that goes when the test file ends. */
export const tempDir = () => mkdtempSync(join(scratch, "t-"));

interface Options {
  cwd?: string;
  input?: string | Buffer;
  env?: Record<string, string | undefined>;
}

/** Runs a built script with an empty home, so that nobody's own settings or caches take part. */
export function runNode(script: string, args: string[], { cwd = tempDir(), input = "", env }: Options = {}) {
  const inherited = { PATH: process.env.PATH, HOME: tempDir(), HF_HUB_OFFLINE: "1" };
  const child = spawn(process.execPath, [script, ...args], { cwd, env: { ...inherited, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  // A command may rightly exit before it has read its input.
  child.stdin.on("error", () => {}).end(input);
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((done, fail) => {
    child.on("error", fail).on("close", (code) => done({ code, ...output }));
  });
}

export const gatebench = (args: string[], options?: Options) => runNode(GATEBENCH, args, options);
