export type { Annotation, Dataset, Item, ItemFacts, Label, Warning } from "./item.ts";
export { type SplitLog, splitLog, traceOf } from "./split/index.ts";
export {
  parseTranscript,
  readTranscript,
  type SideChain,
  type Transcript,
  traceFromChat,
  transcriptFromTrace,
} from "./transcript/index.ts";
