import { execFileSync } from "node:child_process";

/** Tests drive the built commands, so they must never see a stale build. */
export default function build() {
  execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
}
