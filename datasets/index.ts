export type { Annotation, Dataset, Item, ItemFacts, Label, Warning } from "./item.ts";
