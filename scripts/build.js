// Bundles the commands and the library: Node starts far sooner on a few files than on hundreds.
import { rm } from "node:fs/promises";
import { build } from "esbuild";
import { buildHook } from "./build-hook.js";

await rm("dist", { recursive: true, force: true });

// The shell parser is needed on every tool call, so it is bundled, unlike the other packages.
const alias = { unbash: "./node_modules/unbash/dist/parser.js" };

await build({
  entryPoints: {
    index: "index.ts",
    gatebench: "cli/main.ts",
  },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  packages: "external",
  alias,
  platform: "node",
  target: "node20",
  format: "esm",
});

await buildHook(alias);
