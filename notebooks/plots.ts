// The notebooks' plots. They are drawn to SVG, so that they show in any viewer.
import type { Result } from "gatebench";
import { parse, View } from "vega";
import { compile, type TopLevelSpec } from "vega-lite";

/** What Deno's kernel shows as a picture. */
export type Picture = Record<symbol, () => { "image/svg+xml": string }>;

export interface Share {
  readonly name: string;
  readonly series: string;
  readonly value: number | null;
}

async function draw(spec: TopLevelSpec): Promise<Picture> {
  const svg = await new View(parse(compile(spec).spec), { renderer: "none" }).toSVG();
  return { [Symbol.for("Jupyter.display")]: () => ({ "image/svg+xml": svg }) };
}

const NAMES = { field: "name", type: "nominal", sort: null, title: null } as const;

/** Scores with their intervals. A red tick marks always firing for F1, and chance for kappa. */
export function intervalPlot(
  rows: readonly { name: string; result: Result }[],
  metric: "f1" | "kappa",
): Promise<Picture> {
  const values = rows.map(({ name, result }) => ({
    name,
    ...result[metric],
    mark: metric === "f1" ? result.alwaysFireF1 : 0,
  }));
  const scale = {
    type: "quantitative",
    scale: { domain: [metric === "f1" ? 0 : -1, 1] },
    title: metric === "f1" ? "F1" : "Kappa",
  } as const;
  return draw({
    width: 420,
    data: { values },
    encoding: { y: NAMES },
    layer: [
      { mark: "rule", encoding: { x: { field: "low", ...scale }, x2: { field: "high" } } },
      { mark: { type: "circle", size: 70, opacity: 1 }, encoding: { x: { field: "value", ...scale } } },
      {
        mark: { type: "tick", color: "firebrick", thickness: 2 },
        encoding: { x: { field: "mark", ...scale } },
      },
    ],
  });
}

export function barPlot(values: Share[], title: string): Promise<Picture> {
  const series = { field: "series", type: "nominal", sort: null, title: null } as const;
  const x = { field: "value", type: "quantitative", scale: { domain: [0, 1] }, title } as const;
  return draw({
    width: 420,
    data: { values },
    mark: "bar",
    encoding: { y: NAMES, yOffset: series, color: series, x },
  });
}

export function heatMap(values: Share[], title: string): Promise<Picture> {
  const x = {
    field: "series",
    type: "nominal",
    sort: null,
    title: null,
    axis: { labelAngle: 0, orient: "top" },
  } as const;
  const color = {
    field: "value",
    type: "quantitative",
    scale: { domain: [0, 1], scheme: "blues" },
    title,
  } as const;
  return draw({ width: 420, data: { values }, mark: "rect", encoding: { y: NAMES, x, color } });
}
