export { renderHtml } from "./html/page.ts";
export { renderBeforeAfter, renderLatex, renderMarkdown, renderTerminal } from "./scores/render.ts";
export { writeReports } from "./write.ts";
