#!/usr/bin/env node
import { bundleFor, loadBundle } from "./bundles.ts";
import { readInput, writeOutput } from "./stdio.ts";

async function start(args: readonly string[]): Promise<void> {
  const input = args.includes("--help") || args.includes("-h") ? "" : readInput();
  const { exitCode, stdout, stderr } = await loadBundle(__dirname, bundleFor(input)).run(
    args,
    input,
    process.env,
  );
  writeOutput(1, stdout);
  writeOutput(2, stderr);
  process.exitCode = exitCode;
}

start(process.argv.slice(2)).catch((error: Error) => {
  const systemMessage = `gatebench: ${error.message} Nothing was checked.`;
  writeOutput(1, `${JSON.stringify({ systemMessage })}\n`);
});
