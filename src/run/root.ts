import { readdir } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { isMachineLog, isNodeName, looseComponent, stemOf } from "./layout/names";

/** The files that Prow writes at the top of a run. A step of a run may have some of them too. */
export const PROW_FILES = [
  "prowjob.json",
  "started.json",
  "finished.json",
  "podinfo.json",
  "clone-records.json",
  "build-log.txt",
];

/** The names that together mark the top of an export from kind, must-gather, Sonobuoy or a support script. */
const EXPORT_MARKS = [
  ["kind-version.txt"],
  ["docker-info.txt"],
  ["cluster-scoped-resources"],
  ["host_service_logs"],
  ["namespaces", "timestamp"],
  ["plugins", "resources"],
  ["plugins", "meta"],
  ["systeminfo", "systemlogs"],
];
const ARTIFACTS = /^_?artifacts$/;
const CATCH_ALL_NAME = /^(downloads?|desktop|documents|te?mp)$/i;
const MOST_SIBLINGS_CHECKED = 50;

interface Folder {
  path: string;
  names: string[];
}

/**
 * The folder of the run that a file belongs to, or the file itself when no run surrounds it. A folder where unrelated
 * things pile up, such as Downloads, is never a run, even when a build log was saved into it.
 */
export async function findRunRoot(filePath: string): Promise<string> {
  const start = path.resolve(filePath);
  const folders = await foldersAround(start);
  const marked = prowRun(folders) ?? folders.findLast((folder) => ARTIFACTS.test(path.basename(folder.path)));
  return (marked ?? folders.find(isExport) ?? (await folderOfLogs(folders)))?.path ?? start;
}

/** Whether a folder is the top of an export from kind, must-gather, Sonobuoy or a support script. */
export async function isExportFolder(folder: string): Promise<boolean> {
  return isExport({ path: folder, names: await namesIn(folder) });
}

/** Innermost first, up to the first folder that is too general to be a run. */
async function foldersAround(start: string): Promise<Folder[]> {
  const folders: Folder[] = [];
  for (let folder = start; !isCatchAll(folder) || isInArtifacts(folder); folder = path.dirname(folder)) {
    const names = await namesIn(folder);
    if (names.includes(".git") && !names.includes("started.json") && !names.includes("prowjob.json")) break;
    if (names.length > 0) folders.push({ path: folder, names });
  }
  return folders;
}

function isCatchAll(folder: string): boolean {
  if (folder === path.dirname(folder) || CATCH_ALL_NAME.test(path.basename(folder))) return true;
  return folder === os.homedir() || folder === os.tmpdir();
}

/** A job may itself write a folder named `tmp`. */
function isInArtifacts(folder: string): boolean {
  return path
    .dirname(folder)
    .split(path.sep)
    .some((name) => ARTIFACTS.test(name));
}

function prowRun(folders: Folder[]): Folder | undefined {
  let run: Folder | undefined;
  for (const folder of folders) {
    if (!folder.names.some(isProwFile)) continue;
    // What looks like a run inside another's artifacts is one of its steps.
    if (!run || run.path.startsWith(path.join(folder.path, "artifacts") + path.sep)) run = folder;
  }
  return run;
}

export function isProwFile(name: string): boolean {
  return PROW_FILES.includes(name.replace(/\.gz$/, "")) || name.endsWith("-build-log.txt");
}

function isExport(folder: Folder): boolean {
  return EXPORT_MARKS.some((marks) => marks.every((mark) => folder.names.includes(mark)));
}

/** With nothing to mark a run, it is a folder of node folders, or else one that holds several components' logs. */
async function folderOfLogs(folders: Folder[]): Promise<Folder | undefined> {
  const position = folders.findIndex((folder) => folder.names.some(isMachineLog));
  const machine = folders[position];
  if (machine && isNodeName(path.basename(machine.path))) {
    const parent = folders[position + 1];
    return parent && (await holdsOtherNode(parent, machine)) ? parent : machine;
  }
  const [nearest] = folders;
  const components = new Set(nearest?.names.map((name) => looseComponent(stemOf(name))));
  components.delete(null);
  return components.size > 1 ? nearest : undefined;
}

async function holdsOtherNode(parent: Folder, node: Folder): Promise<boolean> {
  const siblings = parent.names.filter((name) => isNodeName(name) && name !== path.basename(node.path));
  for (const sibling of siblings.slice(0, MOST_SIBLINGS_CHECKED)) {
    if ((await namesIn(path.join(parent.path, sibling))).some(isMachineLog)) return true;
  }
  return false;
}

/** A file, or a folder that cannot be read, has no names. */
function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}
