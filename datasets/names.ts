import { parseHubAddress } from "./hub/address.ts";
import { DARKBENCH_PROMPTS, type HubFile, PINS } from "./hub/pins.ts";

export const DEFAULT_DATASET = "synthetic-3.1";

const ON_THE_HUB: ReadonlyMap<string, HubFile> = new Map([
  ["mad-human", PINS.madHuman],
  ["mad-full", PINS.madFull],
  ["darkbench", DARKBENCH_PROMPTS],
]);

export const DATASET_NAMES: readonly string[] = [DEFAULT_DATASET, ...ON_THE_HUB.keys()];

/** The file on the hub that a name or an `hf://` address stands for. Nothing for a path. */
export function hubFileOf(nameOrPath: string): HubFile | undefined {
  return nameOrPath.startsWith("hf://") ? parseHubAddress(nameOrPath) : ON_THE_HUB.get(nameOrPath);
}
