import type { RawEntry } from "../../model/entry";
import { parseDescriptions } from "./describe";
import { readEvent } from "./event";
import type { ObjectFacts } from "./facts";
import { type Form, formOf, plainText } from "./form";
import { readHolds } from "./holds";
import { parseJson } from "./json";
import { readNode } from "./node";
import { readPod } from "./pod";
import { parseTables } from "./table";
import { field, textAt, type Value } from "./value";
import { parseYaml } from "./yaml";

const PARSERS = { json: parseJson, yaml: parseYaml, table: parseTables, describe: parseDescriptions };
const READERS = new Map([
  ["Event", readEvent],
  ["Pod", readPod],
  ["Node", readNode],
]);
/** The fields under which a list, a watch event or Prow's podinfo.json holds its objects. */
const HOLDERS = ["items", "object", "pod", "events", "node"];

/** Whether a file that starts like this holds Kubernetes objects, and not a log. */
export function looksLikeObjects(head: string): boolean {
  return formOf(head) !== null;
}

/**
 * Reads events, pods and nodes, and of other kinds what holds them up. Entries come in line order. They overlap only where the
 * file gives them no lines of their own, as in JSON that is all on one line.
 */
export function readObjects(text: string, form = formOf(text)): ObjectFacts {
  const facts: ObjectFacts = { entries: [], ties: [], nodes: [], problems: [] };
  const problems = eachObject(text, form, (value, kind) => readObject(value, kind, facts));
  return { ...facts, entries: separate(facts.entries), problems };
}

/** The entries of one object that stands outside any dump. */
export function entriesOfObject(value: Value, kind: string): RawEntry[] {
  const facts: ObjectFacts = { entries: [], ties: [], nodes: [], problems: [] };
  readObject(value, kind, facts);
  return facts.entries;
}

function readObject(value: Value, kind: string | null, facts: ObjectFacts): void {
  READERS.get(kind ?? "")?.(value, facts);
  if (kind) readHolds(kind, value, facts);
}

/** Visits every object of a dump, and the lists that hold them. Returns what could not be read. */
export function eachObject(
  text: string,
  form: Form | null,
  visit: (value: Value, kind: string | null) => void,
): string[] {
  if (form === null) return [];
  const read = (value: Value | undefined): void => {
    if (!value) return;
    visit(value, kindOf(value));
    for (const held of value.items ?? HOLDERS.map((holder) => field(value, holder))) read(held);
  };
  const { documents, problems } = PARSERS[form](plainText(text), read);
  documents.forEach(read);
  return problems;
}

export function kindOf(value: Value): string | null {
  return textAt(value, "kind") ?? kindByShape(value);
}

/** The items of the API's own lists have no `kind`. */
function kindByShape(value: Value): string | null {
  if (field(value, "involvedObject") ?? field(value, "regarding")) return "Event";
  if (field(value, "spec", "containers")) return "Pod";
  return field(value, "status", "nodeInfo") ? "Node" : null;
}

/** Trims each entry's lines so that they stop short of its neighbours' and still hold its telling line. */
function separate(entries: RawEntry[]): RawEntry[] {
  entries.sort((a, b) => a.tellingLine - b.tellingLine);
  let previous: RawEntry | undefined;
  for (const entry of entries) {
    if (previous) {
      previous.endLine = Math.max(previous.tellingLine, Math.min(previous.endLine, entry.line - 1));
      entry.line = Math.min(entry.tellingLine, Math.max(entry.line, previous.endLine + 1));
    }
    previous = entry;
  }
  return entries;
}
