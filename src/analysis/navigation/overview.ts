import type { IndexedFile, RunIndex } from "../../indexing/runIndex";
import type { FileOverview, Overview } from "../../model/navigation";
import { summariseFailure, summariseFile } from "../summaries";

export function overview(index: RunIndex): Overview {
  return {
    info: index.info,
    complete: index.complete,
    tally: index.tally,
    failures: index.failures.map((failure) => summariseFailure(index, failure)),
    files: index.files.map(fileOverview),
    skipped: [...index.skipped],
    notes: [...index.notes],
  };
}

export function fileOverview(file: IndexedFile): FileOverview {
  const { content, textPath, textSize } = file;
  return { ...summariseFile(file), content, textPath, textSize };
}
