// The least that any scanner must do: read the file, and parse each record.
import { createReadStream } from "node:fs";

let start: Buffer[] = [];
for await (const chunk of createReadStream(process.argv[2] as string, { highWaterMark: 1 << 20 })) {
  let rest = chunk as Buffer;
  for (let end = rest.indexOf(10); end >= 0; end = rest.indexOf(10)) {
    const line = rest.subarray(0, end);
    JSON.parse((start.length > 0 ? Buffer.concat([...start, line]) : line).toString());
    [start, rest] = [[], rest.subarray(end + 1)];
  }
  start.push(rest);
}
