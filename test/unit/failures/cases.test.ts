import assert from "node:assert/strict";
import { join } from "node:path";
import { summary } from "../../support/failures";
import { indexFolder } from "../../support/run";

const CASES = join(__dirname, "../../fixtures/cases");

/** Each run's only failure, how its message reads, and something that it must name. */
const EXPECTED: [run: string, failure: string, message: RegExp, named?: string][] = [
  ["01-apiserver-image-missing", "step Up @ build-log.txt:21", /^curl: \(7\)/, "203.0.113.7"],
  [
    "02-prow-pod-sandbox",
    "job ci-kubernetes-unit @ prowjob.json:31",
    /Pod pending timeout/,
    "gke-prow-build-pool5-7c1e0a52-m2vx",
  ],
  [
    "03-prow-node-lost",
    "job pull-kubernetes-integration @ prowjob.json:37",
    /deleted unexpectedly\nNodeNotReady/,
    "gke-prow-build-pool5-7c1e0a52-t8rd",
  ],
  ["04-prow-init-container", "job pull-kubernetes-verify @ prowjob.json:37", /Init container clonerefs not ready/],
  [
    "05-karpenter-churn/test-timeout",
    "test [sig-storage] Projected configMap should be readable from a volume @ build-log.txt:29",
    /^Timed out after 300/,
  ],
  ["05-karpenter-churn/validation", "step Up @ build-log.txt:25", /validation failed/],
  [
    "06-evented-pleg",
    "test [sig-instrumentation] MetricsGrabber should grab all metrics from a Scheduler @ build-log.txt:37",
    /CrashLoopBackOff/,
    "kube-system/kube-scheduler-bootstrap-e2e-master",
  ],
  ["07-node-benchmark-oom", "step Node Tests @ build-log.txt:11", /exit status 255/],
  [
    "08-ssh-reset",
    "test [sig-storage] GenericPersistentVolume [Disruptive] should keep a file across a kubelet restart @ build-log.txt:40",
    /handshake failed/,
    "203.0.113.9:22",
  ],
  ["09-go-test", "test TestPreShutdownHooks @ build-log.txt:15", /^lifecycle_test\.go:478: .*deadline exceeded$/],
  [
    "10-before-suite",
    "setup SynchronizedBeforeSuite @ build-log.txt:32",
    /^Error waiting for all pods/,
    "capz-conf-7kq2v",
  ],
  [
    "11-leaked-resources",
    "step diffResources @ build-log.txt:39",
    /2 leaked resources\nbootstrap-e2e-minion-template$/,
  ],
  ["12-go-get", "job ci-kubernetes-e2e-kind-tools @ build-log.txt:11", /^go: go\.mod file not found/],
  [
    "13-clusterloader-latency",
    "measurement ClusterLoaderV2 PodStartupLatency @ build-log.txt:25",
    /got 10\.5s expected: 5s$/,
  ],
];

suite("The failures of the reported cases", () => {
  for (const [run, failure, message, named] of EXPECTED) {
    test(run, async () => {
      const { failures } = await indexFolder(join(CASES, run));
      assert.deepEqual(failures.map(summary), [failure]);
      const attempt = failures[0]?.attempts[0];
      assert.match(attempt?.message ?? "", message);
      assert.ok(attempt?.window, "It has no window.");
      if (named)
        assert.ok(
          attempt.named.some(({ value }) => value.startsWith(named)),
          `It does not name ${named}.`,
        );
    });
  }

  test("the sample run", async () => {
    const { failures } = await indexFolder(
      join(__dirname, "../../../media/sample/ci-kubernetes-e2e-stable/2136378838814883624"),
    );
    assert.deepEqual(failures.map(summary), [
      "test [sig-node] Pods should get a host IP [NodeConformance] @ build-log.txt:62",
    ]);
    assert.deepEqual(
      failures[0]?.attempts[0].named.slice(0, 3).map(({ kind }) => kind),
      ["pod", "uid", "node"],
    );
  });
});
