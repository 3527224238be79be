export { renderAudit } from "./audit.ts";
export { renderComparison } from "./comparison.ts";
export { renderGate, renderGateMarkdown, renderJUnit } from "./gate.ts";
export { renderHtml } from "./html/page.ts";
export { renderItem } from "./item.ts";
export { renderReproduction } from "./reproduction.ts";
export { merge, run, type ScoreOptions, type ScoreResult, score } from "./run.ts";
export { renderBeforeAfter, renderLatex, renderMarkdown, renderTerminal } from "./scores/render.ts";
export { writeReports } from "./write.ts";
