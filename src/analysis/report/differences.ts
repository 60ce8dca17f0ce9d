import type { RunIndex } from "../../indexing/runIndex";
import type { Cause } from "../../model/answers";
import type { Change, Comparison, RunProfile } from "../../model/comparison";
import { formatCount, shortCommit } from "../../model/format";
import { keyOfPlace } from "../../model/places";
import { changesBetween } from "../compare/changes";
import { ownSetup } from "../compare/profile";
import { bullets, code, link, paragraphs, prose } from "./markdown";
import { type Links, quoted, runLink } from "./references";

const CHANGES_LISTED = 10;
/** The surer the cause, the less a reader wants of other errors. */
const NEW_ERRORS_QUOTED = { none: 3, low: 2, medium: 1, high: 0 };

/** What differs from the last run before the failures began. "Since when" gives the commits, in a narrower range. */
export async function describeOnsetChanges(index: RunIndex, lastGood: RunProfile, links: Links): Promise<string> {
  const name = `the last good ${runLink({ job: lastGood.info.job, id: lastGood.name }, links)}`;
  const changes = changesBetween(lastGood, await ownSetup(index)).filter(({ url }) => !url);
  if (changes.length === 0) return `Apart from commits, nothing that both runs record differs from ${name}.`;
  return changeList(`Besides commits, this run differs from ${name} in:`, changes);
}

export function describeBaselineChanges(
  comparison: Comparison,
  lastGood: RunProfile | null,
  links: Links,
): string | null {
  const { baseline, changes } = comparison;
  // A second commit range would only blur the one from the history.
  if (lastGood && (lastGood.name === baseline.name || changes.every(({ url }) => url))) return null;
  const name = baselineName(comparison, links);
  if (changes.length === 0)
    return `No commit, version, gate, flag or job setting that both runs record differs from ${name}.`;
  return changeList(`This run differs from ${name} in:`, changes);
}

export function describeNewErrors(comparison: Comparison, cause: Cause | undefined, links: Links): string {
  const { newErrors, warnings, notes } = comparison;
  const cited = new Set(cause?.evidence.map(keyOfPlace));
  const uncited = newErrors.filter((error) => !cited.has(keyOfPlace(error)));
  const shown = uncited.slice(0, NEW_ERRORS_QUOTED[cause?.confidence ?? "none"]);
  const above = newErrors.length - uncited.length;
  const kinds = formatCount(newErrors.length, "kind of error or warning is", "kinds of error or warning are");
  const share = uncited.length === 0 ? ", quoted above" : `, ${above} of them quoted above`;
  const lead = shown.length === 0 ? "" : ` The most telling${above > 0 ? " of the others" : ""}:`;
  return paragraphs(
    `${newErrors.length === 0 ? "No error or warning is" : kinds} new against ${baselineName(comparison, links)}` +
      `${above > 0 ? share : ""}.${lead}`,
    ...shown.map((error) => quoted("-", error, links)),
    [...warnings, ...notes].map(prose).join(" "),
  );
}

function changeList(lead: string, changes: Change[]): string {
  const rows = changes
    .slice(0, CHANGES_LISTED)
    .map(({ what, before, after, url }) => `${link(prose(what), url)}: ${valueOf(before)} → ${valueOf(after)}`);
  const more = changes.length - rows.length;
  return paragraphs(lead, bullets([...rows, ...(more > 0 ? [`and ${more} more`] : [])]));
}

function valueOf(text: string | null): string {
  return text === null ? "not set" : code(shortCommit(text));
}

function baselineName({ baseline: { failed, result, job, name } }: Comparison, links: Links): string {
  return `${failed ? "the failed " : result === "SUCCESS" ? "the passing " : ""}${runLink({ job, id: name }, links)}`;
}
