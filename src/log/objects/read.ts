import type { RawEntry } from "../../model/entry";
import { stripAnsi } from "../ansi";
import { parseDescriptions } from "./describe";
import { readEvent } from "./event";
import type { ObjectFacts } from "./facts";
import { formOf } from "./form";
import { parseJson } from "./json";
import { readNode } from "./node";
import { readPod } from "./pod";
import { parseTables } from "./table";
import { type Value, field, textAt } from "./value";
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
 * Reads events, pods and nodes, and passes over other kinds. Entries come in line order. They overlap only where the
 * file gives them no lines of their own, as in JSON that is all on one line.
 */
export function readObjects(text: string): ObjectFacts {
  const facts: ObjectFacts = { entries: [], ties: [], nodes: [], problems: [] };
  const form = formOf(text);
  if (form === null) return facts;
  const { documents, problems } = PARSERS[form](stripAnsi(text.replace(/^\uFEFF/, "")));
  for (const document of documents) readValue(document, null, facts);
  return { ...facts, entries: separate(facts.entries), problems };
}

function readValue(value: Value, listKind: string | null, facts: ObjectFacts): void {
  for (const item of value.items ?? []) readValue(item, listKind, facts);
  const kind = textAt(value, "kind") ?? listKind ?? kindByShape(value);
  READERS.get(kind ?? "")?.(value, facts);
  for (const holder of HOLDERS) {
    const held = field(value, holder);
    if (held) readValue(held, /^(.+)List$/.exec(kind ?? "")?.[1] ?? null, facts);
  }
}

/** Objects that a Go client has decoded and written out again have no `kind`. */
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
