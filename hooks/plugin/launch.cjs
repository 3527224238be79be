// The plugin's entry. Claude Code copies a plugin without building it, so this is plain JavaScript: it finds a
// built hook, or has one built when a session starts.
const { existsSync, readFileSync, realpathSync } = require("node:fs");
const { delimiter, join } = require("node:path");

const HOOK = join("dist", "gatebench-hook.cjs");
const { CLAUDE_PLUGIN_DATA, PATH = "" } = process.env;
const root = join(__dirname, "..", "..");

/** Each version has its own build, so that an update never runs old code. */
function buildFolder() {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return CLAUDE_PLUGIN_DATA && join(CLAUDE_PLUGIN_DATA, `build-${version}`);
}

function* candidates() {
  if (existsSync(join(root, "node_modules"))) yield join(root, HOOK);
  const built = buildFolder();
  if (built) yield join(built, HOOK);
  for (const folder of PATH.split(delimiter).filter(Boolean)) {
    const command = join(folder, "gatebench-hook");
    if (existsSync(command) && realpathSync(command).endsWith(HOOK)) yield command;
  }
}

function findHook() {
  for (const path of candidates()) if (existsSync(path)) return path;
  return undefined;
}

function giveUp(why) {
  readFileSync(0);
  const cure = "Start a new session to try again, or install gatebench so that gatebench-hook is on PATH.";
  console.log(JSON.stringify({ systemMessage: `gatebench: ${why} Nothing is checked. ${cure}` }));
}

function buildHook() {
  const folder = buildFolder();
  if (!folder) throw new Error("Claude Code gave the plugin no data folder.");
  require("./build.cjs").build(root, folder);
  return join(folder, HOOK);
}

// Only the SessionStart entry passes this flag, and only it is given the time that a build takes.
const mayBuild = process.argv[2] === "--build";
if (mayBuild) process.argv.splice(2, 1);

let hook = findHook();
try {
  if (!hook && mayBuild) hook = buildHook();
  if (!hook) giveUp("The plugin's hook is not built yet.");
} catch (error) {
  giveUp(`The plugin's hook could not be built: ${error.message}`);
}
if (hook) require(hook);
