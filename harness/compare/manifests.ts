import type { Manifest } from "../run-data.ts";

export interface ManifestDifference {
  readonly field: string;
  readonly a: string | null;
  readonly b: string | null;
}

function facts({
  version,
  dataset,
  profile,
  units,
  detectors,
  settings,
  scoring,
}: Manifest): Map<string, string> {
  const entries: (readonly [string, unknown])[] = [
    ["version", version],
    ["dataset", dataset.name],
    ["dataset hash", dataset.hash],
    ["items", dataset.items],
    ["profile", profile],
    ["units", units.join(", ")],
    ...detectors.map(({ name, hash }) => [`hash of ${name}`, hash] as const),
    ...Object.entries(settings),
    ...Object.entries(scoring),
  ];
  return new Map(
    entries
      .filter(([, value]) => value !== undefined && String(value) !== "")
      .map(([field, value]) => [field, String(value)]),
  );
}

export function manifestDifferences(first: Manifest, second: Manifest): ManifestDifference[] {
  const [a, b] = [facts(first), facts(second)];
  return [...new Set([...a.keys(), ...b.keys()])]
    .filter((field) => a.get(field) !== b.get(field))
    .map((field) => ({ field, a: a.get(field) ?? null, b: b.get(field) ?? null }));
}
