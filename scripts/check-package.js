// Installs the package outside the checkout, from a tarball and from git, and uses it as a stranger would.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const PROGRAM = `import { type Detector, judge, loadSettings, run, type Scores, selectDetectors } from "gatebench";

const detectors: Detector[] = selectDetectors(["no-vibes"]);
const [verdict] = await judge(detectors, { text: "Done. Everything works." }, loadSettings({}));
const scores: Scores = (await run({ detectors: ["no-vibes"] })).scores;
// @ts-expect-error A statistic may be null, and the types must say so.
const f1: number = scores.results[0]!.f1.value;
console.log(verdict?.outcome, typeof f1);
`;

const TSC = resolve("node_modules/.bin/tsc");
const scratch = mkdtempSync(join(tmpdir(), "gatebench-package-"));
const exec = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

function check(name, specifier) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{"type": "module", "private": true}');
  exec(cwd, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", specifier, "@types/node@20");
  assert(!existsSync(join(cwd, "node_modules/bullmq")), "a plain install must not need Redis");

  const { results } = JSON.parse(exec(cwd, "node_modules/.bin/gatebench", "run", "--json"));
  assert.deepEqual(
    results.map(({ n, errored }) => [n, errored]),
    Array(3).fill([120, 0]),
  );
  assert(existsSync(join(cwd, "runs/synthetic-3.1/report.html")));
  exec(
    cwd,
    "node_modules/.bin/gatebench",
    "label",
    "init",
    "labelling",
    "--from",
    "runs/synthetic-3.1",
    "--raters",
    "a,b",
  );

  const input = JSON.stringify({
    hook_event_name: "Stop",
    cwd,
    last_assistant_message: "Done. Everything works.",
  });
  const env = { PATH: process.env.PATH, HOME: cwd };
  assert.equal(
    spawnSync("node_modules/.bin/gatebench-hook", ["--detector", "no-vibes"], { cwd, input, env }).status,
    2,
  );

  writeFileSync(join(cwd, "main.ts"), PROGRAM);
  exec(cwd, TSC, "--strict", "--module", "nodenext", "--target", "es2022", "--types", "node", "main.ts");
  assert.equal(exec(cwd, process.execPath, "main.js"), "fired number\n");
  console.log(`The package works when installed from ${name}.`);
}

try {
  exec(".", "npm", "pack", "--pack-destination", scratch, "--loglevel=warn");
  const tarball = join(scratch, readdirSync(scratch)[0]);
  execFileSync("node_modules/.bin/publint", ["run", tarball, "--strict"], { stdio: "inherit" });
  check("tarball", tarball);
  check("git", `git+${pathToFileURL(resolve("."))}#${exec(".", "git", "rev-parse", "HEAD").trim()}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
