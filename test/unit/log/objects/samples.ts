export const UID = "0b6c1d0e-5f0a-4c59-9d53-0c2f6a7e8b91";
export const CONTAINER_ID = "ab".repeat(32);

export const EVENT = {
  apiVersion: "v1",
  firstTimestamp: "2026-01-02T15:04:05Z",
  involvedObject: { kind: "Pod", name: "web", namespace: "shop", uid: UID },
  kind: "Event",
  lastTimestamp: "2026-01-02T15:09:00Z",
  message: `Failed to pull image "web:2": rpc error: code = NotFound desc = ${"it isn't there, ".repeat(6)}at all`,
  reason: "Failed",
  source: { component: "kubelet", host: "node-a" },
  type: "Warning",
};

export const POD = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { creationTimestamp: "2026-01-02T15:00:00Z", name: "web", namespace: "shop", uid: UID },
  spec: { containers: [{ image: "web:2", name: "main", ports: [{ containerPort: 8443 }] }], nodeName: "node-a" },
  status: {
    conditions: [
      { lastTransitionTime: "2026-01-02T15:00:01Z", status: "True", type: "PodScheduled" },
      {
        lastTransitionTime: "2026-01-02T15:02:00Z",
        message: "unready: [main]",
        reason: "ContainersNotReady",
        status: "False",
        type: "Ready",
      },
    ],
    containerStatuses: [
      {
        containerID: `containerd://${CONTAINER_ID}`,
        lastState: { terminated: { exitCode: 137, finishedAt: "2026-01-02T15:01:59Z", reason: "OOMKilled" } },
        name: "main",
        state: { waiting: { message: "back-off 10s", reason: "CrashLoopBackOff" } },
      },
    ],
    phase: "Running",
    podIP: "10.1.0.7",
  },
};

export const NODE = {
  apiVersion: "v1",
  kind: "Node",
  metadata: { labels: { "node-role.kubernetes.io/control-plane": "" }, name: "node-a" },
  spec: { providerID: "aws:///zone-a/i-0a1b2c3d" },
  status: {
    addresses: [
      { address: "10.0.0.2", type: "InternalIP" },
      { address: "a.internal", type: "Hostname" },
    ],
    conditions: [
      { status: "False", type: "MemoryPressure" },
      { status: "True", type: "EtcdIsVoter" },
      {
        lastTransitionTime: "2026-01-02T15:03:00Z",
        message: "disk is low",
        reason: "KubeletHasDiskPressure",
        status: "True",
        type: "DiskPressure",
      },
      {
        lastTransitionTime: "2026-01-02T15:00:00Z",
        message: "all well",
        reason: "KubeletReady",
        status: "True",
        type: "Ready",
      },
    ],
    nodeInfo: { kubeletVersion: "v1.34.0" },
  },
};

export const LIST = { apiVersion: "v1", items: [EVENT, POD, NODE], kind: "List" };

export const TABLES = `$ kubectl get events,pods,nodes -A -o wide
NAMESPACE   LAST SEEN   TYPE      REASON    OBJECT    SUBOBJECT   SOURCE            MESSAGE          NAME
shop        4s          Warning   BackOff   pod/web               kubelet, node-a   Back-off  again  web.1886f23c653db200

NAMESPACE   NAME   READY   STATUS             RESTARTS      AGE   IP         NODE
shop        web    0/1     CrashLoopBackOff   3 (20s ago)   2m    10.1.0.7   node-a
shop        db     0/1     Pending            0             2m    <none>     <none>

NAME     STATUS     ROLES           AGE   VERSION   INTERNAL-IP
node-a   NotReady   control-plane   9m    v1.34.0   10.0.0.2

NAME   READY   UP-TO-DATE   AVAILABLE   AGE
web    0/1     1            0           2m
`;

export const DESCRIPTIONS = `Name:         web
Namespace:    shop
Priority:     0
Node:         node-a/10.0.0.2
Start Time:   Fri, 02 Jan 2026 16:00:00 +0100
Status:       Running
IP:           10.1.0.7
Containers:
  main:
    Container ID:  containerd://${CONTAINER_ID}
    Ports:         80/TCP, 443/TCP (https)
    State:         Terminated
      Reason:      OOMKilled
      Exit Code:   137
      Finished:    Fri, 02 Jan 2026 16:01:59 +0100
Conditions:
  Type    Status
  Ready   False
Events:
  Type     Reason     Age                From               Message
  ----     ------     ----               ----               -------
  Normal   Scheduled  2m5s               default-scheduler  Successfully assigned shop/web to node-a
  Warning  Unhealthy  5s (x3 over 65s)   kubelet            Readiness probe failed: timeout


Name:    node-a
Roles:   control-plane
Conditions:
  Type    Status    LastTransitionTime                Reason              Message
  ----    ------    ------------------                ------              -------
  Ready   Unknown   Fri, 02 Jan 2026 15:03:00 +0000   NodeStatusUnknown   Kubelet stopped posting node status.
Addresses:
  InternalIP:  10.0.0.2
`;
