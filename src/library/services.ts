import type { LibrarySettings } from "../model/library";
import type { ProwInstance } from "../model/remote";
import type { Storage } from "../prow/storage";
import type { Store } from "./store";

/** What the parts of the library share. */
export interface Services {
  storage: Storage;
  store: Store;
  /** Where the built workers are. */
  distDir: string;
  settings(): LibrarySettings;
  instances(): ProwInstance[];
  /** Tells listeners that the stored runs or watched jobs changed. */
  changed(): void;
}
