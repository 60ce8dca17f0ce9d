import assert from "node:assert/strict";
import { isKubernetesLog } from "../../../src/log/kubernetesLog";

const KLOG = 'I0105 10:00:00.000000      91 kubelet.go:5] "Starting"';

const OURS = [
  KLOG,
  `\u001b[1m  ${KLOG}`,
  "Jan 05 10:00:00 node-a kubelet[91]: Flag --cgroup-root has been deprecated",
  "2026-01-05T10:00:00.000000001Z stderr F listening on :53",
  'time="2026-01-05T10:00:00Z" level=info msg="RunPodSandbox for &PodSandboxMetadata{Name:a}"',
  '{"ts":1767607200000.1,"caller":"app/server.go:12","msg":"Version","v":0}',
  '{"level":"info","ts":"2026-01-05T10:00:00Z","caller":"etcdmain/etcd.go:73","msg":"Running"}',
];
const OTHERS = [
  "I0105 10:00:00.000000    91 solver.cc:57] Iteration 5",
  '10.0.0.1 - - [05/Jan/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 612',
  "Jan 05 10:00:00 laptop sshd[91]: Accepted publickey for root",
  'Jan 05 10:00:00 laptop containerd[91]: time="2026-01-05T10:00:00Z" level=info msg="loading plugin"',
  '{"level":"info","ts":1767607200.1,"caller":"shop/cart.go:12","msg":"added"}',
  "2026/01/05 10:00:00 main.go:12: listening",
  "",
];

suite("knowing a Kubernetes log by its first lines", () => {
  test("claims what Kubernetes's programs write", () =>
    assert.deepEqual(
      OURS.filter((line) => !isKubernetesLog(`-- Logs begin --\r\n${`${line}\r\n`.repeat(5)}`)),
      [],
    ));

  test("leaves other logs alone", () =>
    assert.deepEqual(
      OTHERS.filter((line) => isKubernetesLog(`${line}\n`.repeat(5))),
      [],
    ));

  test("leaves notes that quote a line", () =>
    assert.equal(isKubernetesLog(`Ask about this:\n${KLOG}\nIt came twice.\n`), false));
});
