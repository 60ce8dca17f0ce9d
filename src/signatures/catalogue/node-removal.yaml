# Nodes that are deleted, drained, shut down or rebooted, and what that does to their pods.
version: 1
signatures:
  - id: node-delete-request
    title: A client deleted the Node
    finding: Node[ {node}] was deleted
    pattern:
      - verb="(?:DELETE|delete)" URI="/api/v1/nodes/(?<node>[\w.-]+)[^/"]*".* resp=20\d
      - \bDELETE /api/v1/nodes/(?<node>[\w.-]+)[^/ ]* .*\b20\d\b
    role: cause
    reach: node
    owner: infrastructure
    shows: node-removed
    explains: [node-deletion-noticed, node-object-missing, pod-removed, pod-unscheduled, connection-failed]
    within: 10m
    meaning: >-
      The API server accepted a request to delete this Node. The pods on it are garbage-collected within about a
      minute.
    next: >-
      The user agent and source address say who removed it: an autoscaler, the cloud controller, a test or a person.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apiserver/pkg/server/httplog/httplog.go
    matches: '"HTTP" verb="DELETE" URI="/api/v1/nodes/worker-1" latency="3ms" userAgent="kubectl/v1.33.0" resp=200'
    ignores: '"HTTP" verb="DELETE" URI="/api/v1/nodes/worker-1" latency="3ms" userAgent="kubectl/v1.33.0" resp=404'

  - id: node-deletion-noticed
    title: The control plane saw a node deleted
    finding: Node[ {node}] was deleted
    pattern:
      - (?:Noticed node deletion|Controller observed a Node deletion|Delete event for node)".* node="(?<node>[^"]+)"
      - '(?:Noticed node deletion|Controller observed a Node deletion): "?(?<node>[\w.-]+)'
      - Removing Node (?<node>[\w.-]+) from Controller
    role: cause
    reach: node
    owner: infrastructure
    shows: node-removed
    explains: [pod-removed, node-object-missing, pod-unscheduled, connection-failed]
    within: 10m
    meaning: A controller or the scheduler noticed that the Node object was removed from the cluster.
    next: Find the DELETE request in the API server's or the audit log to learn who sent it.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/nodelifecycle/node_lifecycle_controller.go
    matches:
      - '"Controller observed a Node deletion" logger="node-lifecycle-controller" node="worker-1"'
      - "RemovingNode: Node worker-1 event: Removing Node worker-1 from Controller"
    ignores: '"Controller observed a new Node" node="worker-1"'

  - id: node-instance-gone
    title: The node's machine no longer exists
    finding: The cloud instance of node[ {node}] is gone
    pattern:
      - 'eleting node since it is no longer present in cloud provider(?:: (?<node>[\w.-]+))?'
      - Deleting node (?<node>[\w.-]+) because it does not exist in the cloud provider
    role: cause
    reach: node
    owner: infrastructure
    shows: node-removed
    explains: [node-delete-request, node-deletion-noticed, heartbeat-lost, pod-removed]
    within: 10m
    meaning: The cloud controller found that the node's instance was terminated or preempted, and deletes the Node.
    next: Check the cloud's activity log for a spot reclaim, an auto-repair or a scale-in.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/cloud-provider/controllers/nodelifecycle/node_lifecycle_controller.go
    matches: "deleting node since it is no longer present in cloud provider: worker-1"
    ignores: Successfully initialized node worker-1 with cloud provider

  - id: pod-garbage-collected
    title: The pod garbage collector deleted the pod
    finding: The pod was garbage-collected[, as its node {gone} does not exist]
    pattern:
      - Found orphaned Pod assigned to the Node(?:.* node="(?<gone>(?<node>[^"]+))")?
      - Forced deletion of orphaned Pod
      - PodGC is force deleting Pod
      - "(?:PodGC|GCPControllerManager): node no longer exists"
    role: symptom
    reach: pod
    shows: pod-removed
    meaning: >-
      The pod garbage collector force-deleted this pod, as it does when the pod's node was removed or is out of
      service, and when the cluster has too many finished pods.
    next: Look about a minute earlier for the node's deletion.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/podgc/gc_controller.go
    matches: '"Found orphaned Pod assigned to the Node, deleting" pod="shop/web" node="worker-1"'
    ignores: '"GC''ing orphaned"'

  - id: taint-eviction
    title: The pod was evicted by a NoExecute taint
    finding: The pod was evicted because its node has a NoExecute taint
    pattern:
      - NoExecuteTaintManager is deleting [Pp]od
      - "Taint manager: deleting due to NoExecute taint"
      - Marking for deletion Pod
      - ^"Deleting pod"(?= .*controller="taint-eviction-controller")
    role: symptom
    reach: pod
    shows: pod-removed
    meaning: >-
      The pod's node has a NoExecute taint that the pod does not tolerate any longer, usually not-ready or unreachable
      after five minutes, so it is evicted.
    next: Find when and why the node became NotReady, or which test tainted it.
    facts: [node.taints, pod.placement]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/tainteviction/taint_eviction.go
    matches: "TaintManagerEviction: Marking for deletion Pod shop/web"
    ignores: "TaintManagerEviction: Cancelling deletion of Pod shop/web"

  - id: node-cordoned
    title: The node was cordoned
    finding: Node[ {node}] was cordoned
    pattern:
      - 'Node (?<node>[\w.-]+) status is now: NodeNotSchedulable'
      - node="(?<node>[^"]+)" event="NodeNotSchedulable"
      - node/(?<node>[\w.-]+) cordoned
    role: context
    reach: node
    explains: [pod-unscheduled, pod-removed]
    within: 30m
    endedBy: [node-uncordoned]
    meaning: The node was marked unschedulable, which is the first step of a drain.
    next: "See who cordoned it: an upgrade, an autoscaler or a disruptive test."
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/events/event.go
    matches: "NodeNotSchedulable: Node worker-1 status is now: NodeNotSchedulable"
    ignores: node/worker-1 uncordoned

  - id: node-uncordoned
    title: The node takes pods again
    pattern:
      - 'Node (?<node>[\w.-]+) status is now: NodeSchedulable'
      - node/(?<node>[\w.-]+) uncordoned
    role: context
    reach: node
    meaning: The node's cordon was lifted, so the scheduler may use it again.
    next: Pods that were pending for lack of this node should be placed soon after.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/events/event.go
    matches: "NodeSchedulable: Node worker-1 status is now: NodeSchedulable"
    ignores: node/worker-1 cordoned

  - id: node-shutdown
    title: The node is shutting down
    finding: Node[ {node}] was shut down or preempted
    pattern:
      - imminent node shutdown
      - "[Nn]ode is shutting down"
      - Shutdown manager detected (?:new )?shutdown event
      - System is powering down
      - System is rebooting
      - compute\.instances\.preempted
      - "[Ii]nstance (?:was preempted|failed to start due to preemption)"
      - Server\.Spot(?:InstanceTermination|InstanceShutdown)
      - Power key pressed
      - Shutdown manager (?:killing pod|processing shutdown event)
      - Node is shutting, evicting pods
      - "Reason: +NodeShutdown"
      - PreemptScheduled
    role: cause
    reach: node
    owner: infrastructure
    shows: node-removed
    explains: [pod-removed, node-not-ready, heartbeat-lost, job-stopped, connection-failed, runtime-stopping]
    within: 10m
    meaning: >-
      The machine is being shut down, so kubelet terminates its pods and rejects new ones. On spot or preemptible
      instances this is the cloud taking the node back.
    next: Check the cloud's log for a preemption or maintenance. If it was the job's own node, rerun.
    source: https://github.com/kubernetes-sigs/prow/pull/117
    matches:
      - "Terminated: Pod was terminated in response to imminent node shutdown."
      - Power key pressed.
    ignores: '"Creating node shutdown manager"'

  - id: node-rebooted
    title: The node rebooted
    finding: Node[ {node}] rebooted
    pattern: Node (?<node>[\w.-]+) has been rebooted, boot id
    role: cause
    reach: node
    owner: infrastructure
    explains: [node-not-ready, heartbeat-lost, container-died, connection-failed]
    within: 10m
    meaning: Kubelet found a new boot id, so the machine restarted and every container on it with it.
    next: Read the serial console or the previous boot's journal for a kernel panic, an update or a host event.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/nodestatus/setters.go
    matches: "Rebooted: Node worker-1 has been rebooted, boot id: 0b1c"
    ignores: "Node worker-1 status is now: NodeReady"

  - id: pod-eviction-requested
    title: The pod was evicted through the API
    finding: The pod was evicted through the Eviction API
    pattern:
      - "Eviction API: evicting"
      - URI="/api/v1/namespaces/[^/]+/pods/[^/]+/eviction[^"]*".* resp=20\d
    role: cause
    reach: pod
    shows: pod-removed
    explains: [pod-removed]
    meaning: A client asked for this pod's eviction, as kubectl drain, autoscalers and deschedulers do.
    next: The request's user agent names the client. Check whether its node was being drained.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/registry/core/pod/storage/eviction.go
    matches: "EvictionByEvictionAPI: Eviction API: evicting"
    ignores: '"Eviction manager: starting control loop"'

  - id: eviction-blocked
    title: A disruption budget blocks the eviction
    finding: A PodDisruptionBudget blocks the pod's eviction
    pattern: would violate the pod's disruption budget
    role: cause
    reach: pod
    shows: pod-not-stopping
    explains: [pod-not-stopping]
    meaning: >-
      Evicting the pod would leave too few healthy replicas for its PodDisruptionBudget (PDB), so the drain waits.
    next: Find out why the other replicas are not ready. Disruption tests provoke this on purpose.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/registry/core/pod/storage/eviction.go
    matches: Cannot evict pod as it would violate the pod's disruption budget.
    ignores: Waiting for the pdb to be processed
