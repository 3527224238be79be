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

export async function buildHook(alias) {
  const options = { bundle: true, packages: "external", platform: "node", target: "node20", format: "cjs" };
  await build({ ...options, entryPoints: ["hooks/start.ts"], outfile: "dist/gatebench-hook.cjs" });
  await build({
    ...options,
    entryPoints: ["hooks/main.ts"],
    outfile: BUNDLE,
    alias,
    minify: true,
    // hooks/start.ts calls this function. Code run that way has no `import()` and no `import.meta`.
    banner: {
      js: '(function (require, __filename) { "use strict"; const __url = require("node:url").pathToFileURL(__filename).href;',
    },
    footer: { js: "})" },
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__url" },
  });
  const bytecode = bytecodeOf(await readFile(BUNDLE, "utf8"));
  await writeFile(`${BUNDLE}.${process.version}-${process.platform}-${process.arch}.cache`, bytecode);
}
