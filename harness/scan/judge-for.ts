import { availableParallelism } from "node:os";
import { type Entrant, entrantsVia } from "./entrant.ts";
import { type Judge, joinJudges, localJudge } from "./judge.ts";
import type { Plan } from "./plan.ts";
import { threadedJudge } from "./threads.ts";

export type Judging = Pick<Plan, "units" | "profile" | "settings" | "jobs" | "timeout">;

/** Past this the one thread that reads the file is the limit, and each further one costs memory. */
const MOST_USUAL_THREADS = 4;

/** Commands mostly wait, so more of them run than there are cores. */
export function usualCalls(): number {
  return Math.min(Math.max(availableParallelism(), 4), 16);
}

/** One judge, on this machine, for all the entrants but stored predictions. */
export async function judgeFor(entrants: readonly Entrant[], judging: Judging): Promise<Judge> {
  const { units, settings, jobs, timeout } = judging;
  const threads = Math.min(jobs ?? MOST_USUAL_THREADS, availableParallelism());
  const builtIn = entrantsVia(entrants, "registry").map(({ detector }) => detector);
  const objects = entrantsVia(entrants, "object").map(({ detector }) => detector);
  const [plugins, commands] = [entrantsVia(entrants, "plugin"), entrantsVia(entrants, "command")];
  const judges: Judge[] = [];
  if (builtIn.length > 0) judges.push(threadedJudge(builtIn, judging, threads));
  if (objects.length > 0) judges.push(localJudge(objects, units, settings));
  if (plugins.length > 0) {
    const { pluginJudge } = await import("../outside/plugin.ts");
    judges.push(pluginJudge(plugins, { units, settings, timeout, threads }));
  }
  if (commands.length > 0) {
    const { commandJudge } = await import("../outside/command.ts");
    judges.push(commandJudge(commands, { units, timeout, calls: jobs ?? usualCalls() }));
  }
  return joinJudges(judges);
}
