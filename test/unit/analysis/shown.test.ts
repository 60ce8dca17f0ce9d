import assert from "node:assert/strict";
import { investigate } from "../../../src/analysis/causes/investigate";
import type { RunIndex } from "../../../src/indexing/runIndex";
import { arrives, causesOf, every, POD, POD_REF, scenario, withStep } from "../../support/scenario";

const scopeOf = async (message: string) => scopeIn(await scenario(arrives, message));

async function scopeIn(index: RunIndex) {
  const [failure] = index.failures;
  return (await investigate(index, failure, failure.attempts[0])).scope;
}

const API = 'Get "https://lb.example:443/api/v1/namespaces/a/pods';

suite("what a failure's words show", () => {
  for (const [message, shown, notShown] of [
    ["VolumeSnapshot snap-1 is not ready within 5m0s", "wait-timed-out"],
    ["The entry wasn't added in 90 seconds.", "wait-timed-out"],
    ["the controller never added the condition", "wait-timed-out"],
    ["error while waiting for the widget", "wait-timed-out"],
    ["failed to see Pod a running", "wait-timed-out"],
    ["gave up after waiting 2m0s for CSIDriver a", "wait-timed-out"],
    ["expected 3 events in 5s, got 4: exit code 1", "container-died", "wait-timed-out"],
    ["Pod for web was not ready", "wait-timed-out"],
    ["expected an endpoint for Service web within 2m0s", "wait-timed-out"],
    ["failed to list jobs: rate: Wait(n=1) would exceed context deadline", "wait-timed-out"],
    ["error running kubectl exec a -- curl -q 10.96.0.7:80: exit code 7", "connection-failed", "container-died"],
    ["failed, 1 out of 3 connections failed", "connection-failed"],
    ["Unable to connect to the backend", "connection-failed"],
    ['pod "a" failed to reach Success: Timed out after 300.001s.', "wait-timed-out", "connection-failed"],
    ["Expected\n    <v1.PodPhase>: Failed\n  to equal\n    <v1.PodPhase>: Running", "container-died"],
    [
      "Expected\n    <v1.PodPhase>: Running\n  to equal\n    <v1.PodPhase>: Failed: timed out",
      "wait-timed-out",
      "container-died",
    ],
    [
      "error running kubectl --server=https://127.0.0.1:4567 exec a: exit code 1",
      "container-died",
      "connection-failed",
    ],
    ["a check of connectivity from pod a failed", "connection-failed"],
    ["command failed: curl --connect-timeout 5 web:80/?timeout=10s", "connection-failed", "wait-timed-out"],
    ["The phase of Pod a is Failed which is unexpected.", "container-died"],
    ['error while waiting for pod a/b to be running: pods "b" not found', "object-missing", "pod-not-considered"],
    ['Get "https://10.96.7.7/api/v1/query": connection refused', "connection-failed", "api-unreachable"],
    ["the server could not find the requested resource", "object-missing"],
    ["there are currently no ready, schedulable nodes in the cluster", "node-not-ready"],
    [`${API}/b": dial tcp 192.0.2.1:443: connect: connection refused`, "api-unreachable", "connection-failed"],
    [`${API}": net/http: TLS handshake timeout`, "api-failed", "connection-failed"],
    [`${API}/b/proxy/": read: connection reset by peer`, "connection-failed", "api-unreachable"],
  ]) {
    test(`${shown}: ${message.replace(/\s+/g, " ")}`, async () => {
      const { conditions } = await scopeOf(message);
      assert.deepEqual([conditions.has(shown), conditions.has(notShown)], [true, false]);
    });
  }

  for (const message of ["the file was not written in 0644 mode", "restartPolicy is Never, and not Always"]) {
    test(`a wrong value: ${message}`, async () => {
      assert.equal((await scopeOf(message)).isAssertion, true);
    });
  }

  test("a wait in any words shows the step at which its pod is stuck", async () => {
    for (const message of ["Only 0 pods started out of 1", `Gave up after waiting 5m0s for pod "${POD.name}"`])
      assert.ok((await scopeOf(message)).conditions.has("sandbox-failed"), message);
  });
});

suite("a failure that only says that it timed out", () => {
  const BARE = "timed out waiting for the condition";
  const shownAfter = async (step: string, message = BARE) =>
    (await scopeIn(await withStep(await scenario(arrives, message), 310, step))).conditions;

  test("shows what its last step was about", async () => {
    assert.ok((await shownAfter("checking that the client reaches http://10.244.1.5:80")).has("connection-failed"));
    assert.ok(!(await shownAfter("checking the pod's phase")).has("connection-failed"));
  });

  test("but a failure with a reason of its own does not", async () => {
    const shown = await shownAfter("fetching http://10.244.1.5:80", "the page has the wrong title");
    assert.ok(!shown.has("connection-failed"));
  });

  test("is tied to its pod's failed mount, whose error has no namespace", async () => {
    const pod = `pod "${POD.name}" (UID: "${POD.uid}")`;
    const [cause] = await causesOf(
      [
        ...arrives,
        ...every(
          9,
          302,
          360,
          "node-a",
          "kubelet",
          `E MountVolume.SetUp failed for volume "data" ${pod} : the frob is broken`,
        ),
      ],
      BARE,
    );
    assert.deepEqual([cause.pod, cause.title.includes("the frob is broken")], [POD_REF, true]);
  });
});
