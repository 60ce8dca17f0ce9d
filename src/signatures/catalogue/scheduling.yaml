# Placing pods on nodes, and admitting them there.
version: 1
signatures:
  - id: preemption-forbidden
    title: No node has room for the pod, and it may not preempt
    finding: No node has room for the pod, and its preemptionPolicy of Never lets it evict none
    pattern: Insufficient .{0,300}not eligible due to preemptionPolicy=Never
    priority: 1
    role: cause
    reach: pod
    shows: pod-unscheduled
    explains: [pod-unscheduled, job-stopped]
    meaning: The pod's PriorityClass puts it ahead in the queue, but does not let it take the place of a running pod.
    next: If it should preempt, check the class's preemptionPolicy. Otherwise look at what fills the nodes.
    source: https://kubernetes.io/docs/concepts/scheduling-eviction/pod-priority-preemption/
    matches: "0/3 nodes are available: 3 Insufficient cpu. preemption: not eligible due to preemptionPolicy=Never."
    ignores: "0/3 nodes are available: 3 Insufficient cpu. preemption: 3 No preemption victims found for incoming pod."

  - id: unschedulable-resources
    title: No node has room for the pod
    finding: "No node has room for the pod[: too little {resource}]"
    pattern:
      - nodes are available:.*Insufficient (?<resource>[\w./-]*\w)
      - nodes are available:.*Too many pods
      - (?:No nodes are available that match|failed to fit in any node).*Insufficient
      - FailedScheduling.*Insufficient (?<resource>cpu|memory)
    role: cause
    reach: pod
    shows: pod-unscheduled
    explains: [pod-unscheduled, job-stopped]
    meaning: >-
      The scheduler found no node with enough free capacity for the pod's CPU, memory or other requests, so it stays
      Pending.
    next: Compare its requests with the nodes' allocatable resources, and look for pods left by other tests.
    facts: [pod.limits, pod.placement, node.capacity]
    source: https://github.com/kubernetes/test-infra/issues/20063
    matches: "FailedScheduling: 0/3 nodes are available: 3 Insufficient memory."
    ignores: '"Successfully bound pod to node" pod="shop/web" feasibleNodes=3'

  - id: unschedulable-node-unhealthy
    title: The pod cannot be scheduled on unhealthy nodes
    finding: The pod cannot be scheduled because nodes are not ready or are cordoned
    pattern:
      - nodes are available:.*taint \{node\.(?:cloudprovider\.)?kubernetes\.io/
      - nodes are available:.*node\(s\) were (?:not ready|unschedulable)
      - no nodes available to schedule pods
      - nodes are available:.*node\(s\) had (?:disk|memory|pid) pressure
      - no nodes are registered to the cluster
    role: symptom
    reach: pod
    shows: pod-unscheduled
    meaning: >-
      The nodes that could take the pod are not ready, unreachable, cordoned or under disk or memory pressure, and carry
      a taint for it. That is normal while a cluster comes up.
    next: Find why those nodes are tainted.
    facts: [node.taints]
    source: https://github.com/helm/chart-releaser-action/issues/86
    matches: "0/2 nodes are available: 2 node(s) had untolerated taint {node.kubernetes.io/unreachable: }."
    ignores: "0/1 nodes are available: 1 node(s) had untolerated taint {dedicated: gpu}."

  - id: unschedulable-taint
    title: The pod does not tolerate the nodes' taints
    finding: The pod does not tolerate a node's taint[ ({taint})]
    pattern: nodes are available:.*had (?:untolerated )?taint \{(?!node(?:-role|\.cloudprovider)?\.kubernetes\.io/)(?<taint>[^:}]+)
    unless: &other-refusals
      - Insufficient |Too many pods|didn't have free ports|cannot allocate all claims
      # Where the taints have no names, they may well be those of nodes that the pod does not want.
      - taint\(s\).*were unschedulable
      - PersistentVolume|persistent volumes|volume node affinity|max volume count
    role: cause
    reach: pod
    shows: pod-unscheduled
    explains: [pod-unscheduled]
    meaning: >-
      Nodes that could take the pod carry a taint that it has no toleration for, so the scheduler leaves it Pending.
    next: Compare the nodes' taints with the pod's tolerations, and find who added the taint.
    facts: [node.taints, pod.placement]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/scheduler/framework/plugins/tainttoleration/taint_toleration.go
    matches:
      - "0/2 nodes are available: 1 node(s) had untolerated taint {dedicated: gpu}, 1 node(s) didn't match Pod's node affinity/selector."
    ignores:
      - "0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }."

  - id: unschedulable-unnamed-taint
    title: The pod does not tolerate the nodes' taints, which the scheduler does not name
    finding: The pod does not tolerate a node's taint
    pattern: nodes are available:.*had (?:untolerated taint\(s\)|taints that the pod didn't tolerate)
    unless: *other-refusals
    role: cause
    reach: pod
    shows: pod-unscheduled
    explains: [pod-unscheduled]
    meaning: >-
      Nodes carry a taint that the pod has no toleration for. It may be the one that Kubernetes puts on a node that is
      not ready or is under pressure, and the control plane's own is counted too.
    next: Compare the nodes' taints with the pod's tolerations, and check the nodes' conditions.
    facts: [node.taints, pod.placement]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/scheduler/framework/plugins/tainttoleration/taint_toleration.go
    matches: "0/2 nodes are available: 1 node(s) had untolerated taint(s), 1 node(s) didn't match Pod's node affinity/selector."
    ignores: "0/2 nodes are available: 1 node(s) had untolerated taint(s), 1 node(s) didn't match PersistentVolume's node affinity."

  - id: unschedulable-volume
    title: The pod cannot be scheduled because of its volumes
    finding: The pod's volume claim keeps it from being scheduled
    pattern:
      - has unbound (?:immediate )?PersistentVolumeClaims
      - volume node affinity conflict
      - exceed max volume count
      - didn't find available persistent volumes to bind
      - nodes are available:.*persistentvolumeclaim "[^"]+" not found
      - didn't match PersistentVolume's node affinity
    role: symptom
    reach: pod
    shows: pod-unscheduled
    explains: [pod-unscheduled]
    meaning: >-
      The scheduler cannot place the pod, because its PersistentVolumeClaim is missing or not bound, or its volume is
      tied to another zone or node.
    next: Read the claim's events and the provisioner's log.
    facts: [pod.volumes]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/scheduler/framework/plugins/volumebinding/volume_binding.go
    matches:
      - "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims."
      - "0/2 nodes are available: 1 node(s) had untolerated taint(s), 1 node(s) didn't match PersistentVolume's node affinity."
    ignores: '"All PersistentVolumeClaims are bound" pod="shop/web"'

  - id: unschedulable-ports
    title: The pod's host port is taken on every node
    finding: No node has the pod's host port free
    pattern: nodes are available:.*didn't have free ports
    unless: "Insufficient "
    role: cause
    reach: pod
    shows: pod-unscheduled
    explains: [pod-unscheduled]
    meaning: The scheduler found the pod's hostPort in use on every node that could take it, so it stays Pending.
    next: Find the pod that holds the port. It is often the previous replica of a rollout, or a parallel test's.
    facts: [pod.hostPorts, pod.placement]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/scheduler/framework/plugins/nodeports/node_ports.go
    matches: "0/2 nodes are available: 2 node(s) didn't have free ports for the requested pod ports."
    ignores: "0/2 nodes are available: 2 Insufficient cpu."

  - id: unschedulable-devices
    title: No node has the devices that the pod claims
    finding: No node can satisfy the pod's ResourceClaim
    pattern: nodes are available:.*cannot allocate all claims
    role: cause
    reach: pod
    shows: pod-unscheduled
    explains: [pod-unscheduled]
    meaning: The scheduler found no free device for the pod's ResourceClaim in any ResourceSlice, so it stays Pending.
    next: Check that the DRA driver has published its ResourceSlices, and which claims hold the devices.
    facts: [pod.limits]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go
    matches: "0/2 nodes are available: 2 cannot allocate all claims."
    ignores: "0/2 nodes are available: 2 Insufficient cpu. no new claims to deallocate"

  - id: unschedulable-constraints
    title: No node fits the pod
    finding: No node fits the pod
    pattern:
      - "nodes are available: "
      - There are no nodes that your pod can schedule to
      - failed to fit in any node
      - No nodes are available that match all of
      - Unable to schedule pod; no fit
      - \d+ node\(s\) (?:didn't match|had (?:untolerated )?taint)
    priority: -1
    role: cause
    reach: pod
    owner: test
    shows: pod-unscheduled
    explains: [pod-unscheduled]
    meaning: >-
      The scheduler ruled out every node, by selector, affinity, spread or host port, so the pod stays Pending. The
      message counts the nodes for each reason.
    next: Compare the pod's constraints with the nodes' labels and taints. Scheduling tests do this on purpose.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/scheduler/framework/types.go
    matches: "0/2 nodes are available: 2 node(s) didn't match Pod's node affinity/selector."
    ignores: '"Attempting to schedule pod" pod="shop/web"'

  - id: pod-scheduling-gated
    title: The pod has a scheduling gate
    finding: The pod cannot be scheduled until its scheduling gates are removed
    pattern: Scheduling is blocked due to non-empty scheduling gates
    role: symptom
    reach: pod
    shows: pod-not-considered
    meaning: The scheduler ignores a pod while spec.schedulingGates has an entry. A quota or queue controller removes it.
    next: See which gate the pod has, and why the controller that owns it has not removed it.
    source: https://kubernetes.io/docs/concepts/scheduling-eviction/pod-scheduling-readiness/
    matches: "SchedulingGated: Scheduling is blocked due to non-empty scheduling gates"
    ignores: 'FLAG: --feature-gates=""'

  - id: pod-preempted
    title: The pod was preempted
    finding: The pod was preempted by one of higher priority
    pattern:
      - Preempted by .*on node
      - preempting to accommodate a higher priority pod
      - Preempted in order to admit critical pod
    role: cause
    reach: pod
    shows: pod-removed
    explains: [pod-removed, job-stopped]
    meaning: The scheduler or kubelet evicted this pod to make room for one of higher priority.
    next: Find the preempting pod, and why the node was full.
    source: https://github.com/kubernetes/kubernetes/blob/v1.20.2/pkg/scheduler/framework/plugins/defaultpreemption/default_preemption.go
    matches: "Preempted: Preempted by pod 1b2c on node worker-1"
    ignores: "preemption: 0/2 nodes are eligible"

  - id: pod-rejected
    title: Kubelet rejected the pod
    finding: "kubelet[ on {node}] refused to admit the pod[: insufficient {lacking}]"
    pattern:
      - 'Node didn''t have enough resource(?:: (?<lacking>[\w./-]+))?'
      - Predicate \w+ failed
      - "Pod was rejected: "
      - Pod admission denied
      - \bOutOf(?:cpu|memory|pods)\b
      - Failed to admit pod as the (?:`kubernetes\.io/os` label|OS field) doesn't match
      - Pod requires node features that are not available
    role: cause
    reach: pod
    shows: pod-removed
    explains: [pod-removed, job-stopped]
    meaning: >-
      The pod was bound to the node, but failed kubelet's own admission check for resources, ports or labels. It is
      Failed and will not be retried.
    next: Look for pods that were still terminating there, or for a pod that set nodeName itself.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/lifecycle/predicate.go
    matches:
      - "OutOfcpu: Pod was rejected: Node didn't have enough resource: cpu, requested: 500, used: 1800, capacity: 2000"
      - Failed to admit pod as the OS field doesn't match node OS
    ignores: '"Pod admitted" pod="shop/web"'

  - id: sysctl-forbidden
    title: The pod sets a sysctl that the node does not allow
    finding: kubelet[ on {node}] does not allow the pod's sysctl
    pattern:
      - "forbidden sysctl: "
      - SysctlForbidden
    role: cause
    reach: pod
    owner: test
    shows: pod-removed
    explains: [pod-removed]
    meaning: The pod asks for an unsafe sysctl that is not in this kubelet's allow list, so it is rejected.
    next: Add it to allowedUnsafeSysctls. Sysctl tests provoke this on purpose.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/sysctl/allowlist.go
    matches: 'SysctlForbidden: forbidden sysctl: "net.core.somaxconn" not allowlisted'
    ignores: setting sysctl net.ipv4.ip_forward to 1

  - id: device-allocation-failed
    title: Devices or pinned CPUs could not be allocated
    finding: kubelet[ on {node}] cannot allocate the pod's devices or CPUs
    pattern:
      - UnexpectedAdmissionError
      - Allocate failed due to
      - TopologyAffinityError
      - SMTAlignmentError
      - not enough cpus available to satisfy
    role: cause
    reach: pod
    shows: pod-removed
    explains: [pod-removed, container-not-started]
    meaning: >-
      A device plugin or the CPU, memory or topology manager could not give the pod what it asked for, so kubelet
      refused it.
    next: Check that the device plugin had registered, above all just after a kubelet restart.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/cm/admission/errors.go
    matches: Allocate failed due to no healthy devices present; cannot allocate unhealthy devices example.com/gpu
    ignores: '"Allocated devices" resourceName="example.com/gpu"'

  - id: dra-prepare-failed
    title: A DRA driver did not prepare the pod's devices
    finding: The DRA driver[ on {node}] failed to prepare the pod's resource claim
    pattern:
      - "[Ff]ailed to prepare dynamic resources"
      - NodePrepareResources? failed
      - not found in the list of registered DRA
    priority: -1
    role: cause
    reach: pod
    shows: container-not-started
    explains: [sandbox-failed, container-not-started]
    meaning: >-
      kubelet could not get the pod's ResourceClaim prepared, because the DRA driver is not registered or returned an
      error.
    next: Read the log of the driver's kubelet plugin on this node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kuberuntime/kuberuntime_manager.go
    matches: "FailedPrepareDynamicResources: Failed to prepare dynamic resources: device is busy"
    ignores: NodePrepareResources succeeded

  - id: resource-claim-not-created
    title: The pod's ResourceClaim cannot be created
    finding: The pod gets no ResourceClaim[, as its template {template} does not exist]
    pattern:
      - FailedResourceClaimCreation
      - 'PodResourceClaim \S+: resource claim template "(?<template>[^"]+)": .* not found'
    role: cause
    reach: pod
    shows: object-missing
    explains: [pod-unscheduled, pod-not-considered]
    meaning: >-
      The controller could not make a claim from the pod's ResourceClaimTemplate, and the scheduler waits for that claim.
    next: Check that the template exists in the pod's namespace, and the quota for claims.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/resourceclaim/controller.go
    matches: 'FailedResourceClaimCreation: PodResourceClaim gpu: resource claim template "a": resourceclaimtemplate "a" not found'
    ignores: Created ResourceClaim for pod web

  - id: pod-deadline-exceeded
    title: The pod or Job ran past its deadline
    finding: The pod or Job ran past its activeDeadlineSeconds
    pattern: was active (?:on the node )?longer than (?:the )?specified deadline
    role: cause
    reach: pod
    owner: test
    shows: pod-removed
    explains: [pod-removed, container-died]
    meaning: activeDeadlineSeconds ran out, so the pod or the Job's pods were killed and marked failed.
    next: See what made it slow, or raise the deadline.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/active_deadline.go
    matches: "DeadlineExceeded: Pod was active on the node longer than the specified deadline"
    ignores: "activeDeadlineSeconds: 600"

  - id: bind-failed
    title: The scheduler could not bind the pod
    pattern:
      - running (?:Pre)?Bind plugin "
      - Binding rejected
      - Failed to bind pod
      - "Internal error binding pod: "
      - "error binding volumes: "
    priority: -1
    role: symptom
    reach: pod
    shows: pod-unscheduled
    meaning: >-
      The scheduler chose a node, but binding failed: the pod was deleted meanwhile, a volume was not provisioned in
      time, or the API server refused.
    next: The plugin's name in the error says which step to follow.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/scheduler/framework/runtime/framework.go
    matches:
      - 'running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded'
      - 'error binding volumes: failed to get cached bindings for pod "shop/web"'
    ignores: '"Attempting to bind pod to node" pod="shop/web"'

  - id: devices-unhealthy
    title: None of a node's devices is healthy
    finding: Every {resource} device[ on {node}] is unhealthy
    pattern: Processed device updates for resource" resourceName="(?<resource>[^"]+)" totalCount=[1-9]\d* healthyCount=0\b
    role: cause
    reach: node
    explains: [unschedulable-resources, device-allocation-failed]
    within: 15m
    endedBy: [devices-healthy]
    meaning: The device plugin reported all its devices as unhealthy, so the node offers none of them to pods.
    next: Read the device plugin's log on this node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/cm/devicemanager/manager.go
    matches: '"Processed device updates for resource" resourceName="shop.example/gpu" totalCount=2 healthyCount=0'
    ignores: '"Processed device updates for resource" resourceName="shop.example/gpu" totalCount=2 healthyCount=2'

  - id: devices-healthy
    title: A node has healthy devices
    pattern: Processed device updates for resource" resourceName="(?<resource>[^"]+)" totalCount=\d+ healthyCount=[1-9]
    role: context
    reach: node
    meaning: The device plugin reported its devices, and the node offers the healthy ones to pods.
    next: If a pod still finds none, see which pods hold them.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/cm/devicemanager/manager.go
    matches: '"Processed device updates for resource" resourceName="shop.example/gpu" totalCount=2 healthyCount=2'
    ignores: '"Processed device updates for resource" resourceName="shop.example/gpu" totalCount=2 healthyCount=0'

  - id: device-plugin-lost
    title: Kubelet lost a device plugin
    pattern:
      - "[Ll]istAndWatch ended unexpectedly for device plugin"
      - Unable to connect to device plugin client
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      The connection to a device plugin ended, so its devices count as unhealthy until it registers again. That is
      expected when its pod is deleted or restarted.
    next: Check why the plugin's pod stopped, and whether pods that need its devices were rejected meanwhile.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/cm/devicemanager/plugin/v1beta1/client.go
    matches: '"ListAndWatch ended unexpectedly for device plugin" err="EOF" resource="shop.example/gpu"'
    ignores: '"State pushed for device plugin" resource="shop.example/gpu"'

  - id: scheduler-plugin-error
    title: A scheduler plugin returned an error
    pattern:
      - 'running (?:PreFilter|PreScore|Score|Reserve|Permit) plugins?(?: "|: )'
      - running "\w+" filter plugin
    priority: -2
    role: symptom
    reach: pod
    meaning: >-
      The attempt to schedule the pod ended in an internal error, which is not the same as finding no node. An object
      that the plugin needs may be missing from its cache. The pod is retried.
    next: If it repeats for one pod, follow the plugin's error.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/scheduler/schedule_one.go
    matches: 'running PreFilter plugin "VolumeBinding": error getting PVC shop/data'
    ignores: running the PreFilter phase

  - id: scheduler-cache-corrupted
    title: The scheduler's cache contradicts the API server
    pattern:
      - Scheduler ?cache is corrupted
      - Pod updated on a different node than previously added to
    role: cause
    reach: cluster
    owner: product
    explains: [component-down, pod-unscheduled]
    meaning: >-
      The scheduler has a pod on one node and was told that it is on another. It no longer trusts its cache and exits,
      so nothing is scheduled until it is back.
    next: "Follow the named pod: was it recreated under the same name, or bound by a second scheduler?"
    source: https://github.com/kubernetes/kubernetes/blob/v1.20.2/pkg/scheduler/internal/cache/cache.go
    matches: Schedulercache is corrupted and can badly affect scheduling decisions
    ignores: Scheduler cache is synced

  - id: scheduler-cache-step-failed
    title: The scheduler's cache did not hold what it expected
    pattern:
      - "[Ss]cheduler cache (?:AssumePod|ForgetPod|AddPod|UpdatePod|RemovePod|RemoveNode) failed"
      - Pod was added to a different node than it was assumed
      - No node info with given name found in the cache
      - Node not found when trying to remove pod
    priority: -3
    role: context
    reach: pod
    explains: [pod-unscheduled]
    meaning: >-
      The scheduler books a pod on a node before the binding is confirmed. An event arrived that does not fit that
      booking, mostly because the pod or node was deleted or the pod was queued twice.
    next: It matters if this pod stays Pending, or if nodes look full that are not.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/scheduler/schedule_one.go
    matches: '"Scheduler cache AssumePod failed" err="pod u1(shop/web) is in the cache, so can''t be assumed"'
    ignores: '"Add event for scheduled pod" pod="shop/web"'

  - id: preemption-step-failed
    title: The scheduler could not finish a preemption
    pattern:
      - Error occurred during async preemption
      - Could not add DisruptionTarget condition due to preemption
      - Cannot clear 'NominatedNodeName' field
    priority: -3
    role: context
    reach: pod
    meaning: >-
      While making room for a pod of higher priority, the scheduler failed to mark or delete a victim or to update a
      nomination. The waiting pod is tried again.
    next: Read the API error, and see whether the waiting pod was scheduled later.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/scheduler/framework/preemption/executor.go
    matches: '"Error occurred during async preemption" err="pods is gone"'
    ignores: '"Async Preemption finished completely"'

  - id: scheduler-booking-expired
    title: The scheduler never heard that its binding took effect
    pattern: ^Pod [\w.-]+/[\w.-]+ expired$
    priority: -1
    role: context
    reach: pod
    meaning: >-
      The scheduler had reserved room for this pod, saw no confirmation from the API server in time, and gave the room
      back.
    next: Check whether the pod was deleted, or the scheduler's watch lagged.
    source: https://github.com/kubernetes/kubernetes/issues/49314
    matches: Pod shop/nginx-jvn09 expired
    ignores: Pod shop/web is running
