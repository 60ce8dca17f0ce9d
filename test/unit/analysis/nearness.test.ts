import assert from "node:assert/strict";
import { reasonIn } from "../../../src/analysis/clues/reason";
import { topicOf } from "../../../src/analysis/ranking/topic";
import {
  bound,
  causesAmid,
  chatter,
  dump,
  every,
  iso,
  kubelet,
  otherPod,
  POD,
  POD_REF,
  received,
  SANDBOX,
  sandboxRequest,
  started,
} from "../../support/scenario";

const healthy = ["kube-apiserver", "kube-controller-manager"]
  .flatMap((component) => chatter("cp-1", component))
  .concat(chatter("node-a", "kubelet"), chatter("node-b", "kubelet"));
const causesAmidChatter = causesAmid(healthy);
const event = (pod: string, reason: string, message: string) =>
  `I "Event occurred" object="${pod}" kind="Pod" apiVersion="v1" type="Normal" reason="${reason}" message=${JSON.stringify(message)}`;
const waitFor = (what: string) => `Timed out after 60.001s.\n  waiting for ${what} in namespace "${POD.namespace}"`;
const sandboxed = [
  bound(300, "node-a"),
  received(300.1, "node-a"),
  sandboxRequest(301, "node-a"),
  sandboxRequest(305, "node-a", ` returns sandbox id "${SANDBOX}"`),
];

suite("the words of a failure", () => {
  test("leave out those of any test, and join a word's forms", () =>
    assert.deepEqual([...topicOf("Jobs should fail if the CronJob is timed out")], ["job", "cron"]));

  const errors = [
    ...every(2, 310, 359, "cp-1", "kube-apiserver", "E failed to list *v1.Quux: the frobnicator is corrupt"),
    ...every(2, 309, 359, "cp-1", "kube-apiserver", "E failed to refresh *v1.Corge: the grault is corrupt"),
  ];
  for (const [kind, title] of [
    ["quuxs", /frobnicator/],
    ["corges", /grault/],
  ] as const) {
    test(`pick the control plane's error about ${kind}, as a lead`, async () => {
      const [cause] = await causesAmidChatter(errors, waitFor(kind));
      assert.match(cause.title, title);
      assert.equal(cause.confidence, "low");
    });
  }

  test("lead to the log whose error they pass on", async () => {
    const refusal = 'E "Request failed" err="the quux does not have a frobnicator"';
    const [cause] = await causesAmidChatter(
      [...errors, [359.9, "cp-1", "kube-apiserver", refusal]],
      "Error creating Quux: Internal error occurred: the quux does not have a frobnicator",
    );
    assert.equal(cause.evidence[0].file, "artifacts/cp-1/kube-apiserver.log");
    assert.match(cause.title, /does not have a frobnicator/);
  });

  test("lead to the state of an object of no namespace that they name", async () => {
    const condition = { type: "NamesAccepted", status: "False", reason: "Conflict", lastTransitionTime: iso(301) };
    const definition = (name: string, message: string) => ({
      kind: "CustomResourceDefinition",
      metadata: { name },
      status: { conditions: [{ ...condition, message }] },
    });
    const [cause, other] = await causesAmidChatter([], waitFor("noxus.example.com"), {
      "artifacts/crds.json": dump(
        definition("other.example.com", "ot is already in use"),
        definition("noxus.example.com", "nx is already in use"),
      ),
    });
    assert.deepEqual([cause.title, other], ["Conflict: nx is already in use", undefined]);
  });

  test("do not explain a wrong value", async () => {
    const causes = await causesAmidChatter(errors, "Expected\n    <int>: 2 quuxs\n  to equal\n    <int>: 3");
    assert.deepEqual(
      causes.filter(({ title }) => /corrupt/.test(title)),
      [],
    );
  });
});

