// The labelling page on 2 MB traces against a short one, in CPU time of the page's main thread.
// Usage: npm run bench:page
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "simple-statistics";
import { initProject, openProject, serveProject } from "../dist/index.js";
import { launchBrowser } from "../tests/support/chromium.js";

const ROUNDS = 5;
const line = (at) => `Line ${at} of what the agent and its tools wrote.\n`;
const lines = (count) => Array.from({ length: count }, (_, at) => line(at)).join("");
const steps = (count) =>
  Array.from({ length: count }, (_, at) => [
    { role: "assistant", content: line(at) },
    { role: "tool", content: lines(10) },
  ]).flat();

const TRACES = {
  "10 kB, 40 messages": steps(20),
  "2 MB, 8,000 messages": steps(4000),
  "2 MB, one message": [{ role: "assistant", content: lines(42_000) }],
};

const ACTIONS = {
  open: (page, url) => page.goto(url).then(() => page.locator(".message").first().waitFor()),
  vote: (page) => page.keyboard.press("y").then(() => page.locator(".save.saved").waitFor()),
  search: (page) => page.locator("#search").fill("needle"),
};

async function timeActions(browser, url) {
  const page = await browser.newPage();
  // Leaving the blank page starts a new process, whose clock starts anew.
  await page.goto(`${url}main.css`);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const clock = async () => {
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
    const { metrics } = await tools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ThreadTime").value * 1000;
  };
  const times = {};
  for (const [name, action] of Object.entries(ACTIONS)) {
    const start = await clock();
    await action(page, url);
    times[name] = (await clock()) - start;
  }
  await page.close();
  return times;
}

async function measure(browser, folder, trace) {
  const messages = [...trace, { role: "assistant", content: "The needle is at the end." }];
  writeFileSync(`${folder}.jsonl`, JSON.stringify({ messages }));
  await initProject(folder, { from: `${folder}.jsonl`, raters: ["a"] });
  const server = await serveProject(await openProject(folder), { port: 0 });
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await timeActions(browser, server.links[0].url));
  await server.close();
  return Object.keys(ACTIONS).map((action) => [action, median(rounds.map((times) => times[action]))]);
}

const scratch = mkdtempSync(join(tmpdir(), "gatebench-page-"));
const browser = await launchBrowser();
try {
  let floor;
  for (const [at, [name, trace]] of Object.entries(TRACES).entries()) {
    const times = await measure(browser, join(scratch, String(at)), trace);
    floor ??= Object.fromEntries(times);
    const cells = times.map(
      ([action, ms]) => `${action} ${ms.toFixed(0)} ms (${(ms / floor[action]).toFixed(1)}x)`,
    );
    console.log(`${name.padEnd(22)}${cells.join("   ")}`);
  }
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}
