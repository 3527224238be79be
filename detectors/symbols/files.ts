const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|__mocks__|testdata|e2e|cypress|benches)\//;
const TEST_FILE = /(?:^|\/)(?:test_[^/]*|conftest\.py|tests?\.\w+)$|[._](?:test|spec|stories|cy)\.\w+$/;
const NOT_OURS =
  /(?:^|\/)(?:node_modules|vendor|site-packages|\.?venv|\.next|generated)\/|\.(?:min\.js|d\.[cm]?ts|pb\.go)$|_pb2(?:_grpc)?\.py$/;
const BUILD_OUTPUT = /(?:^|\/)(?:dist|build|target|coverage)\//;

/** Tests, build output and other people's code neither define a symbol that needs a caller, nor call one. */
export function isProductCode(path: string): boolean {
  if (TEST_FOLDER.test(path) || TEST_FILE.test(path) || NOT_OURS.test(path)) return false;
  // `src/build/` is source, though `build/` is not.
  return !BUILD_OUTPUT.test(path.split("src/", 1)[0] ?? "");
}

/** What importers call a file or an import path: its name, or its folder's if it stands for the folder. */
export function moduleName(path: string): string {
  const parts = path.replace(/\.(?:[cm]?[jt]sx?|py|rs|go)$/, "").split("/");
  const last = parts.at(-1) ?? "";
  return /^(?:index|__init__|mod)$/.test(last) ? (parts.at(-2) ?? last) : last;
}
