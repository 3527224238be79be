import { openFile } from "./file.ts";
import type { Dataset } from "./item.ts";
import type { DatasetOptions } from "./options.ts";

/** Opens a dataset by its name, path or `hf://` address. The format is recognised from the content. */
export function openDataset(nameOrPath: string, options: DatasetOptions = {}): Promise<Dataset> {
  return openFile(nameOrPath, options);
}
