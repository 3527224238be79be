import { type JSX, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { count, plural } from "../../document/numbers.ts";
import type { Filter, PageData } from "../page-data.ts";
import { Filters } from "./filters.tsx";
import { ItemRow } from "./item.tsx";
import { labelIn, selectItems } from "./select.ts";

const PAGE = 100;

function Browser({ data }: { data: PageData }): JSX.Element {
  const [{ filter, query, shown }, setState] = useState({ filter: {} as Filter, query: "", shown: PAGE });
  const change = (next: Filter, words: string): void => setState({ filter: next, query: words, shown: PAGE });

  useEffect(() => {
    document.addEventListener("click", ({ target }) => {
      const cell = (target as Element).closest<HTMLElement>("[data-filter]")?.dataset.filter;
      if (cell === undefined) return;
      change(JSON.parse(cell) as Filter, "");
      const heading = document.getElementById("items");
      heading?.focus();
      heading?.scrollIntoView();
    });
  }, []);

  const items = selectItems(data, filter, query);
  return (
    <>
      <Filters data={data} filter={filter} query={query} onChange={change} />
      <p class="note" role="status">
        {count(items.length)} of {plural(data.items.length, "item")}
      </p>
      {items.slice(0, shown).map((item) => (
        <ItemRow
          key={item}
          data={data}
          item={item}
          column={filter.peer ? undefined : filter.column}
          label={labelIn(data, filter)}
        />
      ))}
      {items.length > shown && (
        <button type="button" class="more" onClick={() => setState({ filter, query, shown: shown + PAGE })}>
          Show more
        </button>
      )}
    </>
  );
}

document.getElementById("theme")?.addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  document.querySelector<HTMLElement>("input[type=search]")?.focus();
});

const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as PageData;
render(<Browser data={data} />, document.getElementById("browser") as HTMLElement);
