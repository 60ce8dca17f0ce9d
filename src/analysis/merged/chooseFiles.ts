import { holdsEntries, type IndexedFile, type RunIndex } from "../../indexing/runIndex";
import { formatCount } from "../../model/format";
import type { MergedQuery } from "../../model/merged";
import { findCauses } from "../causes/causes";
import { requireFile } from "../navigation/requireFile";
import { controlPlaneNodes } from "../runFiles";
import type { Focus } from "./focus";

/** With more nodes than this, a merged log of all of them would span a few milliseconds. */
const MAX_NODES = 50;
const UNTIMED_FILES_NAMED = 5;

/** The files to merge, and a note on each kind that is left out. */
export async function chooseFiles(
  index: RunIndex,
  query: MergedQuery,
  focus: Focus,
): Promise<{ files: IndexedFile[]; notes: string[] }> {
  const chosen =
    query.files?.map((path) => requireFile(index, path)) ??
    index.files.filter((file) => holdsEntries(file) && file.duplicateOf === null);
  const present = new Set(chosen.flatMap(({ node }) => node ?? []));
  const notes: string[] = [];
  let nodes = query.nodes?.length ? new Set(query.nodes) : present;
  if (nodes === present && !query.files && present.size > MAX_NODES) {
    nodes = await involvedNodes(index, focus);
    const leftOut = [...present].filter((node) => !nodes.has(node)).length;
    notes.push(`Left out ${formatCount(leftOut, "node")} that no likely cause involves. Filter by node to see one.`);
  }
  const files = chosen.filter(({ path, node }) => node === null || nodes.has(node) || path === focus.entry?.file);
  // Of two copies of a line the first counts, and a component's own file is a better place to open than a journal.
  const isShared = ({ component }: IndexedFile): number => Number(component === null || component === "journal");
  return { files: files.toSorted((a, b) => isShared(a) - isShared(b)), notes: [...notes, ...untimedNotes(files)] };
}

async function involvedNodes(index: RunIndex, { entry }: Focus): Promise<Set<string>> {
  const named = [entry?.node, ...(await findCauses(index)).map(({ node }) => node)].flatMap((node) => node ?? []);
  return new Set([...named, ...controlPlaneNodes(index)].slice(0, MAX_NODES));
}

function untimedNotes(files: IndexedFile[]): string[] {
  const untimed = files.filter((file) => file.window === null && file.lines > 0).map((file) => file.path);
  if (untimed.length === 0) return [];
  const unnamed = untimed.length - UNTIMED_FILES_NAMED;
  const others = unnamed > 0 ? ` and ${formatCount(unnamed, "other file")}` : "";
  return [`Left out, because no line has a time: ${untimed.slice(0, UNTIMED_FILES_NAMED).join(", ")}${others}.`];
}
