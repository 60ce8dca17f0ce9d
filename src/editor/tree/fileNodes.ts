import path from "node:path";
import { formatBytes, formatCount } from "../../model/format";
import type { LeftOutFile } from "../../model/library";
import type { FileOverview } from "../../model/navigation";
import type { Skipped } from "../../model/run";
import { shortName } from "../runs/runPaths";
import { group, icon, type TreeNode } from "./node";
import { groupBy } from "../../model/collections";

/** A run's files: those of each node, and then the run's own. */
export function fileNodes(root: string, files: FileOverview[]): TreeNode[] {
  const children = (): TreeNode[] => {
    const byNode = groupBy(files, ({ node }) => node);
    const nodes = [...byNode].flatMap(([node, own]) => (node === null ? [] : [machineNode(root, node, own)]));
    return [...nodes.sort(byLabel), ...filesOf(root, byNode.get(null) ?? [])];
  };
  const description = countAndSize(files);
  return files.length === 0
    ? []
    : [{ key: "Files", label: "Files", description, icon: icon("files"), isExpanded: true, children }];
}

/** What the fetch's budget left in the bucket, by folder. A click on a file downloads it. */
export function leftOutNodes(root: string, files: LeftOutFile[]): TreeNode[] {
  const fileNode = ({ path: file, size }: LeftOutFile): TreeNode => ({
    key: file,
    label: path.posix.basename(file),
    description: formatBytes(size),
    tooltip: () => [file, `Click to download its ${formatBytes(size)}.`],
    icon: icon("cloud-download"),
    onClick: { command: "prowlens.downloadFile", arguments: [{ root, file }] },
  });
  const folders = [...groupBy(files, (file) => path.posix.dirname(file.path))].map(([folder, own]) => ({
    key: folder,
    label: folder.replace(/^artifacts\//, ""),
    description: formatBytes(sum(own, "size")),
    icon: icon("file-directory"),
    tags: ["leftOut"],
    subject: { root, file: folder },
    children: () => own.map(fileNode),
  }));
  return group("Not downloaded", folders.sort(byLabel), {
    description: countAndSize(files),
    icon: icon("cloud"),
    tags: ["leftOut"],
    subject: { root },
  });
}

export function skippedNodes(skipped: Skipped[]): TreeNode[] {
  const toNode = ({ file, reason }: Skipped): TreeNode => ({
    key: file,
    label: shortName(file),
    description: reason,
    tooltip: () => [file, reason],
    icon: icon("circle-slash"),
  });
  return group("Skipped", skipped.map(toNode), { icon: icon("debug-step-over") });
}

function machineNode(root: string, node: string, files: FileOverview[]): TreeNode {
  return {
    key: `node ${node}`,
    label: node,
    description: errorCount(sum(files, "errors")),
    icon: icon("vm"),
    children: () => filesOf(root, files),
  };
}

/** Logs come first. A file goes by its name, with as much of its folder as tells it from the others. */
function filesOf(root: string, files: FileOverview[]): TreeNode[] {
  const namesakes = groupBy(files, ({ file }) => path.posix.basename(file));
  const toNode = ({ file, size, lines, errors, content }: FileOverview): TreeNode => {
    const name = path.posix.basename(file);
    const isClear = namesakes.get(name)?.length === 1 && !/^\d/.test(name);
    return {
      key: file,
      label: isClear
        ? name
        : file
            .replace(/^artifacts\//, "")
            .split("/")
            .slice(-3)
            .join("/"),
      description: [errorCount(errors), formatBytes(size)].filter(Boolean).join(" · "),
      tooltip: () => [file, `${formatCount(lines, "line")}, ${formatCount(errors, "error")}, ${formatBytes(size)}`],
      icon: icon({ log: "output", objects: "json", report: "beaker", other: "file" }[content]),
      tags: ["file"],
      subject: { root, file },
      onClick: { command: "prowlens.open", arguments: [{ root, file }] },
    };
  };
  const logs = files.filter(({ content }) => content === "log");
  const others = files.filter(({ content }) => content !== "log");
  return [logs, others].flatMap((part) => part.map(toNode).sort(byLabel));
}

function countAndSize(files: { size: number }[]): string {
  return `${files.length} (${formatBytes(sum(files, "size"))})`;
}

function errorCount(errors: number): string | undefined {
  return errors > 0 ? formatCount(errors, "error") : undefined;
}

function byLabel(a: TreeNode, b: TreeNode): number {
  return a.label < b.label ? -1 : 1;
}

function sum<Field extends string>(items: Record<Field, number>[], field: Field): number {
  return items.reduce((total, item) => total + item[field], 0);
}
