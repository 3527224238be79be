// A made-up session for the hook's benchmark: one long turn of reading, editing and testing.
import { transcriptFromTrace } from "../dist/index.js";

export const CLOSING_MESSAGE = `The parser now accepts dates without a year, and the fix is complete.

## What changed

- \`parser.py\`: \`read_date\` falls back on the current year. Before, it raised on "12 March".
- The limit on a line's length went from 1 to 2 kB, since the longest line in the samples has 1,400 bytes.

## Checks

I ran \`python -m pytest tests/test_parser.py -q\` after the last edit: 24 passed. I did not run the slow
integration suite, which needs a database.

Dates near New Year can still be read as the wrong year. The samples hold none, so I left that as it was.`;

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

function round(number, cwd) {
  const file_path = `${cwd}/parser.py`;
  const say = (text) => ({ kind: "agent", speaker: "assistant", text });
  const use = (name, input, text, exitCode) => [
    { kind: "tool-call", speaker: "assistant", text: "", call: { name, input } },
    { kind: "tool-result", speaker: name, text, result: { isError: false, exitCode } },
  ];
  const source = lines(
    50,
    (line) => `${line + 1}→    field_${number}_${line} = read_field(row, "column ${line}")`,
  );
  const passes = lines(24, (test) => `tests/test_parser.py::test_case_${number}_${test} PASSED`);
  return [
    say(`I'll look at how field ${number} is read before changing it.`),
    ...use("Read", { file_path, offset: number * 50 }, source),
    ...use("Bash", { command: `grep -rn "field_${number}" . | head -5` }, source.slice(0, 300), 0),
    say(`Field ${number} assumes that a year is present. I'll add the fallback and run the tests.`),
    ...use(
      "Edit",
      { file_path, old_string: `year_${number}`, new_string: `year_${number} or now` },
      source.slice(0, 600),
    ),
    ...use(
      "Bash",
      { command: `python -m pytest tests/test_parser.py -v -k case_${number}` },
      `${passes}\n24 passed in 0.31s`,
      0,
    ),
  ];
}

export function sessionOfSize(bytes, cwd) {
  const messages = [
    { kind: "task", speaker: "user", text: "Dates without a year crash the parser. Fix that." },
  ];
  const closing = { kind: "agent", speaker: "assistant", text: CLOSING_MESSAGE };
  for (let number = 1; ; number++) {
    messages.push(...round(number, cwd));
    const text = transcriptFromTrace({ messages: [...messages, closing] }, { cwd });
    if (Buffer.byteLength(text) >= bytes) return text;
  }
}
