import type { JSX } from "preact";
import type { Filter, OutcomeFilter, PageData } from "../page-data.ts";
import { labelIn } from "./select.ts";

const OUTCOMES: Readonly<Record<OutcomeFilter, string>> = {
  fired: "fired",
  quiet: "did not fire",
  wrong: "differs from the label",
  judged: "gave a verdict",
  abstained: "abstained",
  errored: "errored",
};

interface ChoiceProps {
  readonly name: string;
  readonly value: unknown;
  readonly options: readonly (readonly [value: unknown, text: string])[];
  readonly onPick: (value: never) => void;
}

function Choice({ name, value, options, onPick }: ChoiceProps): JSX.Element {
  const chosen = options.findIndex(([option]) => String(option) === String(value));
  return (
    <label>
      {name}
      <select
        value={chosen}
        onChange={(event) => onPick(options[Number(event.currentTarget.value)]?.[0] as never)}
      >
        {options.map(([, text], at) => (
          <option key={text} value={at}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface Props {
  readonly data: PageData;
  readonly filter: Filter;
  readonly query: string;
  readonly onChange: (filter: Filter, query: string) => void;
}

export function Filters({ data, filter, query, onChange }: Props): JSX.Element {
  const any = [undefined, "any"] as const;
  const pick =
    (field: keyof Filter) =>
    (value: unknown): void =>
      onChange({ ...filter, [field]: value }, query);
  const strata = data.strata.flatMap(({ field, values }, at) =>
    values.map((value, index) => [[at, index], `${field}: ${value}`] as const),
  );
  return (
    <search class="filters">
      <label class="wide">
        Search
        <input
          type="search"
          value={query}
          placeholder="Id, rule or words (press /)"
          onInput={(event) => onChange(filter, event.currentTarget.value)}
        />
      </label>
      <Choice
        name="Detector"
        value={filter.column}
        options={[any, ...data.columns.map(({ name }, at) => [at, name] as const)]}
        onPick={pick("column")}
      />
      <Choice
        name="Verdict"
        value={filter.outcome}
        options={[any, ...Object.entries(OUTCOMES)]}
        onPick={pick("outcome")}
      />
      {data.labels.length > 1 && (
        <Choice
          name="Label name"
          value={labelIn(data, filter)}
          options={[...data.labels.entries()]}
          onPick={pick("label")}
        />
      )}
      {data.labels.length > 0 && (
        <Choice
          name="Label"
          value={filter.truth}
          options={[any, ["1", "1"], ["0", "0"], ["-", "none"]]}
          onPick={pick("truth")}
        />
      )}
      {strata.length > 0 && (
        <Choice name="Stratum" value={filter.stratum} options={[any, ...strata]} onPick={pick("stratum")} />
      )}
      {filter.peer && (
        <button type="button" onClick={() => pick("peer")(undefined)}>
          and {data.columns[filter.peer.column]?.name} {OUTCOMES[filter.peer.outcome]} ✕
        </button>
      )}
      <button type="button" onClick={() => onChange({}, "")}>
        Clear
      </button>
    </search>
  );
}
