/** How to read a dataset. It is plain data, so that a run can store it and open the dataset again. */
export interface DatasetOptions {
  /** The file's own name for a field: `{text: "response", "label:mast:3.3": "unverified"}`. */
  readonly columns?: Readonly<Record<string, string>>;
  /** Whose scores are the labels, in an Inspect log with several judges. The first by default. */
  readonly judge?: string;
}
