import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { describe, it } from "vitest";

const DATA = resolve(process.env.GATEBENCH_TEST_DATA ?? "../shared/data");

export const dataPath = (...parts: string[]) => join(DATA, ...parts);

export const findProgram = (...names: string[]) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));

/** A suite that is skipped by name where `what` is missing. In CI it fails instead. */
export function describeNeeding(what: string, present: unknown, name: string, suite: () => void) {
  if (present) describe(name, suite);
  else if (process.env.CI)
    it(name, () => {
      throw new Error(`CI needs ${what}`);
    });
  else it.skip(`${name} (needs ${what})`, () => {});
}

export const describeWithData = (name: string, suite: () => void) =>
  describeNeeding("the shared data", existsSync(dataPath("mad")), name, suite);
