import type { RunState } from "../../src/model/remote";
import type { Bucket } from "./bucket";

export const TEST_BUCKET = "example-ci-logs";
export const FIRST_START = Date.UTC(2026, 0, 5);

export interface TestRun {
  job: string;
  id: string;
  state?: Exclude<RunState, "unknown">;
  bucket?: string;
  /** Makes it a presubmit of `example/project`, with a pointer in its job's folder. */
  pull?: number;
  /** The commit of `example/project` that it tested. */
  commit?: string;
  /** By default, the time in its id. */
  started?: number;
  /** Its other files, by path. */
  files?: Record<string, string | Buffer>;
}

const STATUS = {
  passed: { state: "success", description: "Job succeeded." },
  failed: { state: "failure", description: "Job failed." },
  running: { state: "pending", description: "Job triggered." },
  aborted: { state: "aborted", description: "Aborted by trigger plugin." },
  "never-started": { state: "error", description: "Pod pending timeout." },
  error: { state: "error", description: "Pod got deleted unexpectedly" },
};
const SNOWFLAKE_EPOCH = 1288834974657;
const DURATION_MS = 25 * 60_000;

/** The build id that Prow would make at this time. */
export function idAt(time: number): string {
  return String((BigInt(time - SNOWFLAKE_EPOCH) << 22n) + 4097n);
}

/** Uploads the files that Prow leaves for a run in this state, and returns the run's `gs://` link. */
export function putRun(server: Pick<Bucket, "put">, run: TestRun): string {
  const { job, id, state = "failed", bucket = TEST_BUCKET, pull, commit } = run;
  const started = run.started ?? (id.length === 19 ? Number(BigInt(id) >> 22n) + SNOWFLAKE_EPOCH : FIRST_START);
  const root = `${bucket}/${pull === undefined ? "logs" : `pr-logs/pull/example_project/${pull}`}/${job}/${id}`;
  const jobRoot = `${bucket}/${pull === undefined ? "logs" : "pr-logs/directory"}/${job}`;
  const put = (file: string, json: object): void => server.put(`${root}/${file}`, JSON.stringify(json));
  const refs = { org: "example", repo: "project", base_ref: "main" };
  const completionTime = state === "running" ? undefined : new Date(started + DURATION_MS).toISOString();

  put("prowjob.json", {
    spec:
      pull === undefined
        ? { job, type: "periodic", extra_refs: [refs] }
        : { job, type: "presubmit", refs: { ...refs, base_sha: commit, pulls: [{ number: pull }] } },
    status: { ...STATUS[state], build_id: id, startTime: new Date(started).toISOString(), completionTime },
  });
  if (state !== "never-started") {
    const timestamp = Math.floor(started / 1000);
    put("started.json", { timestamp, repos: { "example/project": "main" }, "repo-commit": commit });
    server.put(`${jobRoot}/latest-build.txt`, id);
    if (pull !== undefined) server.put(`${jobRoot}/${id}.txt`, `gs://${root}`);
  }
  if (state !== "running") {
    // The pod writes its result in upper case. When it cannot, crier writes the state as it is.
    const byPod = STATUS[state].state !== "error";
    const result = byPod ? STATUS[state].state.toUpperCase() : "error";
    put("finished.json", { timestamp: Math.floor((started + DURATION_MS) / 1000), passed: state === "passed", result });
    if (byPod) server.put(`${root}/build-log.txt`, `Running ${job}\n`);
  }
  for (const [file, content] of Object.entries(run.files ?? {})) server.put(`${root}/${file}`, content);
  return `gs://${root}`;
}
