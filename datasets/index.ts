export { type HubFile, PINS, type Pin } from "./hub/pins.ts";
export type { Annotation, Dataset, Item, ItemFacts, Label, Warning } from "./item.ts";
export { parseLabel } from "./label.ts";
export { type LabelRow, readLabels } from "./label-file.ts";
export { openDataset } from "./open.ts";
export type { DatasetOptions } from "./options.ts";
export { LIMITS, type Row, type RowOptions, readRows } from "./rows/index.ts";
export { type SplitLog, splitLog, traceOf } from "./split/index.ts";
export {
  parseTranscript,
  readTranscript,
  type SideChain,
  type Transcript,
  traceFromChat,
  transcriptFromTrace,
} from "./transcript/index.ts";
