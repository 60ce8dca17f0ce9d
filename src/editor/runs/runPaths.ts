import path from "node:path";
import * as vscode from "vscode";
import type { Place } from "../../model/answers";
import { formatClock } from "../../model/format";

/** A file of a run. `file` is relative to the run's folder, with `/`. */
export interface FileInRun {
  root: string;
  file: string;
}

/** A line of a run, counted from 1. Commands take this as plain data. */
export interface LineInRun extends FileInRun {
  line: number;
}

/** Spells a path as VS Code does, which on Windows is with a small drive letter, so that one run has one root. */
export function asRoot(runPath: string): string {
  return vscode.Uri.file(path.resolve(runPath)).fsPath;
}

export function isWithin(root: string, filePath: string): boolean {
  const relative = path.relative(root, filePath);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

/** A run that is a single file has that file as its root. */
export function fileInRun(root: string, filePath: string): FileInRun {
  return { root, file: path.relative(root, filePath).split(path.sep).join("/") || path.basename(root) };
}

/** Where the user's own copy of a file is. A member of an archive has none, so nothing exists at its path. */
export function pathOnDisk({ root, file }: FileInRun): string {
  return file === path.basename(root) ? root : path.join(root, file);
}

/** A file by its name and folder, such as `node-b/kubelet.log`. */
export function shortName(file: string): string {
  return file
    .replace(/^artifacts\//, "")
    .split("/")
    .slice(-2)
    .join("/");
}

/** Such as `node-b/kubelet.log:120 · 20:49:58.100`. */
export function whereAndWhen({ file, line, time }: Place): string {
  return `${shortName(file)}:${line}${time ? ` · ${formatClock(time)}` : ""}`;
}
