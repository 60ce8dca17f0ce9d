import { readFile } from "node:fs/promises";
import { parseJson } from "../log/objects/json";
import { looksLikeObjects } from "../log/objects/read";
import { field, itemsAt, textAt, type Value } from "../log/objects/value";
import type { RepoRef, RunFile, RunInfo, Skipped } from "../model/run";
import { openText } from "./text";
import type { Unpacking } from "./unpack/archive";

const METADATA = /^((?:[^/]+\/)*)(prowjob|started|finished|podinfo)\.json(?:\.gz)?$/i;
const MOST_METADATA_BYTES = 16 * 1024 ** 2;
/** A greater number is in milliseconds, or is no time at all. */
const LATEST_EPOCH_SECONDS = 1e11;
const JOB_TYPES = ["presubmit", "postsubmit", "periodic", "batch"] as const;
const RESULTS = new Set(["SUCCESS", "FAILURE", "ABORTED", "ERROR", "PENDING"]);
const UNFINISHED_STATES = new Set(["SCHEDULING", "TRIGGERED"]);
const SNOWFLAKE_ID = /^\d{18,20}$/;
/** Job names are words joined by dashes, which tells them from `Downloads` or `logs`. */
const JOB_NAME = /^[a-z0-9][\w.]*-[\w.-]+$/;

type Metadata = Partial<Record<string, Value>>;

/** Reads Prow's metadata files. Any of them, and any field, may be missing. */
export async function readRunInfo(
  root: string,
  files: RunFile[],
  trail: string[],
  unpacking: Unpacking,
): Promise<{ info: RunInfo; skipped: Skipped[] }> {
  const folder = metadataFolder(files);
  const metadata: Metadata = {};
  const skipped: Skipped[] = [];
  for (const file of files) {
    const [, prefix, name] = METADATA.exec(file.path) ?? [];
    if (prefix !== folder || name === undefined) continue;
    // The scan opens these files too, and reports the ones that are not text.
    const text = await openText(root, file, unpacking);
    if ("reason" in text || text.size > MOST_METADATA_BYTES) continue;
    const json = await readFile(text.path, "utf8");
    const { documents, problems } = parseJson(json);
    metadata[name.toLowerCase()] = documents[0];
    const reason = documents.length === 0 ? "Holds no JSON." : problems[0];
    // The scan reports the damage in a file that it reads as objects.
    if (reason && !looksLikeObjects(json)) skipped.push({ file: file.path, reason });
  }
  return { info: infoFrom(metadata, [...trail, ...folder.split("/").slice(0, -1)]), skipped };
}

/** The top, or the one folder that wraps the whole run. Metadata anywhere else is a step's. */
function metadataFolder(files: RunFile[]): string {
  const prefixes = files.flatMap((file) => METADATA.exec(file.path)?.[1] ?? []);
  const [shallowest = ""] = prefixes.sort((a, b) => a.length - b.length);
  const wrapsAll = !/(^|\/)artifacts\//.test(shallowest) && files.every((file) => file.path.startsWith(shallowest));
  return wrapsAll ? shallowest : "";
}

function infoFrom(metadata: Metadata, trail: string[]): RunInfo {
  const { prowjob, started, finished, podinfo } = metadata;
  const annotation = (name: string): string | null =>
    textAt(prowjob, "metadata", "annotations", name) ?? textAt(podinfo, "pod", "metadata", "annotations", name);
  const label = (name: string): string | null =>
    textAt(prowjob, "metadata", "labels", name) ?? textAt(podinfo, "pod", "metadata", "labels", name);
  const fromPath = jobAndIdOf(trail, Object.keys(metadata).length > 0);
  const job = textAt(prowjob, "spec", "job") ?? annotation("prow.k8s.io/job") ?? fromPath.job;
  const type = textAt(prowjob, "spec", "type") ?? label("prow.k8s.io/type");
  const dashboard = annotation("testgrid-dashboards")?.split(",")[0]?.trim();
  const tab = annotation("testgrid-tab-name") ?? job;
  return {
    job,
    id: textAt(prowjob, "status", "build_id") ?? label("prow.k8s.io/build-id") ?? fromPath.id,
    result: resultOf(metadata),
    description: textAt(prowjob, "status", "description"),
    type: JOB_TYPES.find((known) => known === type) ?? null,
    started: timestampOf(started) ?? dateOf(textAt(prowjob, "status", "startTime")),
    finished: timestampOf(finished) ?? dateOf(textAt(prowjob, "status", "completionTime")),
    repos: reposOf(metadata),
    revision: revisionOf(metadata),
    url: textAt(prowjob, "status", "url"),
    testgrid: dashboard && tab ? { dashboard, tab } : null,
  };
}

