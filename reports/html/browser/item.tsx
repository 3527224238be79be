import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { markSpans } from "../../document/mark-spans.ts";
import { count, plural } from "../../document/numbers.ts";
import { type Excerpt, type PageData, type PageFinding, type PageItem, WHOLE_TEXT } from "../page-data.ts";

function gap(characters: number): JSX.Element | false {
  return characters > 0 && <i class="gap"> [{count(characters)} characters left out] </i>;
}

function Message({ excerpt, findings }: { excerpt: Excerpt; findings: readonly PageFinding[] }): JSX.Element {
  const { index, kind, speaker, parts, length } = excerpt;
  const spans = findings.filter(({ message = WHOLE_TEXT }) => message === index);
  const ends = [0, ...parts.map(({ start, text }) => start + text.length)];
  return (
    <div class={`message ${kind}`}>
      <small>{index === WHOLE_TEXT ? "text" : `#${index} ${kind} · ${speaker}`}</small>
      <pre>
        {parts.map(({ start, text }, at) => [
          gap(start - (ends[at] ?? 0)),
          markSpans(text, spans, start).map((run) =>
            run.marked ? <mark key={run.start}>{run.text}</mark> : run.text,
          ),
        ])}
        {gap(length - (ends.at(-1) ?? 0))}
      </pre>
    </div>
  );
}

function Body({
  data,
  item,
  findings,
}: Omit<Props, "column" | "label"> & { findings: readonly PageFinding[] }): JSX.Element {
  const missing =
    (item.messages ?? 0) - (item.excerpts ?? []).filter(({ index }) => index !== WHOLE_TEXT).length;
  return (
    <div class="body">
      <ul>
        {item.findings.map(({ column, rule, quote, detail, start, message }) => (
          <li key={`${column} ${rule} ${message} ${start} ${detail}`}>
            <b>{data.columns[column]?.name}</b> <code>{rule}</code> {quote && <q>{quote}</q>} {detail}
          </li>
        ))}
      </ul>
      {item.excerpts?.map((excerpt) => (
        <Message key={excerpt.index} excerpt={excerpt} findings={findings} />
      ))}
      {!item.excerpts && <p class="note">Its text was left out of this report.</p>}
      {missing > 0 && <p class="note">Left out: {plural(missing, "message")}.</p>}
    </div>
  );
}

interface Props {
  readonly data: PageData;
  readonly item: PageItem;
  /** Only this detector's words are marked. */
  readonly column: number | undefined;
  readonly label: number;
}

export function ItemRow({ data, item, column, label }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  const truth = item.labels[label] ?? "-";
  const fired = data.columns.filter((_, at) => item.outcomes[at] === "1");
  return (
    <details class="item" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="id">{item.id}</span>
        {truth !== "-" && <span class="chip">label {truth}</span>}
        {fired.map(({ name }) => (
          <span key={name} class="chip fired">
            {name}
          </span>
        ))}
      </summary>
      {open && (
        <Body
          data={data}
          item={item}
          findings={item.findings.filter((one) => column === undefined || one.column === column)}
        />
      )}
    </details>
  );
}
