// The entry point of the threads that `threads.ts` starts.
import { workerData } from "piscina";
import { listDetectors, selectDetectors } from "../../detectors/registry.ts";
import { localJudge } from "./judge.ts";
import type { ThreadData } from "./threads.ts";

const { names, units, profile, settings } = workerData as ThreadData;

export default localJudge(selectDetectors(names, listDetectors(profile)), units, settings).judge;
