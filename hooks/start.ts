#!/usr/bin/env node
// The `gatebench-hook` command. It runs the bundle of main.ts from the bytecode that the build stored, since
// compiling takes longer than judging. Under any other Node.js, the bundle is compiled as usual.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "gatebench-hook.bundle.js");
const bytecode = `${filename}.${process.version}-${process.platform}-${process.arch}.cache`;
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const load = new Script(readFileSync(filename, "latin1"), { filename, cachedData }).runInThisContext();

void (load(require, filename) as typeof import("./main.ts")).main();
