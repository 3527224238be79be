// Plain JavaScript, so that the page's benchmark can start the same browser as the tests.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const places = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));

export const CHROMIUM = process.env.GATEBENCH_TEST_CHROMIUM ?? places.find((path) => existsSync(path));

// Left alone, Chromium calls its maker's servers at every start.
const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const launchBrowser = () => chromium.launch({ executablePath: CHROMIUM, args: OFFLINE });
