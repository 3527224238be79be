import { CHROMIUM } from "./chromium.js";
import { describeNeeding } from "./needs.ts";

export { launchBrowser } from "./chromium.js";

export const describeWithBrowser = (name: string, suite: () => void) =>
  describeNeeding("Chromium", CHROMIUM, name, suite);
