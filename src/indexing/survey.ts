import { type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { mayHoldFailures } from "../failures/read";
import { parseLine } from "../log/line";
import { looksLikeObjects } from "../log/objects/read";
import { steadyPrefix } from "../log/prefix";
import type { RunFile, Skipped } from "../model/run";
import { causeOf } from "../run/errors";
import { openText, type TextFile } from "../run/text";
import type { Unpacking } from "../run/unpack/archive";
import { clockCluesIn, yearSpelledOut } from "./clockClues";
import type { Survey } from "./facts";
import { machineOf } from "./machine";
import { readInto } from "./read/lineReader";

const HEAD_BYTES = 1 << 14;
/** A run may have ten thousand of these, and their folder already says much of what they are. */
const NODE_FILE_HEAD_BYTES = 1 << 12;
/** A kubelet names its node, and a kernel sets its clock, within this much of their start. */
const START_UP_BYTES = 1 << 18;
const PREFIX_SAMPLE_LINES = 100;
const JOURNAL_SAMPLE_LINES = 10;

/** A JSON document opens with a lone bracket, or is all on one line. A JSON log has an object on each line. */
const JSON_DOCUMENT = /^\s*(?:[[{]\s*\n|\[\s*\{\s*\n|[[{][^\n]*\n?$)/;
const MARKUP = /^\s*<(?:\?xml|!doctype|html|svg)/i;
const DATA_FILE = /\.(?:ya?ml|toml|conf|csv|prom|out\.cov|cov)$/i;

const scratch = Buffer.allocUnsafe(START_UP_BYTES);

/** A file that has been made readable. */
export interface OpenedFile {
  file: RunFile;
  text: TextFile;
}

/** Makes a file readable for its survey. Returns `known` if that still holds. */
export async function openToSurvey(
  root: string,
  file: RunFile,
  unpacking: Unpacking,
  known?: Survey,
): Promise<Survey | OpenedFile | Skipped> {
  // An unpacked copy is asked for again, which tells the cache that it is in use.
  if (known?.textPath === join(root, file.path) && isUpToDate(known)) return known;
  const text = await openText(root, file, unpacking);
  if ("reason" in text) return text;
  return known?.textPath === text.path && isUpToDate(known) ? known : { file, text };
}

/** Looks at a file's start to tell what it holds. */
export function surveyOf({ file, text }: OpenedFile): Survey | Skipped {
  try {
    return surveyText(file, text);
  } catch (error) {
    return { file: file.path, reason: `Cannot be read: ${causeOf(error)}.` };
  }
}

export function isUpToDate({ textPath, textSize, version }: Survey): boolean {
  try {
    const stats = statSync(textPath);
    return stats.size === textSize && versionOf(stats) === version;
  } catch {
    return false;
  }
}

function versionOf({ mtimeMs, ctimeMs }: Stats): string {
  return `${mtimeMs} ${ctimeMs}`;
}

function surveyText(file: RunFile, text: TextFile): Survey {
  const version = versionOf(statSync(text.path));
  const start = (bytes: number): Buffer => scratch.subarray(0, readInto(scratch.subarray(0, bytes), text.path, 0));
  const head = start(file.node === null ? HEAD_BYTES : NODE_FILE_HEAD_BYTES).toString();
  const startUp = (): Buffer => start(START_UP_BYTES);
  const failures = mayHoldFailures(file.path, head);
  const isObjects = looksLikeObjects(head);
  const content = isObjects ? "objects" : (failures ?? contentOf(file, head));
  const readsFailures = failures === "report" || (failures === "log" && !isObjects);
  const clockClues = clockCluesIn(content, head, startUp);
  // A node's folder has other logs that state the year, and there may be thousands of them.
  if (file.node === null) clockClues.dated ??= yearSpelledOut(clockClues, startUp);
  return {
    textPath: text.path,
    textSize: text.size,
    version,
    problem: text.problem ?? null,
    content,
    mayHoldFailures: readsFailures,
    quotesOthers: content !== "log" || (readsFailures && !isJournal(head)),
    // A node's logs come straight from its journal or its runtime.
    prefix: content === "log" && file.node === null ? steadyPrefix(head.split("\n", PREFIX_SAMPLE_LINES)) : null,
    clockClues,
    machine: machineOf(file, startUp),
  };
}

function contentOf(file: RunFile, head: string): Survey["content"] {
  if (MARKUP.test(head) || DATA_FILE.test(file.path)) return "other";
  return /\.json$/i.test(file.path) && JSON_DOCUMENT.test(head) ? "other" : "log";
}

/** The first lines may be a title, a prompt or the journal's own heading. */
function isJournal(head: string): boolean {
  const lines = head.split("\n", JOURNAL_SAMPLE_LINES).filter((line) => line !== "");
  const fromHosts = lines.map(parseLine).filter(({ host, writer }) => host !== null && writer !== null);
  return fromHosts.length * 2 >= lines.length;
}
