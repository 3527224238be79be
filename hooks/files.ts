import {
  appendFileSync,
  chmodSync,
  chownSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";

/** A file's text, with any byte-order mark; nothing where there is no such file. */
export function readIfPresent(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const bytes = readFileSync(path);
  return bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : "utf8");
}

/** Follows symbolic links, also to a file that is yet to be made. */
export function linkTarget(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    if (!lstatSync(path, { throwIfNoEntry: false })) return path;
    return linkTarget(resolve(realpathSync(dirname(path)), readlinkSync(path)));
  }
}

/** Readers, and a crash, see the old content or the new. A file that is replaced keeps its permissions. */
export function replaceFile(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  const old = lstatSync(path, { throwIfNoEntry: false });
  const mode = old?.isFile() ? old.mode : undefined;
  const draft = `${path}.${process.pid}-${Date.now()}.tmp`;
  try {
    writeFileSync(draft, content, { flag: "wx", mode, flush: true });
    if (mode !== undefined) chmodSync(draft, mode);
    if (old && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Appends a line to a file that is moved aside to `<path>.1` once it passes `mostBytes`. */
export function appendRotating(path: string, line: string, mostBytes: number): void {
  mkdirSync(dirname(path), { recursive: true });
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > mostBytes) renameSync(path, `${path}.1`);
  appendFileSync(path, `${line}\n`, { mode: 0o600 });
}

/** Deletes the files directly in `folder` that match `ours` and were last written over `days` ago. */
export function pruneFolder(folder: string, ours: RegExp, days: number): void {
  const oldest = Date.now() - days * 86_400_000;
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const stats = ours.test(name) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
    if (stats?.isFile() && stats.mtimeMs < oldest) rmSync(path, { force: true });
  }
}
