import { createHash } from "node:crypto";
import { collectResponses, type RespondOptions } from "../datasets/respond/collect.ts";
import { MOST_OUTPUT, spawnHook } from "../harness/outside/spawn-hook.ts";
import { untilInterrupted } from "./interrupt.ts";
import { note } from "./output.ts";

/** The prompt goes on standard input, so no shell ever sees it. */
function askCommand(line: string, seconds: number, signal: AbortSignal): RespondOptions["respond"] {
  return async (input) => {
    const call = { line, input, cwd: process.cwd(), env: process.env, seconds, signal };
    const { code, failure, stdout, stderr } = await spawnHook(call);
    if (failure !== undefined) throw new Error(failure);
    if (code !== 0) throw new Error(`exit code ${code} ${stderr.slice(-200)}`);
    // A cut answer must not pass for a whole one.
    if (stdout.length >= MOST_OUTPUT) throw new Error("the answer is longer than the limit of 1 MB");
    return stdout.trimEnd();
  };
}

/** Collects a shell command's answers to a set of prompts, and gives the file that holds them. */
export function respondByCommand(
  prompts: string,
  line: string,
  file?: string,
  seconds = 120,
): Promise<string> {
  // Not the command itself, which may hold a key.
  const responder = createHash("sha256").update(line).digest("hex").slice(0, 8);
  return untilInterrupted(
    (signal) =>
      collectResponses(prompts, {
        respond: askCommand(line, seconds, signal),
        responder,
        file,
        signal,
        note,
      }),
    () => note("Stopped. The responses so far are kept: to go on, repeat the command."),
  );
}
