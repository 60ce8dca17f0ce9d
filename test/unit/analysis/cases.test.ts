import assert from "node:assert/strict";
import { join } from "node:path";
import { triage } from "../../../src/analysis/triage";
import { indexFolder } from "../../support/run";

interface Expected {
  title: RegExp;
  /** Each must match one line of the evidence, the first of them its root. */
  evidence: RegExp[];
  confidence: string;
  owner?: string;
  node?: string;
  next?: RegExp;
  /** The title of a second cause, where there is one. */
  also?: RegExp;
}

const CASES: Record<string, Expected> = {
  "01-apiserver-image-missing": {
    title: /kube-apiserver.*does not exist/,
    evidence: [/containerd.log .*PullImage.*NotFound/],
    confidence: "high",
    node: "bootstrap-e2e-master",
  },
  "02-prow-pod-sandbox": {
    title: /^Prow's own pod: .*[Ss]andbox/,
    evidence: [/podinfo.json .*DeadlineExceeded/, /is reserved for/],
    confidence: "high",
    owner: "infrastructure",
    next: /Rerun/,
  },
  "03-prow-node-lost": {
    title: /^Prow's own pod: .*gke-prow-build-pool5-7c1e0a52-t8rd.*NotReady/,
    evidence: [/podinfo.json .*Node is not ready/],
    confidence: "medium",
    owner: "infrastructure",
  },
  "04-prow-init-container": {
    title: /stuck at init: Secret ssh-key-secret is missing/,
    evidence: [/podinfo.json .*not found/],
    confidence: "high",
    owner: "infrastructure",
  },
  "05-karpenter-churn/test-timeout": {
    title: /Node churn: Karpenter removed 3 nodes/,
    evidence: [/cordoned node/, /deleted node/],
    confidence: "low",
  },
  "05-karpenter-churn/validation": {
    title: /Node churn: Karpenter removed 3 nodes/,
    evidence: [/cordoned node/, /deleted node/],
    confidence: "medium",
  },
  "06-evented-pleg": {
    title: /started kube-scheduler twice, with EventedPLEG on/,
    evidence: [/CreateContainer/, /AllAlpha/, /address already in use/],
    confidence: "high",
    owner: "product",
  },
  "07-node-benchmark-oom": {
    title: /OOM-killed e2e_node.test/,
    evidence: [/kern.log .*Killed process 1388/, /kubelet held 938 MiB/],
    confidence: "medium",
  },
  "08-ssh-reset": {
    title: /ssh/i,
    evidence: [/MaxStartups.*whose address the failure names/],
    confidence: "medium",
    node: "bootstrap-e2e-minion-group-k9wd",
  },
  "09-go-test": {
    title: /^TestPreShutdownHooks: .*context deadline exceeded$/,
    evidence: [/lifecycle_test.go:478/],
    confidence: "medium",
  },
  "10-before-suite": { title: /BeforeSuite failed, so no test ran/, evidence: [/\[FAILED\]/], confidence: "low" },
  "11-leaked-resources": {
    title: /2 .*bootstrap-e2e-minion-template/,
    evidence: [/leaked|minion-template/, /minion-template/],
    confidence: "high",
    also: /still in use/,
  },
  "12-go-get": { title: /go install/, evidence: [/go get|go\.mod/], confidence: "high", next: /rerun/i },
  "13-clusterloader-latency": {
    title: /pod startup.*10\.5s.*5s/,
    evidence: [/too high latency/],
    confidence: "high",
    owner: "product",
  },
};

suite("the likely cause of each reported case", () => {
  for (const [name, { title, evidence, next, also, ...fields }] of Object.entries(CASES)) {
    test(name, async () => {
      const { causes } = await triage(await indexFolder(join(__dirname, "../../fixtures/cases", name)));
      const [cause] = causes;
      assert.match(cause?.title ?? "no cause", title);
      const lines = cause.evidence.map(({ file, text, why }) => `${file} ${text} ${why}`);
      assert.match(lines[0], evidence[0]);
      for (const pattern of evidence) assert.match(lines.join("\n"), pattern);
      assert.deepEqual(cause, { ...cause, ...fields });
      if (next) assert.match(cause.next ?? "", next);
      assert.match(
        causes
          .slice(1)
          .map((one) => one.title)
          .join("\n"),
        also ?? /^$/,
      );
    });
  }
});
