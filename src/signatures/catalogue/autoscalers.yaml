# Karpenter, the cluster autoscaler and the horizontal pod autoscaler.
version: 1
signatures:
  - id: karpenter-node-removed
    title: Karpenter is removing a node
    finding: "Node churn: Karpenter removed node[ {node}]"
    pattern:
      - ^"?(?:[Cc]ordoned node|[Dd]eleted node|tainted node)(?:"|\s+[{\w-]+["=]|$)(?:.*?\b[Nn]ode\W+(?:name\W+)?(?<node>[\w.-]+))?
      - ^"?(?:deleted machine|deleted nodeclaim)\b(?:.*?\b[Nn]ode\W+(?:name\W+)?(?<node>[\w.-]+))?
      - deprovisioning via \w+
      - disrupting (?:via \w+|nodeclaim\(s\)|node\(s\))
    role: cause
    reach: cluster
    owner: infrastructure
    shows: node-removed
    explains:
      - pod-unscheduled
      - pod-removed
      - node-not-ready
      - node-delete-request
      - node-deletion-noticed
      - cluster-not-up
      - wait-timed-out
    within: 15m
    meaning: >-
      Karpenter is cordoning, draining and terminating a node, to consolidate or because it is empty, expired or
      drifted. Its pods are evicted, and new ones stay Pending until a replacement is up.
    next: Look for launches and deletions in the minutes around the failure. Turn consolidation off for test clusters.
    source: https://github.com/kubernetes-sigs/karpenter/blob/2266468104/pkg/controllers/node/termination/controller.go
    matches:
      - 'cordoned node {"commit": "abc", "node": "i-0a1b"}'
      - deleted machine node="i-0a1b" machine="default-x7"
    ignores: found provisionable pod(s)

  - id: karpenter-node-launched
    title: Karpenter launched a node
    pattern: launched (?:machine|nodeclaim|new instance)
    role: context
    reach: cluster
    meaning: >-
      Karpenter asked the cloud for a new machine for pending pods. It takes a minute or more to become a Ready node.
    next: Many launches and deletions close together are node churn.
    source: https://github.com/kubernetes-sigs/karpenter/blob/2266468104/pkg/controllers/nodeclaim/lifecycle/launch.go
    matches: 'launched machine {"machine": "default-x7", "instance-type": "m5.large"}'
    ignores: discovered subnets

  - id: spot-interruption
    title: The cloud is taking the instance back
    finding: A cloud interruption notice drained node[ {node}]
    pattern:
      - from interruption message
      - SpotInterrupted
      - "[Ss]pot interruption (?:warning|notice)"
      - instance-terminated-no-capacity
      - Spot ITN received
    role: cause
    reach: node
    owner: infrastructure
    shows: node-removed
    explains: [node-removed, pod-removed, heartbeat-lost, job-stopped]
    within: 10m
    meaning: >-
      The cloud announced that it will stop or terminate this instance, as with a spot reclaim, and the node is
      drained.
    next: Rerun the job. Use on-demand capacity for work that cannot be interrupted.
    source: https://github.com/aws/karpenter-provider-aws/issues/4384
    matches: 'initiating delete from interruption message {"messageKind": "SpotInterruptionKind"}'
    ignores: watching interruption queue

  - id: karpenter-cannot-provision
    title: Karpenter cannot provide a node for the pod
    finding: Karpenter finds no node that fits the pod
    pattern:
      - "[Cc]ould not schedule pod"
      - no instance type (?:satisfied|has enough|met)
      - all available instance types exceed
    role: cause
    reach: cluster
    owner: infrastructure
    shows: pod-unscheduled
    explains: [pod-unscheduled]
    meaning: >-
      No NodePool and instance type satisfy the pod's resources and constraints within the pool's limits, so it cannot
      be scheduled.
    next: Compare the pod's requests, selectors and tolerations with the NodePool's requirements and limits.
    source: https://github.com/kubernetes-sigs/karpenter/blob/2266468104/pkg/controllers/provisioning/scheduling/scheduler.go
    matches: could not schedule pod error="incompatible with nodepool default"
    ignores: computed new nodeclaim(s) to fit pod(s)

  - id: autoscaler-scale-down
    title: The cluster autoscaler is removing a node
    finding: The cluster autoscaler removed node[ {node}]
    pattern:
      - 'Scale-down: removing (?:empty )?node "?(?<node>[\w.-]+)'
      - deleting pod for node scale down
      - marked the node as toBeDeleted
      - nodes? removed by cluster autoscaler
    role: cause
    reach: cluster
    owner: infrastructure
    shows: node-removed
    explains: [pod-removed, pod-unscheduled, node-delete-request, node-deletion-noticed, job-stopped]
    within: 15m
    meaning: The cluster autoscaler judged the node underused, and drains and deletes it. Pods on it are evicted.
    next: Mark pods that must not move with cluster-autoscaler.kubernetes.io/safe-to-evict=false.
    source: https://github.com/kubernetes-sigs/cluster-autoscaler/blob/33c3f97bf2/pkg/core/scaledown/actuation/actuator.go
    matches:
      - "Scale-down: removing node worker-1, utilization: 0.1"
      - "ScaleDown: nodes removed by cluster autoscaler"
    ignores: "Scale-down calculation: ignoring 2 nodes unremovable"

  - id: autoscaler-no-scale-up
    title: The cluster autoscaler will not add a node
    finding: The cluster autoscaler cannot add a node for the pod
    pattern: pod didn't trigger scale-up
    role: symptom
    reach: cluster
    shows: pod-unscheduled
    explains: [pod-unscheduled]
    meaning: The pod is unschedulable, and no node group would fit it or may grow, so it stays Pending.
    next: "The message gives each group's reason: maximum size, back-off, or a selector or taint that does not match."
    source: https://github.com/kubernetes-sigs/cluster-autoscaler/blob/33c3f97bf2/pkg/processors/status/eventing_scale_up_processor.go
    matches: "NotTriggerScaleUp: pod didn't trigger scale-up: 1 max node group size reached"
    ignores: "TriggeredScaleUp: pod triggered scale-up"

  - id: autoscaler-scale-up-failed
    title: Adding a node failed
    finding: The cluster autoscaler failed to add a node
    pattern:
      - Scale-up timed out for node group
      - Scale-up failed for group
      - Failed adding \d+ nodes
      - Disabling scale-up for node group
      - Node scale up in zones .* associated with this pod failed
      - "Failed to scale up: "
      - is not ready for scaleup - (?:backoff|unhealthy)
      - Could not launch node, launching instances
    priority: -1
    role: cause
    reach: cluster
    owner: infrastructure
    explains: [pod-unscheduled, autoscaler-no-scale-up]
    within: 30m
    meaning: >-
      The autoscaler could not add nodes: it could not size the group, the cloud refused, or they did not register in
      time. The group goes into back-off.
    next: Check the cloud's quota and capacity in that zone, and the new machines' boot logs.
    source: https://github.com/kubernetes-sigs/cluster-autoscaler/blob/33c3f97bf2/pkg/clusterstate/clusterstate.go
    matches: Scale-up timed out for node group pool-a after 15m2s
    ignores: "Scale-up: setting group pool-a size to 4"

  - id: hpa-rescaled
    title: A HorizontalPodAutoscaler changed the number of replicas
    finding: A HorizontalPodAutoscaler rescaled the workload[ to {size}][ ({why})]
    pattern:
      - 'Successfully rescaled.* desiredReplicas=(?<size>\d+) reason="(?<why>[^"]+)"'
      - 'New size: (?<size>\d+); reason: (?<why>[^"]+)'
    role: context
    reach: pod
    explains: [pod-deleted-by-controller]
    within: 30s
    meaning: The autoscaler set the workload's replicas, whatever a test or a user had set before.
    next: If a test expects another number, check whether it knows of this autoscaler.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/podautoscaler/horizontal.go
    matches: "SuccessfulRescale: New size: 1; reason: All metrics below target"
    ignores: Scaled down replica set web-5d8 from 3 to 1

  - id: hpa-no-metrics
    title: The horizontal pod autoscaler has no metrics
    pattern:
      - FailedGetResourceMetric
      - unable to get metrics for resource
      - failed to compute desired number of replicas
      - FailedGet(?:ContainerResource|Pods|Object|External)Metric
      - FailedComputeMetricsReplicas
      - did not receive metrics for (?:any ready|targeted) pods
    priority: -1
    role: symptom
    reach: pod
    meaning: >-
      The HPA cannot read the pods' usage from the metrics API, so it does not scale. That is usual for the first
      minute of a new pod.
    next: Check metrics-server, and that every container sets a request for the resource.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/podautoscaler/replica_calculator.go
    matches: "FailedGetResourceMetric: unable to get metrics for resource cpu: no metrics returned"
    ignores: "SuccessfulRescale: New size: 3"

  - id: hpa-request-missing
    title: The autoscaler finds no request to measure against
    finding: The autoscaler cannot scale, as[ container {container} of] its pod has no {resource} request
    pattern: 'missing request for (?<resource>[\w./-]+)(?: in container (?<container>[\w.-]+))?'
    role: cause
    reach: pod
    owner: test
    shows: not-reconciled
    explains: [not-reconciled, hpa-no-metrics]
    meaning: Utilization is usage over the request, so an HPA does nothing while any container of a pod has none.
    next: Give every container a request, injected sidecars too, or scale on one container's metric.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/podautoscaler/replica_calculator.go
    matches: "failed to get cpu utilization: missing request for cpu in container proxy of Pod web-0"
    ignores: "SuccessfulRescale: New size: 3; reason: cpu resource utilization (percentage of request) above target"

  - id: autoscaler-node-unregistered
    title: The autoscaler has machines without nodes
    pattern:
      - Removing (?:\d+ )?unregistered nodes?\b
      - \d+ unregistered nodes present
      - "Failed to find readiness information for "
      - Readiness for node group \S+ not found
    role: context
    reach: cluster
    meaning: >-
      A node group has machines that the autoscaler cannot match with a Node, or no nodes at all. That is usual while
      one boots. After the provisioning time, it deletes them.
    next: If it lasts, read the machine's boot log, and compare the Node's providerID with the machine's id.
    source: https://github.com/kubernetes/autoscaler/issues/593
    matches: 2 unregistered nodes present
    ignores: 2 nodes registered

  - id: metrics-scrape-failed
    title: metrics-server could not read a kubelet
    pattern:
      - Failed to scrape node
      - unable to fully (?:scrape|collect) metrics
    priority: -3
    role: symptom
    reach: node
    meaning: >-
      metrics-server got no usable metrics from this node, so kubectl top and autoscalers lack its pods. That is brief
      for a node that is joining or leaving.
    next: If it lasts, check the path to the node's port 10250 and kubelet's serving certificate.
    source: https://github.com/kubernetes-sigs/metrics-server/issues/1704
    matches: '"Failed to scrape node, timeout to access kubelet" node="worker-1" timeout="10s"'
    ignores: '"Scraping node" node="worker-1"'
