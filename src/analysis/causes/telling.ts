import { cutAround } from "../../failures/words/cut";
import { plainWords, withoutFields } from "../../failures/words/plain";
import { SPECIFIC, WEIGHT, weightOf } from "../../failures/words/weight";
import type { IndexedFile, RunIndex } from "../../indexing/runIndex";
import type { Confidence } from "../../model/answers";
import type { Entry } from "../../model/entry";
import { isError } from "../../model/levels";
import { baseName } from "../../model/places";
import { givesUp } from "../clues/lastWords";
import { valuesOf } from "../entities";
import { evidenceAt, withoutRepeats } from "../place";
import { placeOfFailure } from "./failurePlace";
import type { UnassignedCause } from "./finding";
import { ownerInRun } from "./owner";
import type { Failed } from "./ownWords";
import { fillFinding, MAX_TITLE_LENGTH } from "./title";

const MAX_LOGS = 200;
/** A program that gives up says why in its last few lines. */
const LAST_LINES = 6;
/** A log's end counts for a failure if it came no later than this after it. */
const GRACE_MS = 60_000;

/** A log that ends in the error with which its program gave up. One that the failure names comes first. */
export function lastWordsOfLog(index: RunIndex, failed: Failed): UnassignedCause | undefined {
  const { at, named, mentioned } = failed.attempt;
  const names = (["pod", "node"] as const).flatMap((kind) => valuesOf([...named, ...mentioned], kind)).map(baseName);
  const isNamed = ({ path }: IndexedFile): boolean => path.split(/[/_]/).some((part) => names.includes(part));
  const logs = index.files.filter(
    ({ content, path, duplicateOf }) =>
      content === "log" && duplicateOf === null && path !== at.file && !path.endsWith("build-log.txt"),
  );
  const endings = (files: readonly IndexedFile[]): Entry[] =>
    files
      .slice(0, MAX_LOGS)
      .flatMap((file) => fatalEnd(index, file) ?? [])
      .filter(({ time }) => time === null || at.time === null || time < at.time + GRACE_MS);
  const [ofNamed] = gravestFirst(index, endings(logs.filter(isNamed)));
  if (ofNamed) return toldBy(index, ofNamed, "The last words of a log that the failure names", "medium", failed);
  // A test of a running cluster leaves many short logs that end badly on purpose.
  const [other] = gravestFirst(
    index,
    endings(logs.filter(({ timed, node }) => timed === 0 || (node === null && logs.length < 20))),
  );
  return other && toldBy(index, other, "This log ends in an error", "low", failed);
}

/** The most telling of a log's last lines, if its program gave up there. */
function fatalEnd(index: RunIndex, { path, lines }: IndexedFile): Entry | undefined {
  const last = [...index.entries(path, { fromLine: Math.max(1, lines - LAST_LINES) })].filter(
    ({ text }) => text !== "",
  );
  const isEnd = last.slice(-3).some((entry) => isError(entry.level) && (entry.time === null || givesUp(entry)));
  return isEnd ? gravestFirst(index, last).find((entry) => gravityOf(index, entry) > 0) : undefined;
}

/** A cause whose root is this entry. */
export function toldBy(
  index: RunIndex,
  entry: Entry,
  why: string,
  confidence: Confidence,
  failed?: Failed,
): UnassignedCause {
  const match = index.catalogue.match(entry.message, entry.component);
  const isWorded = match?.signature.role === "cause" || (match?.signature.role === "symptom" && match.fields.node);
  const signature = isWorded ? match.signature : undefined;
  const { component } = entry;
  const node = match?.fields.node ?? entry.node;
  const writer = component ?? baseName(entry.file);
  const words = plainWords(withoutFields(entry.message.includes("\n") ? entry.text : entry.message));
  const lead =
    failed?.attempt.at.file === entry.file || writer.length > MAX_TITLE_LENGTH / 4 || index.files.length === 1
      ? ""
      : `${writer}: `;
  const root = evidenceAt(index, entry, match?.signature.id ?? null, match ? `${match.signature.title}. ${why}` : why);
  return {
    title: signature?.finding
      ? fillFinding(signature.finding, { ...match?.fields, node, component })
      : lead + cutAround(words, MAX_TITLE_LENGTH - lead.length),
    signature: match?.signature.id ?? null,
    confidence,
    node,
    pod: valuesOf(entry.about ?? [], "pod")[0] ?? null,
    owner: ownerInRun(index, signature?.owner),
    evidence: withoutRepeats([root, ...(failed ? [placeOfFailure(index, failed)] : [])]),
    next: match?.signature.role === "noise" ? null : (match?.signature.next ?? null),
  };
}

function gravestFirst(index: RunIndex, entries: readonly Entry[]): Entry[] {
  const weighed = entries.map((entry) => ({ entry, gravity: gravityOf(index, entry) }));
  return weighed.sort((a, b) => b.gravity - a.gravity).map(({ entry }) => entry);
}

function gravityOf(index: RunIndex, { message, component, level }: Entry): number {
  const role = index.catalogue.match(message, component)?.signature.role;
  if (role === "noise" || role === "context" || level === "info") return 0;
  const [first = ""] = message.split("\n", 1);
  const weight = Math.max(weightOf(first), role || level === "fatal" ? WEIGHT.complaint : 0);
  return weight + (role === "cause" ? WEIGHT.error : 0) + (weight > 0 && SPECIFIC.test(first) ? WEIGHT.specific : 0);
}
