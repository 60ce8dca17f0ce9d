import { writeFixture } from "./run";

export const POD_UID = "5b1e7c2a-90d4-4f6b-8a31-7c0de2f4a911";
export const SANDBOX = "a1b2c3d4e5f6".padEnd(64, "7");
export const KUBELET_LOG = "artifacts/node-b/kubelet.log";
export const RUNTIME_LOG = "artifacts/node-b/containerd.log";
export const FAILURE_LINE = 7;

const METADATA = `&PodSandboxMetadata{Name:web-0,Uid:${POD_UID},Namespace:shop-41,Attempt:0,}`;
const RESERVED = `failed to reserve sandbox name \\"web-0_shop-41_${POD_UID}_0\\": name \\"web-0_shop-41_${POD_UID}_0\\" is reserved for \\"${SANDBOX}\\"`;

/** A test times out because its pod's first sandbox request never returns. */
export const SMALL_RUN = `
//- started.json
{"timestamp": 1772359200}
//- finished.json
{"timestamp": 1772359500, "passed": false, "result": "FAILURE"}
//- build-log.txt
• [FAILED] [200.000 seconds]
[sig-node] Pods [It] should start
k8s.io/kubernetes/test/e2e/node/pods.go:40

  STEP: Creating pod web-0 in namespace shop-41 @ 03/01/26 10:00:05.000

  [FAILED] Timed out waiting for pod shop-41/web-0 to be running
  In [It] at: k8s.io/kubernetes/test/e2e/node/pods.go:52 @ 03/01/26 10:03:20.000
------------------------------
//- ${KUBELET_LOG}
I0301 10:00:06.000000 9 kubelet.go:1] "SyncLoop ADD" source="api" pods=["shop-41/web-0"]
E0301 10:02:07.000000 9 log.go:32] "RunPodSandbox from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"
E0301 10:02:07.100000 9 kuberuntime_sandbox.go:71] "Failed to create sandbox for pod" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded" pod="shop-41/web-0"
//- ${RUNTIME_LOG}
time="2026-03-01T10:00:07.000Z" level=info msg="RunPodSandbox for ${METADATA}"
time="2026-03-01T10:02:19.999Z" level=info msg="RunPodSandbox for ${METADATA}"
time="2026-03-01T10:02:20.000Z" level=error msg="RunPodSandbox for ${METADATA} failed, error" error="${RESERVED}"
`;

/** Writes the small run, with any further fixture files, and returns its folder. */
export function writeSmallRun(furtherFiles = ""): string {
  return writeFixture(SMALL_RUN + furtherFiles);
}
