export { renderHtml } from "./html/page.ts";
export { merge, run, type ScoreOptions, type ScoreResult, score } from "./run.ts";
export { renderBeforeAfter, renderLatex, renderMarkdown, renderTerminal } from "./scores/render.ts";
export { writeReports } from "./write.ts";
