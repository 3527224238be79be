// Builds the hook, which starts once for every event: CommonJS, one bundle, and V8's bytecode for it.
import { readFile, writeFile } from "node:fs/promises";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";

const BUNDLE = "dist/gatebench-hook.bundle.js";

function bytecodeOf(source) {
  // V8 would compile only the outermost function. The flag is set back first, since bytecode records the flags.
  setFlagsFromString("--no-lazy");
  const script = new Script(source);
  setFlagsFromString("--lazy");
  return script.createCachedData();
}

/** esbuild escapes all but regular expressions. Wholly ASCII, the source is half the size in memory. */
function inAscii(source) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return source.replace(/\\[ -~]|\\?([\u0080-\uffff])/g, (whole, wide) => (wide ? escaped(wide) : whole));
}

/** The `published` profile never runs as a hook, so it is not even loaded. */
const withoutPublished = {
  name: "without-published",
  setup: (bundler) =>
    bundler.onLoad({ filter: /detectors[\\/]published[\\/]index\.ts$/ }, () => ({
      contents: "export const PUBLISHED_DETECTORS = [];",
    })),
};

export async function buildHook(alias) {
  const options = { bundle: true, packages: "external", platform: "node", target: "node20", format: "cjs" };
  await build({ ...options, entryPoints: ["hooks/start.ts"], outfile: "dist/gatebench-hook.cjs" });
  await build({
    ...options,
    entryPoints: ["hooks/main.ts"],
    outfile: BUNDLE,
    alias,
    minify: true,
    plugins: [withoutPublished],
    // hooks/start.ts calls this function. Code run that way has no `import()` and no `import.meta`.
    banner: {
      js: `(function (require, __filename) { "use strict";
const module = {}, __url = require("node:url").pathToFileURL(__filename).href;`,
    },
    footer: { js: "return module.exports; })" },
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__url" },
  });
  const source = inAscii(await readFile(BUNDLE, "utf8"));
  await writeFile(BUNDLE, source);
  await writeFile(
    `${BUNDLE}.${process.version}-${process.platform}-${process.arch}.cache`,
    bytecodeOf(source),
  );
}
