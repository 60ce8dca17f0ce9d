# A node's readiness and heartbeats, as kubelet and the controllers report them.
version: 1
signatures:
  - id: node-not-ready
    title: The node is NotReady
    finding: Node[ {node}] went NotReady
    pattern:
      - 'Node (?<node>[\w.-]+) status is now: NodeNotReady'
      - Recording (?:status change )?NodeNotReady event message for node (?<node>[\w.-]+)
      - status="NodeNotReady" node="(?<node>[^"]+)"
      - node="(?<node>[^"]+)" event="NodeNotReady"
      - Node is NotReady\. Adding it to the Taint queue(?:.*node="(?<node>[^"]+)")?
      - Node (?<node>[\w.-]+) is NotReady as of
      - Node became not ready
      - KubeletNotReady
      - NodeNotReady:? +Node is not ready
      - reason="NodeNotReady"
      - 'Condition Ready of node (?<node>[\w.-]+) is false(?: instead of true|, but Node is tainted)'
      - 'NodeNotReady: node (?<node>[\w.-]+) is NotReady'
      - ^(?<node>[\w.-]+)  +NotReady(?:,SchedulingDisabled)? +\S+ +\w+ +v1\.
      - Condition Ready of node (?<node>[\w.-]+) is true, but Node is tainted by NodeController
      - Node (?<node>[\w.-]+) didn't (?:become ready|reach desired Ready condition status \(true\))
    priority: -1
    role: symptom
    reach: node
    shows: node-not-ready
    explains: [pod-unscheduled, unschedulable-unnamed-taint, pod-removed, pod-not-ready, connection-failed]
    within: 10m
    endedBy: [node-ready]
    harmlessAtStartup: true
    meaning: >-
      The node is unhealthy: its Ready condition is no longer true. It gets no new pods, its pods count as not ready,
      and they are evicted if it lasts.
    next: >-
      Read the condition's message, then what stopped on that node just before: the runtime, the network plugin,
      kubelet or its link to the API server.
    source: https://github.com/kubernetes/kubernetes/issues/45419
    matches:
      - "NodeNotReady: Node worker-1 status is now: NodeNotReady"
      - "NodeNotReady: Node is not ready"
      - '"Node is NotReady. Adding it to the Taint queue" node="worker-1"'
    ignores: '"Recording event message for node" node="worker-1" event="NodeHasSufficientMemory"'

  - id: node-not-ready-runtime
    title: The node is NotReady because of its runtime
    finding: Node[ {node}] went NotReady because its container runtime does not answer
    pattern: (?:Node became not ready|KubeletNotReady).*(?:container runtime is down|pleg was last seen active.*ago)
    role: symptom
    reach: node
    owner: infrastructure
    shows: node-not-ready
    explains: [node-not-ready, pod-unscheduled, unschedulable-unnamed-taint, pod-removed, pod-not-ready]
    within: 10m
    endedBy: [node-ready]
    harmlessAtStartup: true
    meaning: >-
      Kubelet marked its node not ready because the container runtime is down, or so slow that PLEG's relist does not
      finish.
    next: Look for the first runtime call that timed out or was refused in this node's kubelet log.
    source: https://github.com/kubernetes/kubernetes/issues/45419
    matches:
      - "KubeletNotReady: [container runtime is down, PLEG is not healthy: pleg was last seen active 3m4s ago; threshold is 3m0s]"
    ignores: "KubeletReady: kubelet is posting ready status"

  - id: node-not-ready-network
    title: The node is NotReady because of its network plugin
    finding: Node[ {node}] went NotReady because its CNI network plugin is not ready
    pattern:
      - "(?:Node became not ready|KubeletNotReady).*network not ready: NetworkReady=false reason:NetworkPluginNotReady.*"
    role: symptom
    reach: node
    owner: infrastructure
    shows: node-not-ready
    explains: [node-not-ready, pod-unscheduled, unschedulable-unnamed-taint, pod-removed, pod-not-ready]
    within: 10m
    endedBy: [node-ready]
    harmlessAtStartup: true
    meaning: >-
      Kubelet marked its node not ready because the runtime has no working CNI network plugin. Every node starts this
      way until the network add-on has written its config.
    next: If the node was Ready before, find what removed or broke the files in /etc/cni/net.d.
    source: https://github.com/kubernetes/kubernetes/issues/129294
    matches:
      - "KubeletNotReady: container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:cni plugin not initialized"
    ignores: "KubeletNotReady: container runtime is down"

  - id: node-ready
    title: The node is Ready
    pattern:
      - 'Node (?<node>[\w.-]+) status is now: NodeReady'
      - node="(?<node>[^"]+)" event="NodeReady"
      - Recording NodeReady event message for node (?<node>[\w.-]+)
      - Node is healthy again, remov\w+ all taints(?:.*node="(?<node>[^"]+)")?
      - Node (?<node>[\w.-]+) is healthy again
      - Fast updating node status as it just became ready
      - "^KubeletReady: kubelet is posting ready status"
      - ReadyCondition for Node transitioned.* node="(?<node>[^"]+)".*currentReadyCondition=.{0,40}Status:True
    priority: 1
    role: context
    reach: node
    meaning: The node became Ready, for the first time or after an outage.
    next: After an outage, the time since the NotReady line is how long it lasted.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/nodelifecycle/node_lifecycle_controller.go
    matches:
      - "NodeReady: Node worker-1 status is now: NodeReady"
      - '"Node is healthy again, removed all taints" node="worker-1"'
    ignores: "NodeNotReady: Node worker-1 status is now: NodeNotReady"

  - id: node-heartbeat-lost
    title: The node's heartbeats stopped
    finding: The kubelet[ on {node}] stopped posting its status
    pattern:
      - Node hasn't been updated(?:.*? node="(?<node>[^"]+)")?.*
      - '[Nn]ode (?<node>[\w.-]+) hasn''t been updated for.*'
      - Node is unresponsive\. Adding it to the Taint queue(?:.*node="(?<node>[^"]+)")?
      - Node (?<node>[\w.-]+) is unresponsive as of
      - (?:Ready of node (?<node>[\w.-]+) .*)?Kubelet stopped posting node status
      - Node (?<node>[\w.-]+) which was running pod \S+ is unresponsive
    role: symptom
    reach: node
    owner: infrastructure
    shows: heartbeat-lost
    explains: [node-not-ready, unschedulable-unnamed-taint, pod-removed, pod-not-ready, connection-failed]
    within: 10m
    endedBy: [node-ready]
    meaning: >-
      The control plane has had no heartbeat from the node for the grace period, and marks it NotReady with status
      Unknown. Kubelet died, the machine stopped, or it cannot reach the API server.
    next: >-
      Read the end of that node's kubelet log. Silence means that kubelet or the machine died; lease errors mean that
      it was cut off.
    source: https://github.com/kubernetes/kubernetes/issues/21138
    matches:
      - '"Node hasn''t been updated" node="worker-1" duration="40.1s" nodeConditionType="Ready"'
      - "NodeStatusUnknown: Kubelet stopped posting node status."
    ignores: '"Node ReadyCondition updated. Updating timestamp" node="worker-1"'

  - id: node-never-reported
    title: The node never posted its status
    finding: The kubelet[ on {node}] never posted a status
    pattern: Kubelet never posted node status
    role: symptom
    reach: node
    owner: infrastructure
    shows: heartbeat-lost
    explains: [node-not-ready, cluster-not-up]
    meaning: A Node object exists, but no kubelet has ever sent a heartbeat for it, so it stays NotReady.
    next: Check that kubelet started on that machine, and under the same node name.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/nodelifecycle/node_lifecycle_controller.go
    matches: "NodeStatusNeverUpdated: Kubelet never posted node status."
    ignores: "NodeStatusUnknown: Kubelet stopped posting node status."

  - id: node-lease-unreachable
    title: Kubelet cannot renew its node lease
    finding: kubelet[ on {node}] cannot reach the API server
    pattern:
      - /kube-node-lease/leases\S* (?:net/http|dial tcp|context deadline|http2|read tcp|write tcp|EOF|unexpected EOF).*
    # A refusal is an answer from the API server's host, so the node is not cut off.
    unless: connection refused
    role: cause
    reach: node
    owner: infrastructure
    shows: api-unreachable
    explains:
      - heartbeat-lost
      - node-not-ready
      - node-status-failed
      - api-connection-failed
      - watch-connection-lost
      # A node that is cut off loses these too.
      - registry-unreachable
      - dns-server-unreachable
    within: 10m
    harmlessAtStartup: true
    meaning: >-
      Kubelet's heartbeat, the renewal of its lease, got no answer from the API server. After the grace period the node
      is marked NotReady.
    next: >-
      If every node logs this at once, look at the control plane and etcd. If only this one does, look at its network.
    source: https://github.com/kubernetes/kubernetes/issues/105838
    matches:
      - '"Failed to update lease" err="Put "https://10.0.0.1:6443/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/n1?timeout=10s": context deadline exceeded"'
    ignores:
      - '"HTTP" verb="PUT" URI="/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/n1?timeout=10s" resp=200'

  - id: lease-update-failed
    title: A heartbeat lease could not be updated
    finding: Lease updates fail[ on {node}]
    pattern:
      - "[Ff]ailed to update (?:node )?lease"
      - "[Ff]ailed to ensure (?:node )?lease exists"
      - ailed \d+ attempts to update (?:node )?lease
    priority: -1
    role: symptom
    reach: node
    explains: [heartbeat-lost]
    harmlessAtStartup: true
    meaning: >-
      The lease that serves as a heartbeat for a node or an API server was not renewed this time. One miss does no
      harm; 40 seconds of them make a node NotReady.
    next: Read the error for the API server's answer, and see how long the failures go on.
    source: https://github.com/openshift/origin/pull/28999
    matches: '"Failed to update lease" err="Internal error occurred: storage is busy"'
    ignores: successfully renewed lease kube-system/kube-scheduler

  - id: node-status-failed
    title: Kubelet cannot update its node status
    finding: kubelet[ on {node}] cannot post its status to the API server
    pattern:
      - Error updating node status, will retry
      - update node status exceeds retry count
    unless: nodes? "[^"]+" not found
    role: symptom
    reach: node
    explains: [heartbeat-lost]
    harmlessAtStartup: true
    meaning: >-
      Kubelet could not read or patch its Node through the API server, so the control plane has a stale status and may
      miss its heartbeat.
    next: See whether lease renewals fail at the same time, and whether other nodes are affected.
    source: https://github.com/kubernetes/kubernetes/issues/105838
    matches: '"Unable to update node status" err="update node status exceeds retry count"'
    ignores: '"Error updating node status, will retry" err="error getting node "n1": node "n1" not found"'

  - id: node-object-missing
    title: Kubelet cannot find its own Node
    finding: "kubelet[ on {node}] has no Node object: it was deleted or never registered"
    pattern:
      - (?:current node from lister|Error getting node|[Ee]rror updating node status).*nodes? "[^"]+" not found
      - (?:failed to get node info|set owner ref to the node lease|Failed to prepare lease|node is not registered yet).*nodes? "[^"]+" not found
      - Failed to initialize CSINode.*nodes? "[^"]+" not found
      - (?:^|\] )node "[^"]+" not found$
    literals: '" not found'
    role: symptom
    reach: node
    harmlessAtStartup: true
    meaning: >-
      The Node object is not in kubelet's cache. That is normal at start, until kubelet has registered. Later it means
      that the node was deleted, or that registration keeps failing.
    next: If it lasts, look for "Unable to register node", or for a DELETE of the node in the API server's log.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_node_status.go
    matches: '"Error getting the current node from lister" err="node "worker-1" not found"'
    ignores: '"Successfully registered node" node="worker-1"'

  - id: node-register-failed
    title: Kubelet cannot register its node
    finding: kubelet[ on {node}] cannot register with the API server
    pattern: Unable to register node (?:"[^"]*"|\S+ with API|with API)
    role: symptom
    reach: node
    explains: [node-object-missing, cluster-not-up]
    harmlessAtStartup: true
    meaning: >-
      Kubelet could not create its Node, so the machine has not joined the cluster. It retries, and a few failures are
      usual while the API server starts.
    next: >-
      A connection error points at the control plane; Unauthorized or forbidden points at bootstrap credentials or the
      node's name.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_node_status.go
    matches:
      - '"Unable to register node with API server" err="Internal error occurred" node="worker-1"'
      - Unable to register node "worker-1"
    ignores: '"Attempting to register node" node="worker-1"'

  - id: services-not-listed
    title: Kubelet has not listed Services yet
    pattern: services have not yet been read at least once
    role: symptom
    reach: node
    shows: container-not-started
    harmlessAtStartup: true
    meaning: >-
      Kubelet starts no ordinary container until it has listed Services from the API server, because it builds
      environment variables from them.
    next: >-
      If it goes on, look for kubelet's failing list of Services: the API server is unreachable, or older than kubelet.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_pods.go
    matches: "CreateContainerConfigError: services have not yet been read at least once, cannot construct envvars"
    ignores: Listed 3 services

  - id: illegal-phase-transition
    title: Kubelet refused to change a finished pod's phase
    pattern: Pod attempted illegal phase transition
    role: symptom
    reach: pod
    meaning: >-
      The API server has this pod as Failed or Succeeded, and kubelet computed another phase. It keeps the terminal one.
    next: "Find who ended the pod: the pod garbage collector, an eviction or a rejection after a kubelet restart."
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_pods.go
    matches: '"Pod attempted illegal phase transition" pod="shop/web" originalStatusPhase="Failed"'
    ignores: '"Pod phase is terminal" pod="shop/web"'

  - id: all-nodes-not-ready
    title: The controller sees every node as NotReady
    pattern: Entering master disruption mode
    role: symptom
    reach: cluster
    shows: node-not-ready
    harmlessAtStartup: true
    meaning: >-
      No node at all is Ready, so the node controller suspects its own connection and stops evicting pods. A new
      cluster passes through this once.
    next: Later in a run, look at the API server and the network, not at single nodes.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/nodelifecycle/node_lifecycle_controller.go
    matches: '"Controller detected that all Nodes are not-Ready. Entering master disruption mode"'
    ignores: '"Controller detected that some Nodes are Ready. Exiting master disruption mode"'

  - id: kubelet-started
    title: Kubelet started
    finding: kubelet restarted[ on {node}]
    pattern: ^"?Started kubelet"?$
    role: context
    reach: node
    meaning: A kubelet process finished starting. A second such line in one log is a restart.
    next: For a restart, read the lines before it for a panic, a fatal error or a stop by systemd.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/cmd/kubelet/app/server.go
    matches: '"Started kubelet"'
    ignores: Started kubelet-monitor.service

  - id: kubelet-exited
    title: Kubelet exited during start-up
    finding: kubelet[ on {node}] exits as it starts
    pattern:
      - "[Ff]ailed to run [Kk]ubelet"
      - Failed to start cAdvisor
    priority: -1
    role: symptom
    reach: node
    owner: product
    shows: component-down
    explains: [heartbeat-lost, node-not-ready, cluster-not-up, unit-failed]
    endedBy: [kubelet-started]
    meaning: >-
      Kubelet hit an error that it cannot start with, and exited. systemd will restart it, usually into the same error.
    next: Read the end of this error; it names the config, the runtime or the host feature at fault.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/cmd/kubelet/app/server.go
    matches: '"command failed" err="failed to run Kubelet: could not init cloud provider"'
    ignores: '"Starting kubelet main sync loop"'

  - id: kubelet-unprivileged
    title: Kubelet lacks the privileges that it needs
    pattern:
      - "failed to create kubelet: open /dev/kmsg: "
      - "Hint: enable KubeletInUserNamespace feature flag"
      - "[Kk]ubelet needs to run as uid"
      - Failed to start ContainerManager.*open /proc/sys/\S+ (?:permission denied|read-only file system)
    role: cause
    reach: node
    owner: infrastructure
    shows: component-down
    explains: [component-down, kubelet-exited, container-manager-failed, cluster-not-up]
    meaning: >-
      Kubelet cannot read the kernel log or set kernel parameters. It runs in an unprivileged or rootless container, or
      not as root.
    next: Make the node's container privileged, or enable the KubeletInUserNamespace feature gate.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet.go
    matches:
      - "failed to run Kubelet: failed to create kubelet: open /dev/kmsg: operation not permitted"
      - kubelet needs to run as uid `0`. It is being run as 1000
    ignores: '"Updating kernel flag failed (running in UserNS, ignoring)"'

  - id: node-address-unknown
    title: The node's own IP address could not be determined
    finding: The node IP[ of {node}] could not be determined
    pattern:
      - Unable to select an IP
      - no default routes found in "/proc/net/route"
      - not found in the host's network interfaces
      - (?:can't get ip address of node|failed to get node address from cloud provider)
      - (?:Failed to retrieve node IP|host IP unknown; known addresses)
    priority: -1
    role: symptom
    reach: node
    explains: [kubelet-unreachable]
    meaning: >-
      A component found no usable address for this node: there is no default route, --node-ip names an address that it
      lacks, or the cloud provider has not set one yet.
    next: If it lasts, compare the node's interfaces and routes with --node-ip and the Node's addresses.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_node_status.go
    matches: 'failed to validate nodeIP: node IP: "10.0.0.9" not found in the host''s network interfaces'
    ignores: "Successfully retrieved node IP: 10.0.0.9"

  - id: cloud-node-init-failed
    title: The cloud controller cannot initialise a node
    pattern:
      - "failed to get (?:instance metadata|provider ID) for node "
      - "error syncing '[^']+': failed to get (?:node modifiers|instance ID) from cloud ?provider"
    priority: -1
    role: symptom
    reach: node
    explains: [e2e-node-tainted]
    meaning: >-
      The cloud controller manager could not match the Node with a machine. The node keeps its "uninitialized" taint, so
      ordinary pods do not land on it.
    next: Compare the node's name and providerID with the machine's, and check the controller's credentials and region.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/cloud-provider/controllers/node/node_controller.go
    matches: "error syncing 'worker-1': failed to get instance metadata for node worker-1: instance not found, requeuing"
    ignores: Successfully initialized node worker-1 with cloud provider

  - id: csinode-init-waiting
    title: Kubelet cannot publish its CSINode yet
    pattern:
      - Failed to initialize CSINode
      - CSINode is not yet initialized
    priority: -3
    role: context
    reach: node
    explains: [node-not-ready]
    meaning: >-
      Kubelet creates a CSINode object at start, and stays NotReady until that works. It needs the API server and its
      own Node, so a few failures are usual.
    next: If it lasts, read why the node cannot register.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/csi/csi_plugin.go
    matches: "Failed to initialize CSINode: error updating CSINode annotation"
    ignores: CSINode is initialized

  - id: pod-status-not-sent
    title: Kubelet could not publish a pod's status
    pattern: Failed to (?:update|get) status for pod(?:"| ")
    priority: -3
    role: context
    reach: pod
    meaning: >-
      Kubelet failed to read or patch the pod in the API server, and retries within ten seconds. Until then, tests and
      controllers see the pod's old state.
    next: Read the end of the error, and see whether a later update for the pod went through.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/status/status_manager.go
    matches: '"Failed to update status for pod" pod="shop/web" err="failed to patch status"'
    ignores: '"Status for pod updated successfully" pod="shop/web"'

  - id: container-status-regressed
    title: Kubelet saw a finished container come back to life
    pattern: container \S+ attempted illegal transition to non-terminated state
    priority: -1
    role: symptom
    reach: pod
    meaning: >-
      The newly computed status shows a container as waiting or running that had ended and must not restart. Kubelet
      drops that update, so the pod's status may be stale.
    next: Check whether the runtime removed the dead container early, or kubelet had just restarted.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/status/status_manager.go
    matches: '"Status update on pod aborted" err="terminated container web attempted illegal transition to non-terminated state"'
    ignores: container web terminated

  - id: mirror-pod-failed
    title: Kubelet could not update a static pod's mirror
    pattern:
      - "Failed (?:creating a|deleting(?: a)?) mirror pod"
      - Unable to register mirror pod because node is not registered yet
    priority: -3
    role: context
    reach: pod
    meaning: >-
      The copy of a static pod in the API server could not be written or removed. The pod itself runs regardless, but
      kubectl does not show it correctly. This is usual until the API server is up.
    next: If a wait for control-plane pods timed out, read the error here.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet.go
    matches: '"Failed creating a mirror pod" err="no PriorityClass with name system-node-critical was found"'
    ignores: '"Creating a mirror pod for static pod"'

  - id: node-slow-to-ready
    title: A new node is still not Ready after two minutes
    pattern: Node not becoming ready in time after startup
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      Kubelet checks its readiness rapidly just after it starts, and has now fallen back to its usual pace without
      having become Ready.
    next: The node's Ready condition says what is missing, most often the network plugin.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_node_status.go
    matches: '"Node not becoming ready in time after startup"'
    ignores: '"Fast updating node status as it just became ready"'

  - id: node-shutdown-manager-failed
    title: Graceful node shutdown is not active
    pattern:
      - Failed to start node shutdown manager
      - Unable to watch the node for shutdown events
    priority: -3
    role: context
    reach: node
    meaning: >-
      Kubelet could not get a delay from systemd-logind or hear its signals. It runs on, but pods will not be stopped in
      order when the machine shuts down.
    next: Only tests of node shutdown need it. Check D-Bus and logind's InhibitDelayMaxSec.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet.go
    matches: '"Failed to start node shutdown manager" err="timed out"'
    ignores: '"Creating node shutdown manager"'
