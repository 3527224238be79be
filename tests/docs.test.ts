import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { GATEBENCH, HOOK, tempDir } from "./support/cli.ts";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
const FENCE = /^(`{3,})(\w*)(?: title="([^"]+)")?\n([\s\S]*?)^\1$/gm;

/** A page as a script: a fence with a title writes that file, and an `sh` fence runs. */
function scriptOf(page: string) {
  const steps = [...readFileSync(page, "utf8").matchAll(FENCE)].flatMap(([, , language, title, body]) => {
    if (title)
      return `mkdir -p "$(dirname '${title}')"; cat > '${title}' <<'END_OF_FILE'\n${body}END_OF_FILE`;
    if (language !== "sh") return [];
    return body.replace(/ +# exits (\d+)$/gm, ' && status=0 || status=$?; test "$status" = $1');
  });
  return steps.some((step) => !step.startsWith('mkdir -p "$(dirname'))
    ? `set -ex\n${steps.join("\n")}`
    : undefined;
}

it.each(PAGES.filter(scriptOf))("the commands of %s work in an empty folder", async (page) => {
  const [home, cwd] = [tempDir(), tempDir()];
  for (const [name, script] of Object.entries({ gatebench: GATEBENCH, "gatebench-hook": HOOK })) {
    writeFileSync(join(home, name), `#!/bin/sh\nexec '${process.execPath}' '${script}' "$@"\n`, {
      mode: 0o755,
    });
  }
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(resolve("."), join(cwd, "node_modules/gatebench"));
  const env = { PATH: `${home}:${process.env.PATH}`, HOME: home, HF_HUB_OFFLINE: "1" };
  const failure = await promisify(execFile)("bash", ["-c", scriptOf(page)], {
    cwd,
    env,
    maxBuffer: 1 << 26,
  }).then(
    () => undefined,
    ({ stderr }) => stderr.slice(-2000),
  );
  expect(failure).toBeUndefined();
});

it("links only to files and headings that exist", () => {
  const anchors = (file) =>
    [...readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [
      ...readFileSync(page, "utf8")
        .replace(FENCE, "")
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ]
      .filter(([, path, anchor]) => {
        const file = path === "" ? page : join(dirname(page), path);
        return !existsSync(file) || (anchor !== undefined && !anchors(file).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

it("lists every page of the manual in the README", () => {
  const readme = readFileSync("README.md", "utf8");
  expect(PAGES.slice(1).filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});
