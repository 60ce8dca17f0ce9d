import { createHash } from "node:crypto";
import type { Bucket } from "./bucket";
import { FIRST_START, idAt, putRun, TEST_BUCKET, type TestRun } from "./bucketRuns";

/** What a scenario put into the bucket. Runs and jobs are `gs://` links. */
export interface Scenario {
  job: string;
  lastGood: string;
  firstBad: string;
  commits: { from: string; to: string };
}

export const STATIC_POD_TEST = "[sig-node] Static pods should serve on a host port";
export const OTHER_TEST = "[sig-storage] Volumes should mount a config map";

const HOUR = 3_600_000;
const STATES: Record<string, TestRun["state"]> = { ".": "passed", a: "aborted", n: "never-started", r: "running" };

/**
 * One merge makes `AllAlpha` turn on EventedPLEG, and from then on 18 of 30 runs fail, as does the presubmit.
 * In the strips, oldest first, `X` is that failure and `o` an unrelated flake.
 */
export function putEventedPlegScenario(bucket: Bucket): Scenario & { presubmit: string } {
  const periodic = "......o.......a...........o..nXX.X.XX.X.XaX..XX.XX.X..X.XX.XXr";
  const merge = periodic.indexOf("X");
  const put = (job: string, mark: string, hour: number, pull?: number): string =>
    putRun(bucket, { ...runAt(job, mark, hour), pull, files: alphaFiles(mark, hour, hour >= merge) });
  const links = [...periodic].map((mark, hour) => put("ci-e2e-alpha-features", mark, hour));
  [...".....X.XX.X"].forEach((mark, index) => put("pull-e2e-alpha-features", mark, merge - 4 + index, 100 + index));
  return {
    ...scenarioOf(periodic, links),
    presubmit: `gs://${TEST_BUCKET}/pr-logs/directory/pull-e2e-alpha-features`,
  };
}

/** From one commit on, every run of a ClusterLoader2 job misses its pod start-up objective. */
export function putSlowStartupScenario(bucket: Bucket): Scenario {
  const strip = "............XXXaXXX";
  const links = [...strip].map((mark, hour) => {
    const error = `measurement call PodStartupLatency - PodStartupLatency error: pod startup: too high latency 99th percentile: got 10.${hour}s expected: 5s`;
    const failure = mark === "X" ? `<failure type="Failure">:0\n[${error}]\n:0</failure>` : "";
    const junit = `<testsuite name="ClusterLoaderV2">\n<testcase name="load overall (testing/load/config.yaml)" classname="ClusterLoaderV2">${failure}</testcase>\n</testsuite>\n`;
    const log = mark === "X" ? `E0105 10:20:00.000000   41 clusterloader.go:250] Errors: [${error}]\n` : "Success\n";
    const files = { "artifacts/junit.xml": junit, "build-log.txt": log };
    return putRun(bucket, { ...runAt("ci-scale-performance", mark, hour), files });
  });
  return scenarioOf(strip, links);
}

/** A run at so many hours into a scenario. A mark other than those of `STATES` is a failure. */
export function runAt(job: string, mark: string, hour: number): TestRun {
  return { job, id: idAt(FIRST_START + hour * HOUR), state: STATES[mark] ?? "failed", commit: commitAt(hour) };
}

/** A report in Ginkgo's shape. Each test has its failure message, or null if it passed. */
export function junitOf(results: Record<string, string | null>): string {
  const cases = Object.entries(results).map(([name, message]) => {
    const failure = message === null ? "" : `<failure message="${message}" type="failed">[FAILED] ${message}</failure>`;
    const status = message === null ? "passed" : "failed";
    return `<testcase name="[It] ${name}" classname="E2e suite" status="${status}">${failure}</testcase>\n`;
  });
  return `<testsuites>\n<testsuite name="E2e suite">\n${cases.join("")}</testsuite>\n</testsuites>\n`;
}

function scenarioOf(strip: string, links: string[]): Scenario {
  const bad = strip.indexOf("X");
  const good = strip.lastIndexOf(".", bad);
  const [lastGood = "", firstBad = ""] = [links[good], links[bad]];
  const job = firstBad.slice(0, firstBad.lastIndexOf("/"));
  return { job, lastGood, firstBad, commits: { from: commitAt(good), to: commitAt(bad) } };
}

function commitAt(hour: number): string {
  return createHash("sha1").update(String(hour)).digest("hex");
}

function alphaFiles(mark: string, hour: number, hasEventedPleg: boolean): Record<string, string> {
  if (mark === "n" || mark === "r") return {};
  const time = new Date(FIRST_START + hour * HOUR + 600_000).toISOString();
  const klog = (level: string, text: string): string =>
    `${level}${time.slice(5, 7)}${time.slice(8, 10)} ${time.slice(11, 23)}000     812 ${text}\n`;
  const node = `e2e-${hour}-worker`;
  const pod = `static-web-${node}`;
  const timeout = mark === "X" ? `Timed out after 300.0${hour}s waiting for pod ${pod} to be ready` : null;
  const flake = mark === "o" ? `dial tcp 10.0.0.${hour}:443: connect: connection refused` : null;
  const gates = `AllAlpha:true ${hasEventedPleg ? "EventedPLEG:true " : ""}InPlacePodVerticalScaling:true`;
  const bindError = `kuberuntime_manager.go:1256] "Container exited" pod="default/${pod}" err="listen tcp :8080: bind: address already in use"`;
  return {
    "build-log.txt": `Running Suite: E2e suite\n${(timeout ?? flake) ? `  [FAILED] ${timeout ?? flake}\n` : ""}`,
    "artifacts/junit_01.xml": junitOf({ [STATIC_POD_TEST]: timeout, [OTHER_TEST]: flake }),
    [`artifacts/${node}/kubelet.log`]:
      klog("I", `feature_gate.go:249] feature gates: &{map[${gates}]}`) + (timeout ? klog("E", bindError) : ""),
    [`artifacts/${node}/containerd.log`]: `time="${time}" level=info msg="containerd successfully booted in 0.04s"\n`,
    [`artifacts/${node}/kube-proxy.log`]: klog("I", 'server.go:483] "Version info"'),
  };
}
