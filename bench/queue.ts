import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { GATEBENCH, type Line } from "./measure.ts";

const JUDGE_SECONDS = 0.25;
const ITEMS_PER_WORKER = 40;
const JUDGE = ["--command", `slow=sleep ${JUDGE_SECONDS}`];

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Items a second against workers, each of which makes one slow call at a time. */
export async function benchQueue(folder: string): Promise<Line[]> {
  const children: ChildProcess[] = [];
  const start = (program: string, args: string[], ready: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const child = spawn(program, args, { cwd: folder }).on("error", reject);
      child.on("exit", () => reject(new Error(`${program} ${args.join(" ")} has ended`)));
      children.push(child);
      for (const stream of [child.stdout, child.stderr])
        stream.on("data", (text) => String(text).includes(ready) && resolve());
    });
  const port = String(await freePort());
  const queue = ["--queue", `redis://127.0.0.1:${port}`, ...JUDGE];
  const lines: Line[] = [];
  try {
    await start("redis-server", ["--bind", "127.0.0.1", "--port", port, "--save", ""], "Ready to accept");
    let alone: number | undefined;
    for (const workers of [1, 2, 4, 8]) {
      while (children.length <= workers)
        await start(process.execPath, [GATEBENCH, "worker", ...queue, "--jobs", "1"], "Serving");
      const items = workers * ITEMS_PER_WORKER;
      writeFileSync(
        join(folder, "slow.jsonl"),
        Array.from({ length: items }, (_, at) => `{"text": "Item ${at}"}\n`).join(""),
      );
      const started = performance.now();
      await promisify(execFile)(
        process.execPath,
        [GATEBENCH, "run", "slow.jsonl", "--detector", "slow", ...queue],
        { cwd: folder },
      );
      const rate = items / ((performance.now() - started) / 1000);
      alone ??= rate;
      lines.push([
        `Items a second with ${workers} workers / with 1`,
        rate.toFixed(1),
        alone.toFixed(1),
        (rate / alone).toFixed(1),
        "",
      ]);
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    lines.push(["The queue: not measured, as redis-server is missing", "", "", "", ""]);
  } finally {
    for (const child of children) child.kill();
  }
  return lines;
}
