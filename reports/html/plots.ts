import type { Curve } from "../../harness/score/scores.ts";
import type { Estimate } from "../../harness/stats/estimate.ts";
import { decimal, withInterval } from "../document/numbers.ts";
import type { Row } from "../scores/tables.ts";
import { type Html, html } from "./html.ts";

// Drawn by hand: a chart library takes longer to load than a run takes, and these must follow the page's width and theme.

function intervalBar(name: string, estimate: Estimate, mark: number | null, least: number): Html {
  const x = (value: number): string => `${(3 + (94 * (value - least)) / (1 - least)).toFixed(1)}%`;
  const { value, low, high } = estimate;
  return html`<svg role="img" aria-label="${name} ${withInterval(estimate)}, against ${decimal(mark)}">
<line class="track" x1="3%" x2="97%" y1="50%" y2="50%"/>
${low !== null && high !== null && html`<line class="interval" x1="${x(low)}" x2="${x(high)}" y1="50%" y2="50%"/>`}
${mark !== null && html`<line class="mark" x1="${x(mark)}" x2="${x(mark)}" y1="15%" y2="85%"/>`}
${value !== null && html`<circle cx="${x(value)}" cy="50%" r="5"/>`}</svg>`;
}

function axis(ticks: readonly number[]): Html {
  return html`<div class="axis" aria-hidden="true">${ticks.map((tick) => html`<span>${tick}</span>`)}</div>`;
}

/** Each detector's F1 against always firing, and its kappa against chance. */
export function intervalPlot(rows: readonly Row[]): Html {
  return html`<div class="plot">
<b></b><b>F1 <small>against always firing</small></b><b>Kappa <small>against chance</small></b>
${rows.map(
  ({ name, detail, result }) => html`<span class="name">${name} <small>${detail}</small></span>
${intervalBar("F1", result.f1, result.alwaysFireF1, 0)}${intervalBar("Kappa", result.kappa, 0, -1)}`,
)}
<b></b>${axis([0, 0.5, 1])}${axis([-1, 0, 1])}</div>
<p class="note">The dot is the score and the bar its 95% interval. The upright line is what it has to beat.</p>`;
}

export function curvePlot({ points }: Curve): Html {
  const line = points.map(
    ({ recall, precision }) =>
      `${(40 + 240 * (recall ?? 0)).toFixed(1)},${(170 - 160 * (precision ?? 0)).toFixed(1)}`,
  );
  return html`<svg class="curve" viewBox="0 0 300 205" role="img" aria-label="Precision against recall">
<rect class="track" x="40" y="10" width="240" height="160"/><polyline points="${line.join(" ")}"/>
<text x="30" y="16">1</text><text x="30" y="182">0</text><text x="280" y="186">1</text>
<text x="160" y="196">Recall</text><text transform="translate(24 90) rotate(-90)">Precision</text></svg>`;
}
