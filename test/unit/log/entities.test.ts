import assert from "node:assert/strict";
import { entitiesIn } from "../../../src/log/entities";
import { TIE_LITERALS, tiesIn } from "../../../src/log/ties";
import type { Tie } from "../../../src/model/identity";

const UID = "0b1c2d3e-1111-4222-8333-444455556666";
const STATIC_UID = "ab".repeat(16);
const SANDBOX = "5d".repeat(32);
const CONTAINER = "c7".repeat(32);
const WEB = "pod shop/web-0";

const NAMES: [string, ...string[]][] = [
  [`"Sync failed" err="dial 10.0.0.7:80" pod="shop/web-0" podUID="${UID}"`, WEB, "address 10.0.0.7:80", `uid ${UID}`],
  [
    `"Finished" podID=${STATIC_UID} containerID="containerd://${CONTAINER}"`,
    `uid ${STATIC_UID}`,
    `container ${CONTAINER}`,
  ],
  ['"Added" pods=["shop/web-0","shop/web-1"]', WEB, "pod shop/web-1"],
  ['"Added" pods=[shop/web-0 shop/web-1]', WEB, "pod shop/web-1"],
  ['"Event occurred" object="shop/web-0" fieldPath="" kind="Pod"', WEB],
  ['"Event occurred" object="node-a" kind="Node"', "node node-a"],
  ['"Event occurred" object="shop/web" kind="Deployment"', "object deployment/shop/web"],
  ['"msg"="Gated" "pod"={"name"="web-0" "namespace"="shop"}', WEB, "namespace shop"],
  ['disrupting Node={"name":"node-a"} NodeClaim="spot-1"', "node node-a", "object nodeclaim//spot-1"],
  ['"Started" podName="web-0" podNamespace="shop"', WEB, "namespace shop"],
  [`"Stop failed" podSandboxID={"Type":"containerd","ID":"${SANDBOX}"}`, `sandbox ${SANDBOX}`],
  [`Error syncing pod ${UID} ("web-0_shop(${UID})")`, `uid ${UID}`, WEB],
  [
    `err="failed to reserve sandbox name \\"web-0_shop_${UID}_0\\": name \\"web-0_shop_${UID}_0\\" is reserved for \\\\\\"${SANDBOX}\\\\\\""`,
    WEB,
    `uid ${UID}`,
    `sandbox ${SANDBOX}`,
  ],
  [
    `container name "app_web-0_shop_${UID}_2" is reserved for "${CONTAINER}"`,
    WEB,
    `uid ${UID}`,
    `container ${CONTAINER}`,
  ],
  [`error reserving pod name k8s_web-0_shop_${UID}_0 for id ${SANDBOX}`, WEB, `uid ${UID}`, `sandbox ${SANDBOX}`],
  [`for name:"web-0"  uid:"${UID}" namespace:"shop" attempt:1`, WEB, `uid ${UID}`, "namespace shop"],
  [`open /var/log/pods/shop_web-0_${UID}/app/0.log`, WEB, `uid ${UID}`],
  [`/var/log/containers/web-0_shop_app-${CONTAINER}.log`, WEB, `container ${CONTAINER}`],
  [`/kubepods/burstable/pod${UID}/${CONTAINER}`, `uid ${UID}`, `container ${CONTAINER}`],
  [
    `/kubepods-besteffort-pod${UID.replaceAll("-", "_")}.slice/crio-${CONTAINER}.scope`,
    `uid ${UID}`,
    `container ${CONTAINER}`,
  ],
  [`remove /var/lib/kubelet/pods/${UID}/volumes: busy`, `uid ${UID}`],
  [`volume "kubernetes.io/projected/${UID}-token"`, `uid ${UID}`],
  ['URI="/api/v1/namespaces/shop/pods/web-0/status"', WEB, "namespace shop"],
  ["Get /api/v1/nodes/node-a:10250/proxy/metrics", "node node-a"],
  ["Put /apis/coordination.k8s.io/v1/namespaces/ops/leases/lock: EOF", "object lease/ops/lock", "namespace ops"],
  [
    "/apis/networking.k8s.io/v1/namespaces/shop/networkpolicies/deny",
    "object networkpolicy/shop/deny",
    "namespace shop",
  ],
  [
    'audit objectRef={"resource":"configmaps","namespace":"shop","name":"prices"}',
    "object configmap/shop/prices",
    "namespace shop",
  ],
  ['configmap "prices" not found', "object configmap//prices"],
  ['get configMap shop/prices: configmap "prices" not found', "object configmap/shop/prices"],
  [
    'failed calling webhook "check.shop.io": Post "https://hook.shop.svc:443/v"',
    "object webhook//check.shop.io",
    "object service/shop/hook",
  ],
  ['Failed to pull image "example.com/shop/web:1.2"', "image example.com/shop/web:1.2"],
  ['Waiting for pod "web-0" in namespace "shop" to run', WEB, "namespace shop"],
  ["Creating pod web in namespace shop-12", "pod shop-12/web", "namespace shop-12"],
  ["Deleting pod shop/web-0.", WEB],
  ["Condition Ready of node node-a is false", "node node-a"],
  ["dial [fd00:10::7]:443 from fd00:10::9", "address [fd00:10::7]:443", "address fd00:10::9"],
  [`Pod "pod-secrets-${UID}" is pending`, `pod pod-secrets-${UID}`],
];

