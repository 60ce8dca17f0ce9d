/** What Prow's metadata says of a run. A plain folder leaves all of it unknown. */
export interface RunInfo {
  job: string | null;
  id: string | null;
  /** Upper case: `SUCCESS`, `FAILURE`, `ABORTED`, `ERROR` or `PENDING`. */
  result: string | null;
  /** Prow's `status.description`. */
  description: string | null;
  type: "presubmit" | "postsubmit" | "periodic" | "batch" | null;
  started: number | null;
  finished: number | null;
  /** The repositories under test, the main one first. */
  repos: RepoRef[];
  /** The version or commit that `started.json` or `finished.json` reports. */
  revision: string | null;
  /** The run's page on Deck. */
  url: string | null;
  testgrid: { dashboard: string; tab: string } | null;
}

export interface RepoRef {
  org: string;
  repo: string;
  branch: string | null;
  commit: string | null;
  pulls: { number: number; commit: string | null }[];
  /** The Go import path that it is cloned under, when that differs from its GitHub path. */
  pathAlias: string | null;
}

/** A file of a run, as its path tells it. */
export interface RunFile {
  /** Relative to the run's folder, with `/`. */
  path: string;
  /** Bytes as stored. */
  size: number;
  modified: number;
  node: string | null;
  /** Lower case, such as `kubelet`, `containerd`, `kernel`, `kube-apiserver` or `build-log`. */
  component: string | null;
  /** The pod whose container wrote it. */
  pod: {
    namespace: string | null;
    name: string;
    uid: string | null;
    container: string | null;
    containerId: string | null;
  } | null;
  /** The rotated parts of one log share this name. Any other file has its own path here. */
  log: string;
}

export interface Skipped {
  file: string;
  reason: string;
}
