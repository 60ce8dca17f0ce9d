import type { RunIndex } from "../../indexing/runIndex";
import { stripAnsi } from "../../log/ansi";
import type { Failure } from "../../model/failure";
import { baseName } from "../../model/places";
import { sourceLinks } from "../navigation/sourceLinks";
import { checkoutsOf, urlOf } from "./checkouts";

/** A dump of the failed object may stand between the message and its location. */
const MOST_MESSAGE_LINES = 2000;
const GINKGO_LOCATION = /\bIn \[[^\]\n]{1,200}\] at: (\S+\.go:\d+)/;
/** Only a test file is sure to lie in the test's own package. */
const TEST_LOCATION = /^\s*([\w.-]+_test\.go):(\d+): /;

/** The statement that failed a test, if its repository, path and commit are all known. */
export function assertionOf(
  index: RunIndex,
  { goPackage, attempts: [attempt] }: Failure,
): { location: string; url: string } | undefined {
  const { at, block, reasons, message } = attempt;
  const lines = index.lines(at.file, at.line, Math.max(at.line, Math.min(block.toLine, at.line + MOST_MESSAGE_LINES)));
  for (const [offset, text] of lines.entries()) {
    // A report may hold all its tests on one line.
    if (text.indexOf("<testcase") !== text.lastIndexOf("<testcase")) return undefined;
    const location = GINKGO_LOCATION.exec(stripAnsi(text))?.[1];
    if (location === undefined) continue;
    const links = sourceLinks(index, at.file, at.line + offset, at.line + offset);
    const url = links.find((link) => link.text === location)?.url;
    return url ? { location: baseName(location), url } : undefined;
  }

  const [reason] = reasons;
  const said = [...(reason ? index.lines(reason.file, reason.line, reason.line) : []), message];
  const [, name, line] = said.map((text) => TEST_LOCATION.exec(stripAnsi(text))).find(Boolean) ?? [];
  const url = goPackage && name ? urlOf(`${goPackage}/${name}`, checkoutsOf(index.info), undefined) : null;
  return url ? { location: `${name}:${line}`, url: `${url}#L${line}` } : undefined;
}
