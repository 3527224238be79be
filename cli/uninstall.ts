import type { Command } from "commander";
import { type SettingsChange, type SettingsTarget, uninstallHooks } from "../hooks/install/install.ts";
import { type JsonFlag, print } from "./output.ts";
import { addSettingsFlags } from "./settings-flags.ts";

function render({ file, changed, dryRun }: SettingsChange): string {
  if (!changed)
    return `The hook is not wired into ${file}. --project, --local and --user choose another file.`;
  return `${dryRun ? "Would take" : "Took"} the hook out of ${file}`;
}

export function define(command: Command): void {
  addSettingsFlags(command).action((flags: SettingsTarget & JsonFlag) => {
    const change = uninstallHooks(flags);
    print(flags, change, () => render(change));
  });
}
