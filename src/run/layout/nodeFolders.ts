import { getOrAdd } from "../../model/collections";
import { baseName, parentOf } from "../../model/places";
import { isHostLog, isMachineLog, isNodeName, mayBeNodeName } from "./names";

/** Folders that hold one folder for each machine, whatever is in those. */
const MACHINE_FOLDER = /^(.*?(?:^|\/)(?:machines|machine-pools\/[^/]+|nodes|systemd-logs\/results)\/([^/]+))\//;
/** The parts of a machine's own file system, which a dump may copy with their paths. */
const LOG_FOLDER = /\/(var\/log|logs?|pods|containers)(\/.*)?$/;

/**
 * The folders that each hold one machine's files, by their path. A name alone never makes a node: the folder must
 * hold a machine's logs, or lie where a harness puts its machines. Container logs prove nothing about their own
 * folders, which are named for pods.
 */
export function findNodeFolders(files: { path: string; isContainerLog: boolean }[]): Set<string> {
  const nodes = new Set<string>();
  const namesByFolder = new Map<string, string[]>();
  for (const { path, isContainerLog } of files) {
    const [, machineFolder, machine = ""] = MACHINE_FOLDER.exec(path) ?? [];
    if (machineFolder && mayBeNodeName(machine) && !/\.ya?ml$/.test(path)) nodes.add(machineFolder);
    const folder = parentOf(path);
    const owner = folder.replace(LOG_FOLDER, "");
    if (isContainerLog) {
      if (owner !== folder && !owner.includes("clusters/") && isNodeName(baseName(owner)) && /_/.test(path))
        nodes.add(owner);
      continue;
    }
    const key = /\/(var\/log|logs?)$/.test(folder) && isNodeName(baseName(owner)) ? owner : folder;
    getOrAdd(namesByFolder, key, () => []).push(baseName(path));
  }

  const candidates = [...namesByFolder].filter(([folder, names]) => mayBeNodeFolder(folder, names));
  for (const [folder, names] of candidates) {
    if (isNodeName(baseName(folder)) || holdsHostLogs(folder, names)) nodes.add(folder);
  }
  // A control plane that runs no kubelet is known by the company it keeps.
  const parents = new Set([...nodes].map(parentOf));
  for (const [folder] of candidates) if (parents.has(parentOf(folder))) nodes.add(folder);
  return nodes;
}

function mayBeNodeFolder(folder: string, names: string[]): boolean {
  const isRunOrStep = names.includes("build-log.txt") || names.includes("finished.json");
  return !isRunOrStep && mayBeNodeName(baseName(folder)) && names.some(isMachineLog);
}

function holdsHostLogs(folder: string, names: string[]): boolean {
  if (!names.some(isHostLog)) return false;
  return /^_?artifacts$/.test(baseName(parentOf(folder))) || names.filter(isHostLog).length > 1;
}
