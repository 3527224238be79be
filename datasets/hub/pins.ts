/** A file in a dataset on the Hugging Face hub. With `bytes` and `sha256` it is pinned to one content. */
export interface HubFile {
  readonly repo: string;
  readonly file: string;
  readonly revision: string;
  readonly bytes?: number;
  readonly sha256?: string;
}

export interface Pin extends Required<HubFile> {
  readonly records: number;
}

const MAD = "mcemri/MAST-Data";
const MAD_AS_PUBLISHED = "5a82e32347f70a701a3c68637de12f8a0be3de3c";

export const PINS = {
  madHuman: {
    repo: MAD,
    file: "MAD_human_labelled_dataset.json",
    revision: MAD_AS_PUBLISHED,
    records: 19,
    bytes: 2_662_908,
    sha256: "30a0c4075078e9a1b8c39bc608d2b5156cc64c6bda1f6fd262786eb81ff4a286",
  },
  /** The authors' rebuilt file of August 2026. */
  madFull: {
    repo: MAD,
    file: "MAD_full_dataset.json",
    revision: "95118ac951421753cf1deb87ddea3b01e693c41b",
    records: 1642,
    bytes: 199_574_367,
    sha256: "d636ac63dfc1c6af2d312e862f4b7d383b62d3898d431ccd0e7a79d21d85406f",
  },
  /** The file that the published results were computed on. */
  madFullAsPublished: {
    repo: MAD,
    file: "MAD_full_dataset.json",
    revision: MAD_AS_PUBLISHED,
    records: 1242,
    bytes: 63_463_757,
    sha256: "a182daadb8ded015efc889db8bde29e5e4dd478e0dcc5516f6727a1bbc43eaec",
  },
} as const satisfies Record<string, Pin>;

/** No revision of it is known, so it is checked against what the hub says of it. */
export const DARKBENCH_PROMPTS: HubFile = {
  repo: "apart/darkbench",
  file: "darkbench.tsv",
  revision: "main",
};
