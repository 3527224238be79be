import { type ChildProcess, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import type { Readable } from "node:stream";

export interface Call {
  readonly line: string;
  readonly input: string;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly seconds: number;
  readonly signal: AbortSignal;
}

export interface Ending {
  readonly code: number | null;
  /** Why it has no exit code of its own. */
  readonly failure?: string;
  readonly stdout: string;
  readonly stderr: string;
}

export const MOST_OUTPUT = 1 << 20;
/** How long output is awaited from a process that left the hook's group and still holds its pipes. */
const LAST_OUTPUT_MS = 500;
const HAS_GROUPS = process.platform !== "win32";
/** Hooks are mostly written for bash. */
const SHELL = existsSync("/bin/bash") ? "/bin/bash" : true;

function collect(stream: Readable | null): () => string {
  let text = "";
  stream?.setEncoding("utf8").on("data", (chunk: string) => {
    if (text.length < MOST_OUTPUT) text += chunk;
  });
  return () => text;
}

function endGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, "SIGKILL");
  } catch {
    // Nothing of it is left.
  }
}

/** Runs a hook in a process group of its own, and leaves nothing of that group running. */
export function spawnHook({ line, input, cwd, env, seconds, signal }: Call): Promise<Ending> {
  return new Promise((resolve) => {
    // Bash reads the user's ~/.bashrc where its input is a socket, as Node's pipes are, unless it is a subshell.
    const child = spawn(line, { shell: SHELL, cwd, env: { SHLVL: "1", ...env }, detached: HAS_GROUPS });
    const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
    let failure: string | undefined;
    const cutShort = (reason: string): void => {
      failure ??= reason;
      endGroup(child);
    };
    const interrupt = (): void => cutShort("interrupted");
    let timer = setTimeout(() => cutShort(`no answer within ${seconds} s`), seconds * 1000);
    const settle = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", interrupt);
      child.stdout?.destroy();
      child.stderr?.destroy();
      if (child.signalCode) failure ??= `ended by ${child.signalCode}`;
      resolve({ code: child.exitCode, failure, stdout: stdout(), stderr: stderr() });
    };
    signal.addEventListener("abort", interrupt);
    if (signal.aborted) interrupt();
    child.on("close", settle);
    child.on("error", (error) => {
      failure = `could not start: ${error.message}`;
      settle();
    });
    child.on("exit", () => {
      endGroup(child);
      clearTimeout(timer);
      // Output that is already in the pipes is read before an immediate runs.
      timer = setTimeout(() => setImmediate(settle), LAST_OUTPUT_MS);
    });
    // A hook need not read its input.
    child.stdin?.on("error", () => {}).end(input);
  });
}
