import { type AsyncBuffer, parquetMetadataAsync, parquetReadObjects, type RowGroup } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { type Bytes, openSeekable } from "./bytes.ts";
import { columnarRows } from "./columnar.ts";
import { LIMITS, tooMuchUnpacked } from "./limits.ts";
import type { Row } from "./row.ts";

const BYTES_A_VALUE = 8;

function bytesInMemory({ columns }: RowGroup): number {
  return columns.reduce(
    (sum, { meta_data: column }) =>
      sum +
      Math.max(Number(column?.total_uncompressed_size ?? 0), Number(column?.num_values ?? 0) * BYTES_A_VALUE),
    0,
  );
}

async function* rowGroups(bytes: Bytes): AsyncGenerator<object[]> {
  const source = await openSeekable(bytes);
  const file: AsyncBuffer = {
    byteLength: source.size,
    async slice(start, end = source.size) {
      // The library starts reads that it never awaits, so a damaged offset must not reject. Decoding fails instead.
      const inside = start >= 0 && start <= end && end <= source.size;
      return new Uint8Array(inside ? await source.read(start, end) : []).buffer;
    },
  };
  try {
    const metadata = await parquetMetadataAsync(file);
    const large = metadata.row_groups.findIndex((group) => bytesInMemory(group) > LIMITS.unpackedBytes);
    if (large >= 0) {
      const where = `${bytes.path}, row group ${large + 1}`;
      throw tooMuchUnpacked(where, LIMITS.unpackedBytes, "Write it again with smaller row groups.");
    }
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      if (rowEnd > rowStart)
        yield await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd });
      rowStart = rowEnd;
    }
  } finally {
    await source.close();
  }
}

/** Holds one row group in memory at a time. */
export function parquetRows(bytes: Bytes): AsyncIterable<Row> {
  return columnarRows(bytes.path, "Parquet", rowGroups(bytes));
}
