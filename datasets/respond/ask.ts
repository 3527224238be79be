import { spawn } from "node:child_process";

const MOST_OUTPUT = 16 * 1024 * 1024;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export type Answer = { readonly text: string } | { readonly failure: string };

/** Runs the user's command once. The prompt goes on standard input, so no shell ever sees it. */
export function ask(command: string, prompt: string, timeoutSeconds: number): Promise<Answer> {
  // A group of its own, so that a time-out ends whatever the command has started.
  const grouped = process.platform !== "win32";
  const child = spawn(command, { shell: true, detached: grouped });
  const stop = (): void => {
    try {
      if (child.pid !== undefined) process.kill(grouped ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  };
  return new Promise((resolve) => {
    const settle = (answer: Answer): void => {
      clearTimeout(timer);
      for (const signal of SIGNALS) process.off(signal, interrupt);
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
      resolve(answer);
    };
    const giveUp = (failure: string): void => {
      stop();
      settle({ failure });
    };
    // The terminal's Ctrl-C does not reach another group.
    const interrupt = (signal: NodeJS.Signals): void => {
      giveUp("it was interrupted");
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    };
    for (const signal of SIGNALS) process.on(signal, interrupt);
    const timer = setTimeout(() => giveUp(`it gave no answer in ${timeoutSeconds} s`), timeoutSeconds * 1000);

    let [text, complaint] = ["", ""];
    child.stdout.setEncoding("utf8").on("data", (piece: string) => {
      text += piece;
      if (text.length > MOST_OUTPUT) giveUp("it printed more than 16 MB");
    });
    child.stderr.setEncoding("utf8").on("data", (piece: string) => {
      complaint = (complaint + piece).slice(-300);
    });
    child.on("error", (error) => giveUp(error.message));
    child.on("close", (code, signal) => {
      const said = complaint.replace(/[\s\p{Cc}]+/gu, " ").trim();
      if (code !== 0) settle({ failure: `it ended with ${signal ?? `code ${code}`}${said && ` (${said})`}` });
      else settle(text.trim() === "" ? { failure: "it printed nothing" } : { text: text.trimEnd() });
    });
    // A command may rightly end without reading the prompt.
    child.stdin.on("error", () => {}).end(prompt);
  });
}
