import { git, type Status } from "./git.ts";
import { readSource } from "./sources.ts";

const MOST_NEW_FILES = 5000;

// These undo whatever the user's git configuration does to a diff.
const PLAIN = [
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--src-prefix=a/",
  "--dst-prefix=b/",
  "-M",
  "-U3",
];

function newFileDiff(path: string, content: string): string {
  if (content === "") return "";
  const quoted = (side: string): string =>
    /["\\\t\n\r]/.test(path) ? JSON.stringify(side + path) : side + path;
  const lines = (content.endsWith("\n") ? content.slice(0, -1) : content).split("\n");
  return [
    `diff --git ${quoted("a/")} ${quoted("b/")}`,
    "new file mode 100644",
    "--- /dev/null",
    `+++ ${quoted("b/")}`,
    `@@ -0,0 +1,${lines.length} @@`,
    `+${lines.join("\n+")}\n`,
  ].join("\n");
}

/** The work tree against the last commit. Untracked files count as added, as do all before the first commit. */
export function workTreeDiff(root: string, { head, changes }: Status): string {
  const added = changes.filter(({ state }) => head === undefined || state === "??");
  if (added.length > MOST_NEW_FILES)
    throw new Error(`there are more than ${MOST_NEW_FILES} new files. Add generated ones to .gitignore.`);
  const tracked = head && added.length < changes.length ? git(root, ["diff", ...PLAIN, head, "--"]) : "";
  return tracked + added.map(({ path }) => newFileDiff(path, readSource(root, path))).join("");
}
