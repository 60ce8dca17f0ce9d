import type { RunIndex } from "../../indexing/runIndex";
import { ESCAPES } from "../../log/ansi";
import type { SourceLink } from "../../model/navigation";
import { checkoutsOf, urlOf } from "../source/checkouts";

/** The look-behind keeps the search linear on long runs of path characters. */
export const GO_LOCATION = /(?<![\w./@+-])([\w./@+-]+\.go):(\d+)/g;
/** What a logger puts in its header: a file's name, and at most its folder's. */
export const BARE_PATH = /^(?:[\w.-]+\/)?[\w.-]+$/;

/**
 * The `file.go:123` locations in some lines whose repository, path and commit are all known. A line's first location
 * may be only a file's name, which has no address until the file is found.
 */
export function sourceLinks(index: RunIndex, file: string, fromLine: number, toLine: number): SourceLink[] {
  const indexed = index.file(file);
  if (!indexed) return [];
  const checkouts = checkoutsOf(index.info);
  // Only the job's own output is known to come from the root of the repository under test.
  const underTest = indexed.component === "build-log" && index.info.type !== "periodic" && index.info.repos.length > 0;
  const workingFolder = underTest ? checkouts[0] : undefined;
  return index.lines(file, fromLine, toLine).flatMap((text, offset) =>
    // Blanking colour codes keeps the columns of the file as it is written.
    [...blankColourCodes(text).matchAll(GO_LOCATION)].flatMap(
      ({ 0: whole, 1: path = "", 2: number, index: fromColumn }, position) => {
        const url = urlOf(path, checkouts, workingFolder);
        if (url === null && !(position === 0 && BARE_PATH.test(path))) return [];
        const location = { line: fromLine + offset, fromColumn, toColumn: fromColumn + whole.length };
        return [{ ...location, text: whole, url: url && `${url}#L${number}` }];
      },
    ),
  );
}

function blankColourCodes(text: string): string {
  return text.replace(ESCAPES, (code) => " ".repeat(code.length));
}
