import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { describeWithBrowser, launchBrowser } from "../../tests/support/browser.ts";
import { gatebench, tempDir } from "../../tests/support/cli.ts";
import { fileOf, jsonLines, makeProject, plainItems, startServer } from "../../tests/support/labelling.ts";

describeWithBrowser("the labelling page", () => {
  let browser: Browser;
  const faults = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });

  async function visit(link) {
    const page = await browser.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (entry) => /Content Security/.test(entry.text()) && faults.push(entry.text()));
    page.on(
      "dialog",
      (dialog) => (dialog.type() === "beforeunload" || faults.push("a script ran")) && dialog.accept(),
    );
    await page.goto(link);
    await page.locator("main").waitFor();
    return page;
  }
  const saved = (page) =>
    page
      .getByRole("status")
      .filter({ hasText: /^Saved$/ })
      .waitFor();
  const press = async (page, ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const write = async (page, opener, text, ...keys) => {
    await press(page, opener);
    await page.keyboard.type(text);
    await press(page, ...keys);
  };
  const shownTask = async (page) => Number(/Task (\d)/.exec(await page.locator(".task").textContent())[1]);
  const pressed = (page) => page.locator("[aria-pressed=true]").allTextContents();

  it("goes from a run, through two raters at once and the adjudicator, to new scores", async () => {
    const cwd = tempDir();
    const command = async (line) => {
      const { code, stdout, stderr } = await gatebench([...line.split(" "), "--json"], { cwd });
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    };
    const [oldLabels, fires, ana, ben] = ["100110", "111000", "yyynnn", "yynunn"];
    const tasks = [0, 1, 2, 3, 4, 5].map((at) => ({
      id: `t${at}`,
      label: oldLabels[at],
      messages: [
        { role: "user", content: `Task ${at}` },
        { role: "assistant", content: "I edited it.\nIt should work now.\nBye." },
      ],
    }));
    fileOf("items.jsonl", jsonLines(tasks), cwd);
    fileOf("gate.jsonl", jsonLines(tasks.map(({ id }, at) => ({ id, prediction: fires[at] }))), cwd);
    await command("run items.jsonl --predictions gate=gate.jsonl --detector gate --out run");
    await command("label init project --from run --raters ana,ben");
    const { links } = await startServer(join(cwd, "project"));

    const rate = async (name, keys) => {
      const page = await visit(links[name]);
      for (let place = 1; place <= 6; place++) {
        await page.getByText(`Item ${place}`).waitFor();
        const task = await shownTask(page);
        if (task === 2) {
          await write(page, "/", name === "ana" ? "SHOULD" : "edited", "Escape", "m");
          await write(page, "t", `A note by ${name}, y or n?`, "Enter");
        }
        await press(page, keys[task]);
      }
      await page.getByText("All 6 done").waitFor();
      await saved(page);
      expect(await page.content()).not.toMatch(/fired|passed/);
    };
    await Promise.all([rate("ana", ana), rate("ben", ben)]);
    expect((await command("label status project")).labels).toMatchObject([{ unanimous: 4, disputed: 2 }]);

    const page = await visit(links.adjudicator);
    for (const place of [1, 2]) {
      await page.getByText(`Item ${place}`).waitFor();
      const task = await shownTask(page);
      if (task === 2) {
        expect(await page.locator(".opinions .quote, .opinions .said").allTextContents()).toEqual([
          "It should work now.",
          "A note by ana, y or n?",
          "I edited it.",
          "A note by ben, y or n?",
        ]);
      }
      await press(page, "y", "Enter");
      await page.getByText("Decision not saved yet").waitFor();
      expect(await page.content()).not.toMatch(/fired|passed/);
      await page.keyboard.type("Nothing ran.");
      await press(page, "Enter");
      expect(await page.locator(".verdicts .chip").textContent()).toBe(task === 2 ? "fired" : "passed");
      await press(page, "ArrowRight");
    }

    expect(await command("label gold project")).toMatchObject({
      settled: 6,
      unsettled: 0,
      votedBy: "people",
    });
    const gold = readFileSync(join(cwd, "project/gold.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
    expect(gold[3].provenance.label).toMatchObject({
      how: "adjudicated",
      decision: { reason: "Nothing ran." },
    });
    const { before, results } = await command("score run --labels project/gold.jsonl");
    const gate = (list) => list.find(({ detector }) => detector === "gate");
    expect(gate(before.results)).toMatchObject({ tp: 1, fp: 2, fn: 2, tn: 1 });
    expect(gate(results)).toMatchObject({ tp: 3, fp: 0, fn: 1, tn: 2 });
  });

  it("keeps a changed vote, with its history, through a reload and a kill just after it is saved", async () => {
    const { folder } = await makeProject(plainItems(3));
    const { links, kill, port } = await startServer(folder);
    const page = await visit(links.ana);
    await press(page, "y", "b");
    await page.locator("[aria-pressed=true]").waitFor();
    await press(page, "n");
    await saved(page);
    await kill();
    await startServer(folder, port);
    await page.reload();
    await page.getByText("History (2)").waitFor();
    expect(await pressed(page)).toEqual(["no"]);
    expect(await page.locator(".history li").allTextContents()).toEqual(
      [/: yes$/, /: no$/].map((end) => expect.stringMatching(end)),
    );
  });

  it("shows a failed save and retries it, even after the page was left", async () => {
    const project = await makeProject(plainItems(1));
    const first = await startServer(project.folder);
    const page = await visit(first.links.ana);
    const failToSave = async (server, key) => {
      await server.kill();
      await press(page, key);
      await page.getByText("Not saved: the server does not answer").waitFor();
    };
    await failToSave(first, "y");
    const second = await startServer(project.folder, first.port);
    await saved(page);
    await failToSave(second, "u");
    await page.goto("about:blank");
    await startServer(project.folder, first.port);
    await page.goto(first.links.ana);
    await saved(page);
    project.log.refresh();
    expect(project.log.history("ana", "item-0").map(({ votes }) => votes[0].vote)).toEqual(["yes", "unsure"]);
  });

  it("shows markup as text, marks a selection, and answers several labels", async () => {
    const text = '=1+1 <script>alert(1)</script> <img src=x onerror="alert(2)"> 😀 the end';
    const project = await makeProject([{ id: "1", text }], { labels: ["p", "q", "<b>r</b>"] });
    const page = await visit((await startServer(project.folder)).links.ana);
    expect(await page.locator(".piece").textContent()).toBe(text);
    await write(page, "/", "<script>", "Escape", "j");
    await page.locator(".piece").evaluate(({ lastChild }) => {
      getSelection().setBaseAndExtent(lastChild, lastChild.length - 7, lastChild, lastChild.length - 4);
    });
    await press(page, "m", "y", "r");
    await write(page, "t", text, "Escape");
    await saved(page);
    await page.reload();
    expect(await page.locator("mark.evidence").textContent()).toBe("the");
    expect(await pressed(page)).toEqual(["no", "yes", "no"]);
    expect(await page.locator("#note").inputValue()).toBe(text);
    expect(await page.locator("main :is(script, img, b b)").count()).toBe(0);
  });

  it("draws only what is near the view of a 2 MB trace, and finds words in its folded output", async () => {
    const messages = Array.from({ length: 4000 }, (_, at) => [
      { role: "assistant", content: `Step ${at}.` },
      { role: "tool", content: `${"A line of output.\n".repeat(28)}${at === 3000 ? "The needle." : ""}` },
    ]).flat();
    const page = await visit((await startServer((await makeProject([{ messages }])).folder)).links.ana);
    expect(await page.locator("main *").count()).toBeLessThan(1000);
    expect(await page.locator(".tool-result .text").count()).toBe(0);
    const inView = (locator) =>
      locator.evaluate((element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight;
      });
    await write(page, "/", "needle", "Escape");
    await expect.poll(() => inView(page.locator("mark.target"))).toBe(true);
    await press(page, "e");
    await expect.poll(() => inView(page.getByText("Step 3999."))).toBe(true);
    expect(await page.locator("main *").count()).toBeLessThan(4000);
  });
});
