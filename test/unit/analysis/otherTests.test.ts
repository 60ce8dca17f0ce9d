// What other tests do at the same time, and name almost as the failed one does.
import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import {
  arrives,
  causesAmid,
  every,
  healthyCluster,
  type Logged,
  POD,
  POD_REF,
  rewritten,
  scenario,
  started,
} from "../../support/scenario";

const causesOf = causesAmid([...healthyCluster, ...started(301, "node-a")]);
const WAITED = `waiting for the objects in namespace "${POD.namespace}": timed out waiting for the condition`;

suite("a webhook that cannot be called", () => {
  const calls = (from: number, to: number, namespace: string, error: string) => {
    const call = `Post "https://hook.${namespace}.svc:8443/validate?timeout=10s": ${error}`;
    const line = `W Failed calling webhook, failing closed ready.example.io: failed calling webhook "ready.example.io": failed to call webhook: ${call}`;
    return every(5, from, to, "cp-1", "kube-apiserver", line);
  };
  const gone = 'service "hook" not found';
  const causesOfPendingPod = causesAmid([...healthyCluster, ...arrives]);

  test("is no lead if another test broke it on purpose", async () => {
    assert.deepEqual(await causesOfPendingPod(calls(305, 360, "webhook-1407", gone)), []);
  });

  test("is one if it is the cluster's", async () => {
    const [cause] = await causesOfPendingPod(calls(305, 360, "policy-system", gone));
    assert.match(cause.title, /service "hook" not found/);
  });

  for (const error of [gone, "context deadline exceeded"]) {
    test(`is told by the test's own call, and not by an earlier test's: ${error}`, async () => {
      const own = calls(315, 360, POD.namespace, "context deadline exceeded");
      const [cause] = await causesOf([...calls(280, 305, "webhook-1407", error), ...own], WAITED);
      assert.ok(cause.evidence[0].text.includes(POD.namespace), cause.evidence[0].text);
      assert.equal(cause.confidence, "medium");
    });
  }
});

suite("a controller's error about a workload, which gives no namespace", () => {
  const errorsOf = (job: string) => {
    const error = `syncing job: Job.batch "${job}" is invalid: status.ready: Invalid value: 1: cannot set more ready pods than active`;
    return every(5, 305, 360, "cp-1", "kube-controller-manager", `E "Unhandled Error" err=${JSON.stringify(error)}`);
  };

  test("is the cause for the test whose pods are named after it", async () => {
    const [cause] = await causesOf(errorsOf("web"), WAITED);
    assert.match(cause.title, /cannot set more/);
    assert.equal(cause.confidence, "medium");
  });

  test("is not sure for a wrong value, though the message names the workload", async () => {
    const message = `Expected the pods of web-shop, such as pod "${POD.name}", to number 2, but they are 3`;
    const [cause] = await causesOf(errorsOf("web-shop"), message);
    assert.deepEqual([cause.signature, cause.confidence], ["object-invalid", "medium"]);
  });

  test("is none for another test", async () => {
    for (const job of ["indexed", "we"]) assert.deepEqual(await causesOf(errorsOf(job), WAITED), []);
  });
});

test("each of several tests that print the same fault has its own line of it", async () => {
  const unreachable = "service is not reachable within 2m0s timeout on endpoint web:80 over TCP protocol";
  const lookup = '  nc: getaddrinfo for host "web" port 80: Temporary failure in name resolution\n';
  const index = await rewritten(await scenario(healthyCluster, unreachable, unreachable, unreachable), (text) =>
    text.replaceAll("• [FAILED]", `${lookup.repeat(2)}• [FAILED]`),
  );
  const { causes } = await triage(index);
  assert.deepEqual(
    causes.map(({ signature, explains }) => [signature, explains]),
    [["dns-server-unreachable", [0, 1, 2]]],
  );
});

suite("a pod's log that could not be fetched", () => {
  const message = `an error on the server ("unknown") has prevented the request from succeeding (get pods ${POD.name})`;
  const verdict = `W rejected by webhook "deny-all.k8s.io": &errors.StatusError{Message:"admission webhook "deny-all.k8s.io" denied the request: never"}`;
  const denials = every(5, 305, 360, "cp-1", "kube-apiserver", verdict);
  const fetchOf = (pod: string, error: string): Logged => {
    const url = `"https://10.0.0.3:10250/containerLogs/${pod}/main"`;
    const passedOn = `apiserver received an error that is not an metav1.Status: &url.Error{Op:"Get", URL:${url}, Err:(*net.OpError)(0xc0001)}: Get ${url}: ${error}`;
    return [359.9, "cp-1", "kube-apiserver", `E "Unhandled Error" err=${JSON.stringify(passedOn)}`];
  };

  test("is explained by the API server's call for that pod, in any words", async () => {
    const fetches = [
      fetchOf("other-1/peer", "the gasket has blown"),
      fetchOf(POD_REF, "the sprocket is missing a tooth"),
    ];
    const [cause] = await causesOf([...denials, ...fetches], message);
    assert.match(cause.title, /: the sprocket is missing a tooth$/);
    assert.doesNotMatch(cause.title, /&url/);
  });

  test("is not explained by a webhook's verdict on some request", async () => {
    assert.doesNotMatch(JSON.stringify(await causesOf(denials, message)), /denie/);
  });
});
