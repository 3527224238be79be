export type { Annotation, Dataset, Item, ItemFacts, Label, Warning } from "./item.ts";
export {
  parseTranscript,
  readTranscript,
  type SideChain,
  type Transcript,
  traceFromChat,
  transcriptFromTrace,
} from "./transcript/index.ts";
