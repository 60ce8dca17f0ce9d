// Errors that are true, and yet send the reader the wrong way.
import assert from "node:assert/strict";
import { investigate } from "../../../src/analysis/causes/investigate";
import {
  arrives,
  causesAmid,
  chatter,
  controller,
  dump,
  every,
  healthyCluster,
  iso,
  kubelet,
  type Logged,
  otherPod,
  PENDING,
  POD,
  POD_REF,
  scenario,
  started,
} from "../../support/scenario";

const causesOf = causesAmid(healthyCluster);

suite("a system call's error", () => {
  const failed = `E "MountVolume failed" err="mount: wrong fs type, bad option, bad superblock" pod="${POD_REF}"`;
  const said = "I QUUXFS (vdb): journal is from a newer kernel, cannot mount";
  const withKernel = async (lead: number, node = "node-a") => {
    const kernel = every(10, 302 - lead, 352 - lead + 0.001, node, "kern", said);
    return (await causesOf([...arrives, ...every(10, 302, 352, "node-a", "kubelet", failed), ...kernel]))[0];
  };

  test("is explained by what the kernel logs just before each try", async () => {
    assert.match((await withKernel(0.01)).title, /journal is from a newer kernel/);
  });

  test("is the only kind that the kernel explains so", async () => {
    const missing = `E "Error syncing pod, skipping" err="CreateContainerConfigError: secret \\"db\\" not found" pod="${POD_REF}"`;
    const kernel = every(10, 301.99, 351.991, "node-a", "kern", said);
    const [cause] = await causesOf([...arrives, ...every(10, 302, 352, "node-a", "kubelet", missing), ...kernel]);
    assert.equal(cause.signature, "secret-missing");
  });

  test("is not by a kernel that speaks at other moments, or on another node", async () => {
    assert.match((await withKernel(3)).title, /wrong fs type/);
    assert.match((await withKernel(0.01, "node-b")).title, /wrong fs type/);
  });
});

suite("a daemon that retries seldom", () => {
  const unreachable = "service is not reachable within 1m0s timeout on endpoint web:80 over TCP protocol";
  const failsAt = (...seconds: number[]): Logged[] => [
    ...started(300, "node-a"),
    ...chatter("node-a", "kube-proxy"),
    ...seconds.map((at): Logged => [
      at,
      "node-a",
      "kube-proxy",
      'E "Failed to execute iptables-restore" err="exit status 4"',
    ]),
  ];

  test("is at fault if its next try, after the failure, fails too", async () => {
    assert.equal((await causesOf(failsAt(303, 303.1, 366, 366.1), unreachable))[0]?.signature, "iptables-failed");
  });

  test("is not if no later try fails", async () => {
    assert.notEqual((await causesOf(failsAt(303, 303.1), unreachable))[0]?.signature, "iptables-failed");
  });
});

suite("an image that the node has or had", () => {
  const IMAGE = "example.com/shop:latest";
  const change = (second: number, kind: string, image = IMAGE): Logged => [
    second,
    "node-a",
    "containerd",
    `I Image${kind} event name:"${image}"`,
  ];
  const failing = (error: string) =>
    every(10, 303, 353, "node-a", "kubelet", `E "Error syncing pod, skipping" err="${error}" pod="${POD_REF}"`);
  const notFound = failing(`failed to resolve reference \\"${IMAGE}\\": ${IMAGE}: not found`);
  const first = async (...lines: Logged[]) =>
    (await causesOf([...arrives, ...chatter("node-a", "containerd"), ...lines]))[0];

  test("need not be pulled", async () => {
    assert.match((await first(change(200, "Create"), ...notFound)).title, /^Pull policy Always .* already on the node/);
  });

  test("must be, if it is another tag or was removed", async () => {
    assert.equal((await first(change(200, "Create", `${IMAGE}-2`), ...notFound)).signature, "image-not-found");
    const removed = await first(change(200, "Create"), change(250, "Delete"), ...notFound);
    assert.equal(removed.signature, "image-not-found");
  });

  test("is the registry's fault if it came from there", async () => {
    const pulled: Logged = [
      200.1,
      "node-a",
      "containerd",
      `I PullImage "${IMAGE}" returns image reference "sha256:ab12"`,
    ];
    assert.equal((await first(change(200, "Create"), pulled, ...notFound)).signature, "image-not-found");
  });

  test("is seen to go, though a sweep removes another first", async () => {
    const never = failing(`ErrImageNeverPull: Container image \\"${IMAGE}\\" is not present with pull policy of Never`);
    const cause = await first(change(250, "Delete", "example.com/other:1"), change(250.1, "Delete"), ...never);
    assert.equal(cause.title, `Image ${IMAGE} was removed from node-a`);
  });
});

