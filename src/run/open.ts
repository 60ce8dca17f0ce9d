import { sum } from "es-toolkit";
import { stat } from "node:fs/promises";
import path from "node:path";
import { compareText } from "../model/collections";
import { ARCHIVE_NAME } from "../model/places";
import type { RunFile, RunInfo, Skipped } from "../model/run";
import { causeOf } from "./errors";
import { readRunInfo } from "./info";
import { describeFiles } from "./layout/describe";
import { isNodeName } from "./layout/names";
import { LIMITS } from "./limits";
import { listFolder, type Listing } from "./list";
import { PROW_FILES } from "./root";
import { findRunsIn } from "./runsIn";
import { isArchive, startUnpacking, unpackArchive, type Unpacking } from "./unpack/archive";
import { removeAbandonedDrafts } from "./unpack/storeFolders";

export interface RunFolder {
  /** The folder that the files' paths start from: a lone file's own folder, or for an archive one in the cache. */
  root: string;
  info: RunInfo;
  /** Sorted by path. An archive inside the run reads as a folder: `must-gather.tar/namespaces/…`. */
  files: RunFile[];
  skipped: Skipped[];
  unpacking: Unpacking;
}

interface Source extends Listing {
  root: string;
  /** The names that lead to the root, as the user knows them. They may tell the job, the id or the node. */
  trail: string[];
}

/** OpenShift packs Prometheus's whole database beside its logs. It is large, and holds no text. */
const METRICS_ARCHIVE = /(^|\/)prometheus[^/]*$/;
const MOST_RUNS_NAMED = 20;

/** Lists a folder, a single file or an archive as a run. It throws only when there is nothing at all to read. */
export async function openRunFolder(runPath: string, cacheDir: string, signal?: AbortSignal): Promise<RunFolder> {
  await removeAbandonedDrafts(cacheDir);
  const unpacking = startUnpacking(cacheDir);
  const source = await openSource(path.resolve(runPath), unpacking, signal).catch((error: unknown) => {
    signal?.throwIfAborted();
    throw new Error(`Cannot open ${runPath}: ${causeOf(error)}.`, { cause: error });
  });
  source.files.sort((a, b) => compareText(a.path, b.path));
  const files = describeFiles(source.files, source.trail);
  const { info, skipped } = await readRunInfo(source.root, files, source.trail, unpacking);
  return { root: source.root, info, files, skipped: [...source.skipped, ...skipped], unpacking };
}

async function openSource(location: string, unpacking: Unpacking, signal?: AbortSignal): Promise<Source> {
  const stats = await stat(location);
  if (stats.isDirectory()) {
    await requireOneRun(location, "Open one of them");
    const listing = await listWithArchives(location, 0, unpacking, signal);
    return { ...requireFiles(listing), root: location, trail: location.split(path.sep) };
  }
  if (!stats.isFile()) throw new Error("it is a pipe or a device. Save its output to a file, and open that");

  const name = path.basename(location);
  unpacking.budget.allowFor(stats.size);
  if (await isArchive(location, unpacking.budget)) {
    const listing = requireFiles(await listArchive(location, 1, unpacking, signal));
    await requireOneRun(listing.root, "Unpack it, and open one of them");
    return enterTopFolders({ ...listing, trail: [name.replace(ARCHIVE_NAME, "")] }, name);
  }
  const root = path.dirname(location);
  const file = { path: name, size: stats.size, modified: stats.mtimeMs };
  return { root, trail: root.split(path.sep), files: [file], skipped: [] };
}

/** Read as one, several runs would explain each other's failures. */
async function requireOneRun(folder: string, advice: string): Promise<void> {
  const runs = (await findRunsIn(folder)).map((run) => path.relative(folder, run));
  if (runs.length < 2) return;
  const more = runs.length > MOST_RUNS_NAMED ? ` and ${runs.length - MOST_RUNS_NAMED} more` : "";
  throw new Error(`it holds ${runs.length} runs. ${advice}: ${runs.slice(0, MOST_RUNS_NAMED).join(", ")}${more}`);
}

function requireFiles<T extends Listing>(listing: T): T {
  if (listing.files.length > 0) return listing;
  const [first] = listing.skipped;
  if (!first) throw new Error("it holds no logs. Choose the folder that has build-log.txt or artifacts/");
  throw new Error(`it holds no logs that can be read (${first.file && `${first.file}: `}${first.reason})`);
}

async function listArchive(
  archive: string,
  nesting: number,
  unpacking: Unpacking,
  signal?: AbortSignal,
): Promise<Listing & { root: string }> {
  if (nesting > LIMITS.nesting) throw new Error(`archives are nested more than ${LIMITS.nesting} deep`);
  const unpacked = await unpackArchive(archive, unpacking, signal);
  const { files, skipped } = await listWithArchives(unpacked.path, nesting, unpacking, signal);
  return { root: unpacked.path, files, skipped: [...unpacked.skipped, ...skipped] };
}

async function listWithArchives(
  folder: string,
  nesting: number,
  unpacking: Unpacking,
  signal?: AbortSignal,
): Promise<Listing> {
  const { files: stored, skipped } = await listFolder(folder, unpacking.cacheDir, signal);
  if (nesting === 0) unpacking.budget.allowFor(sum(stored.map(({ size }) => size)));
  const files: Listing["files"] = [];
  for (const file of stored) {
    if (!ARCHIVE_NAME.test(file.path) || METRICS_ARCHIVE.test(file.path)) {
      files.push(file);
      continue;
    }
    try {
      const location = path.join(folder, file.path);
      if (!(await isArchive(location, unpacking.budget))) {
        files.push(file);
        continue;
      }
      if (file.size > LIMITS.innerArchiveBytes)
        throw new Error("it is too large to open with the run. Open it on its own");
      const inner = await listArchive(location, nesting + 1, unpacking, signal);
      for (const entry of inner.files) files.push({ ...entry, path: `${file.path}/${entry.path}` });
      for (const entry of inner.skipped)
        skipped.push({ ...entry, file: entry.file ? `${file.path}/${entry.file}` : file.path });
    } catch (error) {
      signal?.throwIfAborted();
      skipped.push({ file: file.path, reason: `Cannot be unpacked: ${causeOf(error)}.` });
    }
  }
  return { files, skipped };
}

/** Makes a run packed with its folder, or with its whole bucket path, read the same as one packed without. */
function enterTopFolders(source: Source, archiveName: string): Source {
  const top = topFolders(source.files.map((file) => file.path));
  const prefix = top.map((name) => `${name}/`).join("");
  const relative = (file: string): string => (file.startsWith(prefix) ? file.slice(prefix.length) : file);
  return {
    root: path.join(source.root, ...top),
    trail: [...source.trail, ...top],
    files: source.files.map((file) => ({ ...file, path: relative(file.path) })),
    skipped: source.skipped.map((entry) => ({ ...entry, file: relative(entry.file) || archiveName })),
  };
}

function topFolders(paths: string[]): string[] {
  const top: string[] = [];
  for (const name of paths[0]?.split("/").slice(0, -1) ?? []) {
    const prefix = `${[...top, name].join("/")}/`;
    if (name === "artifacts" || ARCHIVE_NAME.test(name) || !paths.every((file) => file.startsWith(prefix))) break;
    top.push(name);
  }
  if (PROW_FILES.some((name) => paths.includes([...top, name].join("/")))) return top;
  // With no metadata to mark the run's folder, deeper folders may be part of its layout, so only the first is dropped.
  return top.slice(0, 1).filter((name) => !isNodeName(name) && !name.includes("-sha256-"));
}
