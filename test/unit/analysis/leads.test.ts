import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import { indexFixture } from "../../support/run";
import {
  arrives,
  bound,
  causesAmid,
  chatter,
  controller,
  every,
  type Logged,
  POD,
  POD_REF,
  received,
  started,
} from "../../support/scenario";

const healthy = [
  ...chatter("node-a", "kubelet"),
  ...chatter("cp-1", "kube-apiserver"),
  ...chatter("cp-1", "kube-controller-manager"),
];
const causesAmidChatter = causesAmid(healthy);
const NOT_AVAILABLE = `Timed out after 60.001s.\n  error waiting for deployment "web" in namespace "${POD.namespace}"`;

suite("a known error of a pod", () => {
  const failed = (error: string) => `E "Error syncing pod, skipping" err="${error}" pod="${POD_REF}"`;
  const known = failed("failed to create directory: mkdir /var/lib/kubelet/pods/x: no space left on device");
  const other = every(8, 306, 359, "node-a", "kubelet", failed("failed to frob the quux: the quux is corrupt"));

  test("is over once another error takes its place, and lasts", async () => {
    const [cause] = await causesAmidChatter([...arrives, [301, "node-a", "kubelet", known], ...other]);
    assert.match(cause.title, /the quux is corrupt/);
  });

  test("is not, if it held until the failure, and the other came in teardown", async () => {
    const late = every(6, 362, 410, "node-a", "kubelet", failed("failed to frob the quux: the quux is corrupt"));
    const [cause] = await causesAmidChatter([...arrives, ...every(8, 302, 358, "node-a", "kubelet", known), ...late]);
    assert.deepEqual([cause.signature, cause.confidence], ["disk-full", "high"]);
  });

  test("is not, while kubelet backs off from it", async () => {
    const pull = failed("ErrImagePull: failed to resolve reference r.io/app:x: r.io/app:x: not found");
    const backOff = every(12, 304, 359, "node-a", "kubelet", failed("ImagePullBackOff: Back-off pulling image"));
    const [cause] = await causesAmidChatter([...arrives, [302, "node-a", "kubelet", pull], ...backOff, ...other]);
    assert.equal(cause.signature, "image-not-found");
  });

  test("is not, if it goes on beside the other", async () => {
    const [cause] = await causesAmidChatter([...arrives, ...every(8, 301, 359, "node-a", "kubelet", known), ...other]);
    assert.match(cause.title, /No space/i);
  });
});

suite("a deeper cause", () => {
  test("of a failed probe is a full conntrack table only if the probe got no answer", async () => {
    const signatureOf = async (output: string) => {
      const probe = `I "Probe failed" probeType="Readiness" pod="${POD_REF}" output="${output}"`;
      const drops = every(5, 303, 359, "node-a", "kern", "W nf_conntrack: table full, dropping packet");
      const lines = [...started(300, "node-a"), ...drops, ...every(5, 305, 359, "node-a", "kubelet", probe)];
      const message = `Timed out after 60.001s.\n  pod "${POD.name}" in namespace "${POD.namespace}" is not ready`;
      return (await causesAmidChatter(lines, message))[0].signature;
    };
    assert.equal(await signatureOf("context deadline exceeded"), "conntrack-full");
    assert.equal(await signatureOf("HTTP probe failed with statuscode: 500"), "probe-readiness-failed");
  });

  test("of an absent image is the removal of that image, and of no other", async () => {
    const signatureAfter = async (image: string) => {
      const absent = `E "Error syncing pod, skipping" err="ErrImageNeverPull: Container image \\"r.io/app:dev\\" is not present with pull policy of Never" pod="${POD_REF}"`;
      const removal = `I ImageDelete event &ImageDelete{Name:${image},XXX_unrecognized:[],}`;
      const lines: Logged[] = [
        ...chatter("node-a", "containerd"),
        [290, "node-a", "containerd", removal],
        bound(300, "node-a"),
        received(300.1, "node-a"),
      ];
      return (await causesAmidChatter([...lines, ...every(12, 302, 359, "node-a", "kubelet", absent)]))[0].signature;
    };
    assert.equal(await signatureAfter("r.io/app:dev"), "image-removed");
    assert.equal(await signatureAfter("r.io/other:dev"), "image-never-pulled");
  });
});

