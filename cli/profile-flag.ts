import { Option } from "commander";

export function profileOption(): Option {
  return new Option("--profile <name>", "which detectors")
    .choices(["default", "published"])
    .default("default");
}