suite("what a pod or an object is left with", () => {
  test("an object's error holds, though its controller says it only once", async () => {
    const line = `I "Failed to find quux" service="${POD.namespace}/web" err="no suitable quux for manifest: ${POD.uid.replace("0f", "1f")}"`;
    const [cause] = await causesAmidChatter([[305, "cp-1", "kube-controller-manager", line]], waitFor("endpoints"));
    assert.match(cause.title, /no suitable quux/);
  });

  test("a container's known last words hold, though the runtime reports its start after them", async () => {
    const log = `artifacts/node-a/pods/${POD.namespace}_${POD.name}_${POD.uid}/main/0.log`;
    const [cause] = await causesAmidChatter(started(300, "node-a"), `pod ${POD_REF} has phase "Failed"`, {
      [log]: `${iso(301.4)} stderr F exec /main: exec format error`,
    });
    assert.equal(cause.signature, "wrong-architecture");
  });

  test("what is known to cause kubelet's repeat of an error causes the runtime's original too", async () => {
    const denied = `failed to pull and unpack image \\"example.com/web:1\\": pull access denied`;
    const noSecret = `I "Unable to retrieve pull secret, the image pull may not succeed." pod="${POD_REF}" err="secret \\"cred\\" not found"`;
    const [cause] = await causesAmidChatter([
      ...sandboxed,
      ...every(10, 306, 359, "node-a", "kubelet", noSecret),
      ...every(10, 307, 359, "node-a", "containerd", `E PullImage "example.com/web:1" failed error="${denied}"`),
      ...every(10, 307.1, 359, "node-a", "kubelet", `E "Error syncing pod, skipping" err="${denied}" pod="${POD_REF}"`),
    ]);
    assert.equal(cause.signature, "pull-secret-absent");
  });

  test("an id alone is no reason", () =>
    assert.equal(reasonIn(`no suitable quux: ${POD.uid}`), `no suitable quux: ${POD.uid}`));

  test("a reason is found behind any number of known wrappers, and outranks a fault that the pod got over", async () => {
    const error = `failed to generate container \\"ab12\\" spec: failed to generate spec: path \\"/quux\\" is on a frobnicated mount`;
    const [cause] = await causesAmidChatter([
      ...sandboxed,
      [303, "node-a", "containerd", `E get state for ${SANDBOX} error="context deadline exceeded: unknown"`],
      ...every(10, 307, 359, "node-a", "kubelet", `E "Error syncing pod, skipping" err="${error}" pod="${POD_REF}"`),
    ]);
    assert.match(cause.title, /frobnicated mount/);
  });

  test("a symptom does not explain what the same log said seconds earlier", async () => {
    const [cause] = await causesAmidChatter(
      [
        ...started(300, "node-a"),
        kubelet(345, event(POD_REF, "SandboxChanged", "Pod sandbox changed, it will be killed and re-created.")),
        kubelet(
          349,
          `I "Probe failed" probeType="Liveness" pod="${POD_REF}" probeResult="failure" output="dial tcp 10.0.0.5:80: connect: connection refused"`,
        ),
      ],
      `pod ${POD_REF} - expected number of restarts: 0, found restarts: 1`,
    );
    assert.equal(cause.signature, "sandbox-changed");
  });
});

suite("a pull that never ends", () => {
  const peer = otherPod(1);
  const peerRef = `${peer.namespace}/${peer.name}`;
  const pulling = (second: number, pod: string, image: string) =>
    kubelet(second, event(pod, "Pulling", `Pulling image "${image}"`));
  const both = [
    ...started(280, "node-a", peer),
    ...sandboxed,
    pulling(290, peerRef, "example.com/huge:1"),
    pulling(306, POD_REF, "example.com/web:1"),
  ];

  test("is put down to an earlier one that is still open", async () => {
    const [cause] = await causesAmidChatter(both);
    assert.equal(cause.title, "The pod's image pull waits on node-a behind that of example.com/huge:1");
  });

  test("is not put down to an earlier one that later pulls have overtaken", async () => {
    const third = otherPod(2);
    const thirdRef = `${third.namespace}/${third.name}`;
    const [cause] = await causesAmidChatter([
      ...both,
      ...started(310, "node-a", third),
      pulling(312, thirdRef, "example.com/small:1"),
      kubelet(314, event(thirdRef, "Pulled", 'Successfully pulled image "example.com/small:1" in 2s')),
    ]);
    assert.equal(cause.signature, "request-never-returned");
  });

  for (const [reason, message] of [
    ["Pulled", 'Successfully pulled image "example.com/huge:1" in 18s'],
    ["Failed", 'Failed to pull image "example.com/huge:1": not found'],
  ]) {
    test(`is no sure cause by itself, once the earlier one has ended as ${reason}`, async () => {
      const [cause] = await causesAmidChatter([...both, kubelet(308, event(peerRef, reason, message))]);
      assert.deepEqual(
        [cause.title, cause.confidence],
        ["The pull of the pod's image never finished on node-a", "medium"],
      );
    });
  }
});