suite("an error about a pod's claim", () => {
  const ofClaim = `PVC="${POD.namespace}/data"`;
  const noClass = `E "Error finding provisioning plugin for claim" err="storageclass.storage.k8s.io \\"local\\" not found" ${ofClaim}`;

  test("is over once the pod gets a node, whatever routine lines go on about the claim", async () => {
    const causes = await causesAmidChatter([
      controller(301, noClass),
      ...every(8, 301, 359, "cp-1", "kube-controller-manager", `I "Synchronizing PersistentVolumeClaim" ${ofClaim}`),
      bound(305, "node-a"),
      received(305.1, "node-a"),
      ...every(8, 306, 359, "node-a", "kubelet", `E "Mount failed" err="the quux does not exist" pod="${POD_REF}"`),
    ]);
    assert.match(causes[0].title, /the quux does not exist/);
    assert.ok(causes.every(({ signature }) => signature !== "storage-class-missing"));
  });

  test("is no sure cause if its controller never repeats it", async () => {
    const unbound = `I "Unable to schedule pod; no fit; waiting" pod="${POD_REF}" err="0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims."`;
    const refused = `E "Provisioning failed" err="failed to provision volume with StorageClass \\"local\\": pool is full" ${ofClaim}`;
    const confidenceWith = async (errors: Logged[]) =>
      (await causesAmidChatter([...errors, [302, "cp-1", "kube-scheduler", unbound]]))[0].confidence;
    assert.equal(await confidenceWith([controller(301, refused)]), "medium");
    assert.equal(await confidenceWith(every(15, 301, 359, "cp-1", "kube-controller-manager", refused)), "high");
  });
});

suite("a workload that never gets where a test expects it", () => {
  const scaledDown = [
    ...started(300, "node-a"),
    controller(
      310,
      `I "Too many replicas" logger="replicaset-controller" replicaSet="${POD.namespace}/web" deleting=1`,
    ),
    controller(310.01, `I "Deleting pod" logger="replicaset-controller" pod="${POD_REF}"`),
    [310.1, "node-a", "kubelet", `I "SyncLoop DELETE" source="api" pods=["${POD_REF}"]`] as Logged,
  ];

  test("is put down to its loss of a pod, and not to another error of that moment", async () => {
    const [cause] = await causesAmidChatter(
      [...scaledDown, controller(310.005, 'E "Unhandled Error" err="the quux has no frobnicator"')],
      NOT_AVAILABLE,
    );
    assert.match(cause.title, /deleted by replicaset-controller: Too many replicas/);
  });

  const rescaled = controller(
    309.9,
    `I "Event occurred" object="${POD.namespace}/web" kind="HorizontalPodAutoscaler" type="Normal" reason="SuccessfulRescale" message="New size: 1; reason: All metrics below target"`,
  );

  test("is put down to the autoscaler that took the pod", async () =>
    assert.equal((await causesAmidChatter([...scaledDown, rescaled], NOT_AVAILABLE))[0].signature, "hpa-rescaled"));

  test("is not put down to an autoscaler that took none", async () =>
    assert.deepEqual(await causesAmidChatter([...started(300, "node-a"), rescaled], NOT_AVAILABLE), []));

  test("is put down to a lost leader lease, until another process takes it", async () => {
    const lost = controller(302, 'E "leaderelection lost"');
    const elected = controller(306, "I successfully acquired lease kube-system/kube-controller-manager");
    assert.equal((await causesAmidChatter([lost], NOT_AVAILABLE))[0].signature, "leader-election-lost");
    assert.deepEqual(await causesAmidChatter([lost, elected], NOT_AVAILABLE), []);
  });
});

suite("a wait with nothing in the cluster's logs", () => {
  const causesAfter = async (seconds: number[], outcome = "failed: the quux is not registered") => {
    const tries = seconds.map((second) => `  I0304 10:05:${second}.000000 7 quux.go:9] Try ${second} ${outcome}`);
    const log = [
      "------------------------------",
      "[sig-apps] Quux should work",
      "  STEP: Trying @ 03/04/26 10:05:10.000",
      ...tries,
      "• [FAILED] [49.000 seconds]",
      "[sig-apps] Quux [It] should work",
      "test/e2e/quux.go:10",
      "",
      "  [FAILED] Timed out after 49.001s.",
      "  In [It] at: test/e2e/quux.go:20 @ 03/04/26 10:05:59.000",
      "------------------------------",
    ];
    const index = await indexFixture(["//- build-log.txt", ...log].join("\n"));
    return (await triage(index)).causes.map(({ title }) => title).join();
  };

  test("is put down to the error of its every try", async () =>
    assert.match(await causesAfter([15, 35, 55]), /the quux is not registered/));

  for (const progress of [
    "has 0 failed quuxes so far",
    'waits for "Succeeded or Failed"',
    "quux not found, as expected",
  ]) {
    test(`is not put down to a line of progress: ${progress}`, async () =>
      assert.ok(!(await causesAfter([15, 35, 55], progress)).includes(progress)));
  }

  test("is not put down to one that it got past", async () =>
    assert.doesNotMatch(await causesAfter([11, 12, 13]), /the quux is not registered/));
});