function jobAndIdOf(trail: string[], hasMetadata: boolean): Pick<RunInfo, "job" | "id"> {
  const [id = "", job = ""] = trail.toReversed();
  // Old runs have small ids, but so do many folders that are no run.
  if (!SNOWFLAKE_ID.test(id) && !(hasMetadata && /^\d+$/.test(id))) return { job: null, id: null };
  return { job: JOB_NAME.test(job) || trail.at(-3) === "logs" ? job : null, id };
}

function resultOf({ prowjob, started, finished }: Metadata): string | null {
  const result = textAt(finished, "result")?.trim().toUpperCase();
  if (result === "FAILED") return "FAILURE";
  if (result && RESULTS.has(result)) return result;
  const passed = textAt(finished, "passed");
  if (passed) return passed === "true" ? "SUCCESS" : "FAILURE";
  const state = textAt(prowjob, "status", "state")?.toUpperCase();
  if (state) return UNFINISHED_STATES.has(state) ? "PENDING" : state;
  return started && !finished ? "PENDING" : null;
}

function revisionOf({ started, finished }: Metadata): string | null {
  return (
    textAt(finished, "metadata", "job-version") ??
    textAt(finished, "job-version") ??
    textAt(started, "repo-commit") ??
    textAt(finished, "revision") ??
    textAt(started, "repo-version") ??
    textAt(started, "job-version")
  );
}

function timestampOf(document: Value | undefined): number | null {
  const seconds = Number(textAt(document, "timestamp"));
  return seconds > 0 && seconds < LATEST_EPOCH_SECONDS ? seconds * 1000 : null;
}

function dateOf(text: string | null): number | null {
  return Date.parse(text ?? "") || null;
}

function reposOf({ prowjob, started }: Metadata): RepoRef[] {
  const refs = [field(prowjob, "spec", "refs"), ...itemsAt(prowjob, "spec", "extra_refs")].flatMap(repoFromRefs);
  const repos = refs.length > 0 ? refs : [...(field(started, "repos")?.fields ?? [])].flatMap(repoFromStarted);
  // A periodic job asks for a branch, and only started.json tells which commit that was.
  const [main] = repos;
  if (main && (refs.length > 0 || repos.length === 1)) main.commit ??= textAt(started, "repo-commit");
  return repos;
}

function repoFromRefs(refs: Value | undefined): RepoRef[] {
  const org = textAt(refs, "org");
  const repo = textAt(refs, "repo");
  if (!org || !repo) return [];
  const pulls = itemsAt(refs, "pulls").map((pull) => ({
    number: Number(textAt(pull, "number")),
    commit: textAt(pull, "sha"),
  }));
  const pathAlias = textAt(refs, "path_alias");
  return [{ org, repo, branch: textAt(refs, "base_ref"), commit: textAt(refs, "base_sha"), pulls, pathAlias }];
}

/** Reads `"org/repo": "<branch>[:<sha>][,<pr>:<sha>…]"`. Old runs name a repository by its Go import path. */
function repoFromStarted([name, refs]: [string, Value]): RepoRef[] {
  const [host, repo] = name.replace(/^github\.com\//, "").split("/");
  if (!host || !repo) return [];
  const org = { "k8s.io": "kubernetes", "sigs.k8s.io": "kubernetes-sigs" }[host.includes(".") ? host : ""] ?? host;
  const [base = [], ...merged] = (refs.text ?? "").split(",").map((ref) => ref.split(":"));
  const pulls = merged.map(([number, commit]) => ({ number: Number(number), commit: commit ?? null }));
  return [
    {
      org,
      repo,
      branch: base[0] || null,
      commit: base[1] || null,
      pulls: pulls.filter((pull) => pull.number > 0),
      pathAlias: org === host ? null : name,
    },
  ];
}
