import { open } from "node:fs/promises";
import { CompressionType, compressionRegistry, type RecordBatch, RecordBatchReader } from "apache-arrow";
import { type Bytes, wholeBytes } from "./bytes.ts";
import { columnarRows } from "./columnar.ts";
import { LIMITS, tooMuchUnpacked } from "./limits.ts";
import { unlz4 } from "./lz4.ts";
import type { Row } from "./row.ts";
import { unzstd } from "./zstd.ts";

class BatchTooLarge extends Error {}

for (const [type, unpack] of [
  [CompressionType.LZ4_FRAME, unlz4],
  [CompressionType.ZSTD, unzstd],
] as const) {
  // The registry is shared with any program that imports this package, whose own codec then stays.
  if (compressionRegistry.get(type)?.decode) continue;
  compressionRegistry.set(type, {
    ...compressionRegistry.get(type),
    decode(packed) {
      const unpacked = unpack(packed, LIMITS.unpackedBytes);
      if (!unpacked) throw new BatchTooLarge();
      // Arrow lays typed arrays over it, so it must start where its memory does.
      return unpacked.byteOffset === 0 ? unpacked : new Uint8Array(unpacked);
    },
  });
}

function* recordsOf(batch: RecordBatch): Generator<object> {
  const columns = batch.schema.fields.map(({ name }, at) => ({ name, values: batch.getChildAt(at) }));
  for (let row = 0; row < batch.numRows; row++)
    yield Object.fromEntries(columns.map(({ name, values }) => [name, values?.get(row)]));
}

async function* recordBatches(bytes: Bytes): AsyncGenerator<RecordBatch> {
  const isStream = bytes.head[0] === 0xff;
  if (isStream) yield* await RecordBatchReader.from(bytes.chunks());
  else if (bytes.gzipped) yield* RecordBatchReader.from(await wholeBytes(bytes));
  else {
    const file = await open(bytes.path);
    try {
      yield* await RecordBatchReader.from(file);
    } finally {
      await file.close();
    }
  }
}

async function* batches(bytes: Bytes): AsyncGenerator<Iterable<object>> {
  let count = 1;
  try {
    for await (const batch of recordBatches(bytes)) {
      yield recordsOf(batch);
      count++;
    }
  } catch (error) {
    if (!(error instanceof BatchTooLarge)) throw error;
    const where = `${bytes.path}, batch ${count}`;
    throw tooMuchUnpacked(where, LIMITS.unpackedBytes, "Write it again in smaller batches.");
  }
}

/** Reads the file format (Feather) and the stream format, a batch at a time. */
export function arrowRows(bytes: Bytes): AsyncIterable<Row> {
  return columnarRows(bytes.path, "Arrow", batches(bytes));
}
