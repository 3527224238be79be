import { type Command, Option } from "commander";

/** The flags by which `install` and `uninstall` choose a Claude Code settings file. */
export function addSettingsFlags(command: Command): Command {
  return command
    .option("--project <dir>", "the project's folder (default: the current one)")
    .option("--local", "use the project's settings.local.json, which is not committed")
    .addOption(
      new Option("--user", "use your own settings, for every project").conflicts(["project", "local"]),
    )
    .option("--dry-run", "say what would change, and write nothing");
}