suite("a claim that stays Pending", () => {
  const message = `Timed out after 60s.\n  PersistentVolumeClaims [data] not all in phase Bound in namespace "${POD.namespace}"`;
  const noClass = `E "Error finding provisioning plugin for claim" err="storageclass.storage.k8s.io \\"own\\" not found" PVC="${POD.namespace}/data"`;
  const claim = {
    kind: "PersistentVolumeClaim",
    metadata: { name: "data", namespace: POD.namespace },
    spec: { storageClassName: "own", accessModes: ["ReadWriteMany"] },
    status: { phase: "Pending" },
  };
  const among = async (...specs: object[]) => {
    const volumes = specs.map((spec, at) => ({
      kind: "PersistentVolume",
      metadata: { name: `pv-${at}`, annotations: "csi" in spec ? { "pv.kubernetes.io/provisioned-by": "quux" } : {} },
      spec: { storageClassName: "own", accessModes: ["ReadWriteMany"], ...spec },
    }));
    const files = { "artifacts/pvc.json": dump(claim), "artifacts/pv.json": dump(...volumes) };
    return (
      await causesOf(
        [301, 316, 331, 346].map((at) => controller(at, noClass)),
        message,
        files,
      )
    )[0];
  };

  test("is told why the only volume of its class will not do", async () => {
    assert.match((await among({ accessModes: ["ReadWriteOnce"] })).title, /lacks the access mode ReadWriteMany$/);
    assert.match((await among({ claimRef: { namespace: "other-1", name: "x" } })).title, /another claim, other-1\/x$/);
  });

  test("is not, where the class makes a volume for each claim", async () => {
    const { signature } = await among({ csi: {}, claimRef: { namespace: "other-1", name: "x" } });
    assert.equal(signature, "storage-class-missing");
  });

  test("is not, where several could be meant, and the missing class is then no sure cause", async () => {
    const { signature, confidence } = await among({ accessModes: ["ReadWriteOnce"] }, {});
    assert.deepEqual([signature, confidence], ["storage-class-missing", "medium"]);
  });
});

suite("a server's address, in a run without dumps", () => {
  test("leads to its pod by kubelet's log", async () => {
    const server = otherPod(1);
    const ref = `${server.namespace}/${server.name}`;
    const lines = [
      ...chatter("node-b", "kubelet"),
      ...started(280, "node-b", server),
      kubelet(
        281.1,
        `I "Determined the ip for pod after sandbox changed" IPs=["10.244.2.5","fd00::5"] pod="${ref}"`,
        "node-b",
      ),
      kubelet(305, `I "Eviction manager: pod is evicted successfully" pod="${ref}"`, "node-b"),
    ];
    for (const address of ["10.244.2.5:8080", "[fd00::5]:8080"]) {
      const [cause] = await causesOf(lines, `dial tcp ${address}: connect: no route to host`);
      assert.deepEqual([cause.pod, cause.node], [ref, "node-b"]);
    }
  });
});

suite("a quiet log at low verbosity", () => {
  const kubelets = [...chatter("node-a", "kubelet"), ...chatter("node-b", "kubelet")];
  const quiet = (component: string) => [100, 300, 400].map((at): Logged => [at, "cp-1", component, 'I "Synced"']);
  const misses = (node: string, client = "kubelet") =>
    every(5, 305, 355, node, client, 'E "Failed to watch" err="http2: client connection lost"');
  const isStopped = ({ title }: { title: string }) => /stopped/.test(title);

  test("is no outage of the API server if only one node misses it", async () => {
    const lines = [...kubelets, ...quiet("kube-apiserver"), ...arrives, ...misses("node-a")];
    const isSilent = async (more: Logged[]) => {
      const index = await scenario([...lines, ...more]);
      const { clues } = await investigate(index, index.failures[0], index.failures[0].attempts[0]);
      return clues.some(
        ({ origin, component, role }) => origin === "absence" && component === "kube-apiserver" && role === "cause",
      );
    };
    assert.deepEqual([await isSilent([]), await isSilent(misses("cp-1", "kube-scheduler"))], [false, true]);
  });

  test("is none of the scheduler if the pod is gated", async () => {
    const gated = `${PENDING}
    <*v1.Pod>:
        metadata:
          name: ${POD.name}
          namespace: ${POD.namespace}
        status:
          conditions:
          - lastTransitionTime: "${iso(300)}"
            message: Scheduling is blocked due to non-empty scheduling gates
            reason: SchedulingGated
            status: "False"
            type: PodScheduled`;
    const causesWith = causesAmid([...kubelets, ...quiet("kube-scheduler")]);
    assert.ok((await causesWith([])).some(isStopped));
    assert.deepEqual(
      (await causesWith([], gated)).map(({ signature }) => signature),
      ["pod-scheduling-gated"],
    );
  });
});

test("a known fault of a test's pod is only a lead to a wrong value that has nothing to do with it", async () => {
  const missing = `E "Error syncing pod, skipping" err="CreateContainerConfigError: secret \\"db\\" not found" pod="${POD_REF}"`;
  const lines = [...arrives, ...every(10, 302, 352, "node-a", "kubelet", missing)];
  const confidenceFor = async (message: string) =>
    (await causesOf(lines, message)).find(({ signature }) => signature === "secret-missing")?.confidence;
  assert.deepEqual([await confidenceFor("Expected 2 to equal 3"), await confidenceFor(PENDING)], ["low", "high"]);
});
