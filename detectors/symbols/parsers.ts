import { createRequire } from "node:module";
import type { Node, Parser } from "web-tree-sitter";

type TreeSitter = typeof import("web-tree-sitter");

let runtime: Promise<TreeSitter> | undefined;
const loading = new Map<string, Promise<void>>();
const parsers = new Map<string, Parser>();

async function startRuntime(): Promise<TreeSitter> {
  const treeSitter = await import("web-tree-sitter");
  await treeSitter.Parser.init();
  return treeSitter;
}

async function load(grammar: string): Promise<void> {
  runtime ??= startRuntime();
  const { Language, Parser } = await runtime;
  const file = createRequire(import.meta.url).resolve(
    `@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`,
  );
  const language = await Language.load(process.getBuiltinModule("node:fs").readFileSync(file));
  parsers.set(grammar, new Parser().setLanguage(language));
}

/** Returns nothing if the grammars are all at hand. */
export function loadGrammars(grammars: Iterable<string>): Promise<void> | undefined {
  const missing = [...grammars].filter((grammar) => !parsers.has(grammar));
  if (missing.length === 0) return undefined;
  for (const grammar of missing) if (!loading.has(grammar)) loading.set(grammar, load(grammar));
  return Promise.all(missing.map((grammar) => loading.get(grammar))).then(() => undefined);
}

/** A tree lives outside JavaScript's heap, so it is lent to `read` and then freed. */
export function withTree<Result>(grammar: string, text: string, read: (root: Node) => Result): Result {
  const tree = parsers.get(grammar)?.parse(text);
  if (!tree) throw new Error(`The ${grammar} grammar is not loaded. Await the detector's prepare() first.`);
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}
