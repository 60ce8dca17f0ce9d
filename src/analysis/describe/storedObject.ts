import { readFile } from "node:fs/promises";
import type { RunIndex } from "../../indexing/runIndex";
import { objectInAssertion, objectInAudit, objectsNamed } from "../../log/objects/find";
import { field, textAt, type Value } from "../../log/objects/value";
import { distinct } from "../../model/collections";
import type { LineRef } from "../../model/entry";
import type { LoggedRequest } from "../clues/apiRequests";
import { linesWithObject } from "../clues/printedObject";
import type { Subject } from "./subject";

/** An object as the API server had it. */
export interface Stored {
  value: Value;
  /** Where a part of it is written. */
  at(part: Value | undefined): LineRef;
}

/** Parsing takes about a second for this much. */
export const LARGEST_DUMP = 64 << 20;

/** From a failed assertion, which has it at the moment that matters, or else from a dump, or else from the audit log. */
export async function storedObject(
  index: RunIndex,
  subject: Subject,
  requests: () => Promise<LoggedRequest[]>,
): Promise<Stored | null> {
  return inAssertion(index, subject) ?? (await inDump(index, subject)) ?? inAudit(subject, await requests());
}

function inAssertion(index: RunIndex, subject: Subject): Stored | null {
  for (const attempt of index.failures.flatMap(({ attempts }) => attempts)) {
    const lines = linesWithObject(index, attempt);
    const found = lines.some((line) => line.includes(subject.name)) ? objectInAssertion(lines, subject) : undefined;
    if (found && isMeant(found.value, subject)) return storedAt(found.value, attempt.at);
  }
  return null;
}

async function inDump(index: RunIndex, subject: Subject): Promise<Stored | null> {
  const dumps = index.files.filter(({ content, textSize }) => content === "objects" && textSize <= LARGEST_DUMP);
  let paths = dumps.map(({ path }) => path).filter((path) => !/\bevents\b[^/]*$/.test(path));
  // Only pods and nodes have entries, by which the index finds their files.
  if (subject.kind === "pod" || subject.kind === "node") {
    const { entries } = await index.readEntries({ ids: [subject.name], files: paths, limit: 2 });
    paths = distinct(entries.map(({ file }) => file));
  }
  // A node's name is in the dump of pods too, which is far larger.
  const isOfKind = (path: string): number => Number(subject.kind !== "" && path.includes(subject.kind));
  for (const file of paths.sort((a, b) => isOfKind(b) - isOfKind(a))) {
    const text = await textOfDump(index, file);
    const value = text.includes(subject.name) && objectsNamed(text, subject).find((one) => isMeant(one, subject));
    if (value) return storedAt(value, { file, line: 1 });
  }
  return null;
}

export function textOfDump(index: RunIndex, file: string): Promise<string> {
  const found = index.file(file);
  return found?.content === "objects" && found.textSize <= LARGEST_DUMP
    ? readFile(found.textPath, "utf8")
    : Promise.resolve("");
}

function inAudit(subject: Subject, requests: LoggedRequest[]): Stored | null {
  for (const { entry } of requests.toReversed()) {
    const value = /"re(?:quest|sponse)Object"/.test(entry.text) ? objectInAudit(entry.text, subject) : undefined;
    if (value && isMeant(value, subject) && field(value, "spec")) return storedAt(value, entry);
  }
  return null;
}

/** A later pod of the same name is another pod. */
function isMeant(value: Value, { pod }: Subject): boolean {
  const uid = textAt(value, "metadata", "uid");
  return uid === null || !pod || pod.uids.length === 0 || pod.uids.includes(uid);
}

function storedAt(value: Value, { file, line }: LineRef): Stored {
  return { value, at: (part = value) => ({ file, line: line + part.line - 1 }) };
}
