import type { Command } from "commander";
import { defineExplain, defineList } from "./describe.ts";
import { defineLint } from "./lint.ts";
import { defineTest } from "./test.ts";

export function define(command: Command): void {
  defineList(command.command("list", { isDefault: true }).description("Name every detector"));
  defineExplain(command.command("explain").description("A detector's purpose, rules, settings and examples"));
  defineLint(command.command("lint").description("Check vocabulary packs and their patterns"));
  defineTest(command.command("test").description("Run fixtures, or the detectors' own examples"));
}
