import { parentOf } from "../model/places";
import type { JobRef, PullRef, RunRef, Target } from "../model/remote";

/** A presubmit's entry in its job's folder: a small object that holds the run's address. */
export interface Pointer {
  kind: "pointer";
  job: JobRef;
  id: string;
  file: string | null;
  line: number | null;
}

interface Bucket {
  bucket: string;
  deck: string | null;
}

// Artifacts have `logs/` and numbered folders of their own, so each layout is matched as far to the left as it goes.
const LAYOUT_START = /(?:^|\/)(?=(?:pr-)?logs\/)/;
const IN_JOB = String.raw`(?:/latest-build\.txt|/(?<id>\d+)(?:/(?<file>.+))?)?`;
const PERIODIC = new RegExp(`^(?<root>logs/(?<job>[^/]+))${IN_JOB}$`);
const POINTER =
  /^(?<root>pr-logs\/directory\/(?<job>[^/]+))(?:\/latest-build\.txt|\/(?<id>\d+)(?:\.txt|\/(?<file>.+))?)?$/;
const PULL = new RegExp(String.raw`^(?<root>pr-logs/pull/(?:[^/]+/)??(?<pull>\d+|batch))(?:/(?<job>[^/]+)${IN_JOB})?$`);
// Scale jobs keep their node logs under `<job>/<id>` in a bucket of their own.
const BARE = /^(?<root>(?:[^/]+\/)*?(?<job>[^/]+))\/(?<id>\d{19})(?:\/(?<file>.+))?$/;

/** Says what a path in a bucket is, or returns null if it is in no run, job or pull request. */
export function locate(place: Bucket, objectPath: string): Target | Pointer | null {
  const segments = objectPath.split("/").filter((segment) => segment !== "");
  if (segments.some((segment) => segment === "." || segment === "..")) return null;
  const path = segments.join("/");
  const start = LAYOUT_START.exec(path);
  const prefix = start ? path.slice(0, start.index + start[0].length) : "";
  const rest = path.slice(prefix.length);
  return locateIn(place, prefix, rest) ?? locateBare(place, path);
}

function locateIn(place: Bucket, prefix: string, rest: string): Target | Pointer | null {
  const parts = (PERIODIC.exec(rest) ?? POINTER.exec(rest) ?? PULL.exec(rest))?.groups;
  if (!parts?.root) return null;
  const { job, id, pull, file = null } = parts;
  const path = prefix + parts.root;
  if (pull !== undefined) {
    const number = pull === "batch" ? null : Number(pull);
    if (job && id) {
      return { kind: "run", run: { ...place, path: `${path}/${job}/${id}`, job, id, pull: number }, file, line: null };
    }
    if (number !== null) return { kind: "pull", ...place, path, pull: number, job: job ?? null };
    return job ? { kind: "job", ...place, path: `${path}/${job}`, job } : null;
  }
  if (!job) return null;
  const jobRef: JobRef = { kind: "job", ...place, path, job };
  if (!id) return jobRef;
  if (holdsPointers(jobRef)) return { kind: "pointer", job: jobRef, id, file, line: null };
  return { kind: "run", run: runOfJob(jobRef, id), file, line: null };
}

function locateBare(place: Bucket, path: string): Target | null {
  const { root, job, id, file = null } = BARE.exec(path)?.groups ?? {};
  if (!root || !job || !id) return null;
  return { kind: "run", run: { ...place, path: `${root}/${id}`, job, id, pull: null }, file, line: null };
}

export function holdsPointers(job: JobRef): boolean {
  return /(?:^|\/)pr-logs\/directory\/[^/]+$/.test(job.path);
}

/** The run of a job that keeps its runs in its own folder. */
export function runOfJob({ bucket, deck, path, job }: JobRef, id: string): RunRef {
  return { bucket, deck, path: `${path}/${id}`, job, id, pull: null };
}

/** Null for a run of a branch or of a batch. */
export function pullOf({ bucket, deck, path, pull }: RunRef): PullRef | null {
  return pull === null ? null : { kind: "pull", bucket, deck, path: parentOf(parentOf(path)), pull, job: null };
}

export function jobOf({ bucket, deck, path, job }: RunRef): JobRef {
  const pullFolder = /(?<=^|\/)pr-logs\/pull\/.*/;
  const root = pullFolder.test(path) ? path.replace(pullFolder, () => `pr-logs/directory/${job}`) : parentOf(path);
  return { kind: "job", bucket, deck, path: root, job };
}