const NO_NAMES = [
  `audit-ID="${UID}" reconcileID="${UID}" pvc-${UID}`,
  `layer sha256:${CONTAINER} digest="${SANDBOX}"`,
  `${CONTAINER}  kubectl.tar.gz`,
  "the pod is not on any node yet, and the namespace was deleted",
  "0/3 nodes are available: 3 node(s) didn't match Pod's node affinity/selector",
  "waited for pod 30s, at 20 pods/min, for node 3",
  "route 10.244.0.0/24 and fd00::/64 in v1.2.3.4 at 10:00:01 from 02:42:ac:11:00:02 in std::bad",
  "shim disconnected namespace=k8s.io",
];

const WEB_TIE = { namespace: "shop", name: "web-0" };
const METADATA = `&PodSandboxMetadata{Name:web-0,Uid:${UID},Namespace:shop,Attempt:0,}`;
const TIES: [string, ...Tie[]][] = [
  [`RunPodSandbox for ${METADATA}`, { ...WEB_TIE, uid: UID }],
  [`RunPodSandbox for ${METADATA} returns sandbox id "${SANDBOX}"`, { ...WEB_TIE, uid: UID, sandbox: SANDBOX }],
  [
    `CreateContainer within sandbox "${SANDBOX}" for name:"app" returns container id "${CONTAINER}"`,
    { sandbox: SANDBOX, container: CONTAINER },
  ],
  [`Ran pod sandbox ${SANDBOX} with infra container: shop/web-0/POD`, { ...WEB_TIE, sandbox: SANDBOX }],
  [`Created container ${CONTAINER}: shop/web-0/app`, { ...WEB_TIE, container: CONTAINER }],
  [
    `"SyncLoop (PLEG): event for pod" pod="shop/web-0" event={"ID":"${UID}","Type":"ContainerStarted","Data":"${CONTAINER}"}`,
    { ...WEB_TIE, uid: UID, container: CONTAINER },
  ],
  ['"SyncLoop ADD" source="api" pods=["shop/web-0","shop/web-1"]', WEB_TIE, { namespace: "shop", name: "web-1" }],
  [`SyncLoop (ADD, "api"): "web-0_shop(${UID})"`, { ...WEB_TIE, uid: UID }],
  ['"Successfully bound pod to node" pod="shop/web-0" node="node-a"', { ...WEB_TIE, node: "node-a" }],
  ["Scheduled: Successfully assigned shop/web-0 to node-a", { ...WEB_TIE, node: "node-a" }],
];

function named(message: string): string[] {
  return entitiesIn(message).map(({ kind, value }) => `${kind} ${value}`);
}

suite("entitiesIn", () => {
  for (const [message, ...expected] of NAMES) {
    test(message, () => assert.deepEqual(named(message), expected));
  }

  for (const message of NO_NAMES) {
    test(`finds nothing in: ${message}`, () => assert.deepEqual(named(message), []));
  }

  test("reads both ends of a huge message", () =>
    assert.deepEqual(named(`node="node-a" ${"word ".repeat(100_000)} pod="shop/web-0"`), [WEB, "node node-a"]));
});

suite("tiesIn", () => {
  for (const [message, ...expected] of TIES) {
    test(message, () => {
      assert.deepEqual(tiesIn(message), expected);
      assert.ok(TIE_LITERALS.some((literal) => message.includes(literal)));
    });
  }

  test("ties an OOM kill to the victim's cgroup, not to the one that asked for memory", () => {
    const report = `oom-kill:cpuset=${SANDBOX},task_memcg=/kubepods/pod${UID}/${CONTAINER},task=db`;
    assert.deepEqual(tiesIn(report), [{ uid: UID, container: CONTAINER }]);
  });

  test("proves nothing from two pods, or from a node that is only considered", () => {
    assert.deepEqual(tiesIn(`"Preempting" pod="shop/web-0" victim="shop/web-1" podUID="${UID}"`), []);
    assert.deepEqual(tiesIn('"Does not fit" pod="shop/web-0" node="node-a"'), []);
  });
});
