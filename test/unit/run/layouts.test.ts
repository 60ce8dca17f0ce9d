import assert from "node:assert/strict";
import type { RunFile } from "../../../src/model/run";
import { describeFiles } from "../../../src/run/layout/describe";

const UID = "0b6c1d0e-5f0a-4c59-9d53-0c2f6a7e8b91";
const ID = "ab".repeat(32);

function described(paths: string[], trail = ["home", "Run"]): RunFile[] {
  return describeFiles(
    paths.map((path) => ({ path, size: 1, modified: 0 })),
    trail,
  );
}

/** Each row is a path, its node, its component, and any pod. `-` is none. */
function check(table: string, trail?: string[]): void {
  const rows = table
    .trim()
    .split("\n")
    .map((row) => row.trim().split(/ {2,}/));
  const actual = described(
    rows.map(([path]) => path ?? ""),
    trail,
  ).map(({ path, node, component, pod }) => [
    ...[path, node ?? "-", component ?? "-"],
    ...(pod ? [`${pod.namespace ?? "-"}/${pod.name}/${pod.container ?? "-"}`] : []),
  ]);
  assert.deepEqual(actual, rows);
}

suite("layouts", () => {
  test("GCE and scalability", () =>
    check(`
      build-log.txt                                          -  build-log
      artifacts/junit_01.xml                                 -  -
      artifacts/e2e-master/kube-apiserver-audit.log          e2e-master  kube-apiserver-audit
      artifacts/e2e-master/etcd-events.log                   e2e-master  etcd-events
      artifacts/e2e-master/kube-master-installation.log      e2e-master  kube-master-installation
      artifacts/e2e-minion-group-x1z9/kern.log               e2e-minion-group-x1z9  kernel
      artifacts/e2e-minion-group-x1z9/serial-1.log           e2e-minion-group-x1z9  serial
      artifacts/e2e-minion-group-x1z9/systemd.log            e2e-minion-group-x1z9  journal
      artifacts/nodes/node_names.txt                         -  -
      artifacts/logexported-nodes-registry/e2e-minion-1.txt  -  -`));

  test("kind", () =>
    check(`
      logs/kind-worker/kubelet.log                                      kind-worker  kubelet
      logs/kind-worker/inspect.json                                     kind-worker  -
      logs/kind-worker/pods/kube-system_coredns-1_${UID}/coredns/0.log  kind-worker  coredns  kube-system/coredns-1/coredns
      logs/kind-worker2/containers/web-0_shop_manager-${ID}.log         kind-worker2  web  shop/web-0/manager`));

  test("kops", () =>
    check(`
      artifacts/i-0a1b2c3d4e5f60718/kubelet.log                    i-0a1b2c3d4e5f60718  kubelet
      artifacts/10.0.4.7/journal.log                               10.0.4.7  journal
      artifacts/cluster-info/kube-system/dns-1/etcd.previous.log   -  etcd  kube-system/dns-1/etcd
      artifacts/cluster-info/kube-system/etcd-manager-main-i-0a1b2c3d4e5f60718/etcd-manager.log  i-0a1b2c3d4e5f60718  etcd-manager  kube-system/etcd-manager-main-i-0a1b2c3d4e5f60718/etcd-manager`));

  test("node e2e", () =>
    check(`
      artifacts/tmp-node-e2e-1f-cos/services.log  tmp-node-e2e-1f-cos  services
      artifacts/tmp-node-e2e-1f-cos/kern.log      tmp-node-e2e-1f-cos  kernel
      artifacts/tmp-node-e2e-1f-cos-system.log    tmp-node-e2e-1f-cos  journal`));

  test("Cluster API", () =>
    check(`
      artifacts/clusters/quick/machines/quick-x7k2p/cloud-init.log           quick-x7k2p  cloud-init
      artifacts/clusters/quick/machine-pools/pool-0/vm000001/kubelet.log     vm000001  kubelet
      artifacts/clusters/boot/logs/capi/capi-cm/capi-cm-6d5f7c9b8-x2v4z/manager.log  -  capi-cm  capi/capi-cm-6d5f7c9b8-x2v4z/manager
      artifacts/clusters/quick/resources/ns/Machine/quick-x7k2p.yaml         -  -`));

  test("OpenShift steps and gather-extra", () =>
    check(`
      artifacts/ci-operator.log                                       -  ci-operator
      artifacts/e2e-node/test/build-log.txt                           -  build-log
      artifacts/e2e-node/gather-extra/artifacts/nodes/ci-a/journal    ci-a  journal
      artifacts/e2e-node/gather-extra/artifacts/nodes/ci-a/journal-previous  ci-a  journal
      artifacts/e2e-node/gather-extra/artifacts/pods/dns_dns-1_dns_previous.log  -  dns  dns/dns-1/dns`));

  test("must-gather", () =>
    check(`
      image/host_service_logs/masters/kubelet_service.log  -  kubelet
      image/host_service_logs/masters/crio_service.log     -  crio
      image/namespaces/openshift-etcd/pods/etcd-m0/etcd/etcd/logs/current.log  m0  etcd  openshift-etcd/etcd-m0/etcd
      image/namespaces/openshift-etcd/pods/etcd-guard-m0/guard/guard/logs/current.log  -  guard  openshift-etcd/etcd-guard-m0/guard
      image/cluster-scoped-resources/core/nodes/m0.yaml    -  -`));

  test("a support bundle of one machine", () =>
    check(`
      systeminfo/dmesg                      cp1  kernel
      rke2/podlogs/kube-system-etcd-cp1     cp1  etcd  kube-system/etcd-cp1/-
      rke2/kubectl/pods                     -  -`));

  test("loosely named files", () =>
    check(`
      kind-worker2-kubelet.log        kind-worker2  kubelet
      kubelet_ip-10-0-1-2.log         ip-10-0-1-2  kubelet
      apiserver-0.log                 -  kube-apiserver
      Kubelet (1).LOG.txt             -  kubelet
      old-kubelet.log                 -  kubelet
      shop_kind-worker_2.log          kind-worker  shop
      web-7d764666f9-4vfmb.log        -  web  -/web-7d764666f9-4vfmb/-
      job-k2xzh-c-0.log               -  job  -/job-k2xzh/c
      volcano-scheduler.log           -  -
      kube-system.log                 -  -`));

  test("an unknown folder is no node", () =>
    check(`
      before/kubelet.log                  -  kubelet
      run1/kubelet.log                    -  kubelet
      node-logs/kubelet.log               -  kubelet
      from Ana/kubelet.log                -  kubelet
      artifacts/integration/etcd.log      -  etcd
      artifacts/node-tests/output.log     -  -
      notes/today/logs.txt                -  -`));

  test("a node's own folder, opened alone", () => check("kubelet.log  kind-worker  kubelet", ["logs", "kind-worker"]));

  test("a container's log gives its pod's UID or its own id", () => {
    const files = described([`pods/a_b_${UID}/c/0.log.20260102-150405.gz`, `containers/b_a_c-${ID}.log`]);
    assert.deepEqual(
      files.map(({ pod }) => [pod?.uid, pod?.containerId]),
      [
        [UID, null],
        [null, ID],
      ],
    );
  });

  test("rotated parts share their log's name", () => {
    const parts = ["a.log", "a.log.1", "a.log.2.gz", "a.log-20260102-1767366245.gz", "a.log-20260102-1767366245"];
    const more = ["a.log.20260102-150405", "a-2026-01-02T15-04-05.123.log.gz"];
    assert.deepEqual(new Set(described([...parts, ...more]).map((file) => file.log)), new Set(["a.log"]));
  });

  test("a container's restarts are separate logs", () =>
    assert.deepEqual(
      described(["c/0.log", "c/1.log"]).map((file) => file.log),
      ["c/0.log", "c/1.log"],
    ));
});
