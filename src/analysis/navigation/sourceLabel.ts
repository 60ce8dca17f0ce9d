import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import { baseName } from "../../model/places";

/** A short name for whoever wrote an entry, such as `node-b/kubelet`, or else the name of its file. */
export function sourceLabel(index: RunIndex, path: string, writer: Pick<Entry, "component">): string {
  const file = index.file(path);
  if (!file) return path;
  return file.node === null ? baseName(path) : `${file.node}/${file.component ?? writer.component ?? baseName(path)}`;
}
