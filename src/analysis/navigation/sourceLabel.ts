import type { RunFile } from "../../model/run";

/** A short name for whoever wrote an entry, such as `node-b/kubelet`, or else the name of its file. */
export function sourceLabel(file: RunFile, entry: { component: string | null }): string {
  const name = file.path.slice(file.path.lastIndexOf("/") + 1);
  if (file.node === null) return name;
  return `${file.node}/${file.component ?? entry.component ?? name}`;
}
