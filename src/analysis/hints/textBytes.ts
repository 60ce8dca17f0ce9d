import { sum } from "es-toolkit";
import { holdsEntries, type RunIndex } from "../../indexing/runIndex";

/** How much text a search of the whole run reads. */
export function textBytes({ files }: RunIndex): number {
  return sum(files.filter(holdsEntries).map(({ textSize }) => textSize));
}
