import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "../package-root.ts";
import { compileSection, type Phrase } from "./compile.ts";
import { bundledPack, bundledPackDir, packNamesIn } from "./packs.ts";

// Compiling the packs would take a cold hook longer than all else that it does, so the build does it. A compiled
// file is a line of JSON that gives each section's place, and then the sections, each parsed on first use.

type Places = Readonly<Record<string, readonly [number, number]>>;
type Reader = (section: string) => Phrase[];

const compiledFile = (language: string): string => packagePath("dist", "packs", `${language}.jsonl`);

export function writeCompiledPacks(): void {
  mkdirSync(packagePath("dist", "packs"), { recursive: true });
  for (const language of packNamesIn([bundledPackDir()], "locale")) {
    const places: Record<string, [number, number]> = {};
    let offset = 0;
    const lines = [...bundledPack("locale", language).keys()].map((section) => {
      const line = `${JSON.stringify(compileSection(language, section))}\n`;
      places[section] = [offset, offset + Buffer.byteLength(line)];
      offset += Buffer.byteLength(line);
      return line;
    });
    writeFileSync(compiledFile(language), `${JSON.stringify(places)}\n${lines.join("")}`);
  }
}

function openLocale(language: string): Reader {
  // Source code reads the text of the packs, which may be newer than the last build.
  const isBuilt =
    !import.meta.url.endsWith(".ts") && /^\w+$/.test(language) && existsSync(compiledFile(language));
  if (!isBuilt) return (section) => compileSection(language, section);
  const bytes = readFileSync(compiledFile(language));
  const body = bytes.indexOf(10) + 1;
  const places: Places = JSON.parse(bytes.toString("utf8", 0, body));
  return (section) => {
    const place = Object.hasOwn(places, section) ? places[section] : undefined;
    return place ? JSON.parse(bytes.toString("utf8", body + place[0], body + place[1])) : [];
  };
}

const readers = new Map<string, Reader>();
const sections = new Map<string, readonly Phrase[]>();

export function bundledPhrases(language: string, section: string): readonly Phrase[] {
  const read = readers.get(language) ?? openLocale(language);
  readers.set(language, read);
  const key = `${language}/${section}`;
  const phrases = sections.get(key) ?? read(section);
  sections.set(key, phrases);
  return phrases;
}
