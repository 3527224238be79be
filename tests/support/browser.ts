import { chromium } from "playwright-core";
import { describeNeeding, findProgram } from "./needs.ts";

const CHROMIUM =
  process.env.GATEBENCH_TEST_CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");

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

export const describeWithBrowser = (name: string, suite: () => void) =>
  describeNeeding("Chromium", CHROMIUM, name, suite);
