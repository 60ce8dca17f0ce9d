import { baseName, parentOf } from "../../model/places";
import type { RunFile } from "../../model/run";
import type { StoredFile } from "../list";
import { componentOfPod, podOfName, podOfPath, staticPod } from "./containers";
import { exactComponent, isMachineLog, isNodeName, looseComponent, splitAtComponent, stemOf, unrotated } from "./names";
import { findNodeFolders } from "./nodeFolders";

/** Enough of the folders above the root to see that a lone `0.log` lies in `<namespace>_<pod>_<uid>/<container>/`. */
const FOLDERS_ABOVE_ROOT = 7;
const NOT_A_LOG = /\.(xml|ya?ml|html?|json|png|svg|pprof|prof|pdf|cov|conf|toml|sh|md|csv|tar|tgz|zip)(\.gz)?$/i;
const KIND_NODE = /^[a-z0-9.-]+-(control-plane|worker)\d*$/;

/** Gives each file the node, component and pod that its path tells. `trail` names the folders down to the root. */
export function describeFiles(stored: StoredFile[], trail: string[]): RunFile[] {
  const above = trail.slice(-FOLDERS_ABOVE_ROOT).join("/");
  const files = stored.map((file): RunFile => {
    const log = unrotated(file.path);
    return { ...file, log, node: null, component: null, pod: podOfPath(`${above}/${log.replace(/\.gz$/, "")}`) };
  });
  const nodeFolders = findNodeFolders(files.map(({ path, pod }) => ({ path, isContainerLog: pod !== null })));
  const nodeNames = new Set([...nodeFolders].map(baseName));
  const rootNode = nodeNames.size === 0 ? nodeOfRoot(files, trail) : null;

  for (const file of files) {
    const folderNode = nodeAbove(file.path, nodeFolders) ?? rootNode;
    if (file.pod) {
      file.node = folderNode ?? staticPod(file.pod)?.node ?? null;
      file.component = componentOfPod(file.pod);
    } else if (NOT_A_LOG.test(file.path) && !isMachineLog(baseName(file.path))) {
      file.node = folderNode;
    } else {
      const stem = stemOf(baseName(file.path));
      const namedNode = nodeInName(stem, nodeNames);
      file.node = folderNode ?? namedNode;
      file.component = namedNode && stem.endsWith("-system") ? "journal" : componentOf(file, stem, folderNode !== null);
      if (namedNode === null) file.pod = podOfName(baseName(file.log));
      if (file.pod) file.component = componentOfPod(file.pod);
    }
  }
  assignBundleNode(files);
  return files;
}

/** A support bundle comes from one machine, which only the names of its static pods may tell. */
function assignBundleNode(files: RunFile[]): void {
  if (!files.some((file) => file.path.startsWith("systeminfo/"))) return;
  const [node, ...others] = new Set(files.flatMap((file) => file.node ?? []));
  if (node === undefined || others.length > 0) return;
  for (const file of files) if (file.component !== null && file.pod === null) file.node = node;
}

function nodeAbove(path: string, nodeFolders: Set<string>): string | null {
  for (let folder = parentOf(path); folder !== ""; folder = parentOf(folder)) {
    if (nodeFolders.has(folder)) return baseName(folder);
  }
  return null;
}

/** The user opened one node's folder, or a file in it. */
function nodeOfRoot(files: RunFile[], trail: string[]): string | null {
  const name = trail.at(-1) ?? "";
  const names = files.map((file) => file.path).filter((path) => !path.includes("/"));
  return isNodeName(name) && names.some(isMachineLog) && !names.includes("build-log.txt") ? name : null;
}

function nodeInName(stem: string, nodeNames: Set<string>): string | null {
  if (exactComponent(stem) !== null) return null;
  const around = splitAtComponent(stem);
  if (around?.component === "build-log") return null;
  const besideComponent = around ? [around.before, around.after] : (/^(.+)-system$/.exec(stem)?.slice(1) ?? []);
  return (
    besideComponent.find((name) => nodeNames.has(name) || isNodeName(name)) ??
    stem.split("_").find((name) => nodeNames.has(name) || KIND_NODE.test(name)) ??
    null
  );
}

function componentOf(file: RunFile, stem: string, isInNodeFolder: boolean): string | null {
  const exact = exactComponent(stem);
  // Linux's own audit log has the same name as the API server's.
  if (exact) return stem === "audit" && isInNodeFolder ? stem : exact;
  const unit = /^(.+)[_.]service$/.exec(stem)?.[1] ?? (baseName(parentOf(file.path)) === "journald" ? stem : null);
  if (unit) return unit;
  if (!isInNodeFolder) {
    const [program = null, node] = stem.split("_");
    return looseComponent(stem) ?? (node === file.node ? program : null);
  }
  // A harness names each of a node's logs for its writer, so `containerd-installation.log` is not containerd's.
  if (!/\.log(\.gz)?$/.test(file.log)) return null;
  const around = splitAtComponent(stem);
  return around && [around.before, around.after].some(isNodeName) ? around.component : stem;
}
