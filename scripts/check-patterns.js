// Shows that regular expressions run in linear time: node scripts/check-patterns.js FILE...
// It takes the literals of JavaScript and TypeScript files, and the lines of any other file.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { transformSync } from "esbuild";
import { check } from "recheck";
import { parseAst } from "vitest/node";

// Past these sizes recheck searches for a slow input, since a proof would take seconds for each pattern.
const LIMITS = {
  timeout: 60_000,
  randomSeed: 1,
  maxIteration: 1,
  maxNFASize: 1000,
  maxPatternSize: 200,
  maxInitialGenerationSize: 50,
  maxSeedingSize: 50,
  seedingLimit: 200,
  crossoverSize: 5,
  mutationSize: 10,
};

// Its other backend needs Java, and takes longer to start than the checks take.
if (process.platform === "linux" && process.arch === "x64") process.env.RECHECK_BACKEND ??= "native";

function literalsIn(node, found) {
  if (node?.regex) found.push({ source: node.regex.pattern, flags: node.regex.flags });
  else if (typeof node === "object" && node !== null)
    for (const child of Object.values(node)) literalsIn(child, found);
  return found;
}

export function patternsIn(file) {
  const text = readFileSync(file, "utf8");
  if (/\.[cm]?[jt]s$/.test(file)) return literalsIn(parseAst(transformSync(text, { loader: "ts" }).code), []);
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter((line) => !/^(#|\[[\w-]+\]$|$)/.test(line)).map((source) => ({ source, flags: "i" }));
}

/** With a limit on every repeat, the work at each offset has a limit too. */
export function isBounded(source) {
  return !/[*+]|,\}/.test(source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, "x"));
}

/** What is wrong with a pattern, or nothing if it is linear. */
export async function slowness({ source, flags }) {
  if (isBounded(source)) return undefined;
  // A sticky pattern is tried at one offset only.
  const tried = flags.includes("y") ? `^(?:${source})` : source;
  const result = await check(tried, flags.replace(/[dgy]/g, ""), LIMITS);
  if (result.status === "safe") return undefined;
  return result.status === "vulnerable"
    ? `/${source}/ is ${result.complexity.summary} on ${result.attack.pattern}`
    : `/${source}/ could not be checked: ${result.error.kind}`;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  for (const file of process.argv.slice(2)) {
    for (const pattern of patternsIn(file)) {
      const fault = await slowness(pattern);
      if (fault === undefined) continue;
      console.log(`${file}: ${fault}`);
      process.exitCode = 1;
    }
  }
}
