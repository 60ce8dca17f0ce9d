# Pressure on a node, and the evictions that relieve it.
version: 1
signatures:
  - id: evicted-for-disk
    title: The pod was evicted for lack of disk
    finding: Node[ {node}] ran low on disk[ ({lacking})] and evicted the pod
    pattern:
      - 'The node was low on resource: \[?(?:(?<lacking>ephemeral-storage|nodefs|imagefs|inodes)|DiskPressure)'
      - 'The node had condition: \[DiskPressure'
      - 'node has conditions: \[DiskPressure'
      - Failed to admit pod to node.*DiskPressure
    role: cause
    reach: node
    owner: infrastructure
    shows: pod-removed
    explains: [pod-removed, container-died, job-stopped]
    meaning: >-
      The node was short of disk space or inodes for ephemeral storage, so kubelet evicted or refused this pod. The
      victim is not always what filled the disk.
    next: Look for large logs, emptyDirs and images on that node.
    source: https://github.com/kubernetes/kubernetes/issues/91600
    matches:
      - "Evicted: The node was low on resource: ephemeral-storage. Threshold quantity: 1Gi, available: 800Mi."
      - "Failed to admit pod web_shop(u1) - node has conditions: [DiskPressure]"
    ignores: "Evicted: The node was low on resource: memory."

  - id: evicted-for-memory
    title: The pod was evicted for lack of memory
    finding: Node[ {node}] ran low on memory and evicted the pod
    pattern:
      - 'The node was low on resource: \[?[Mm]emory'
      - 'The node had condition: \[MemoryPressure'
    role: cause
    reach: node
    owner: infrastructure
    shows: pod-removed
    explains: [pod-removed, container-died, job-stopped]
    meaning: >-
      The node's available memory fell below the eviction threshold, and kubelet evicted the pods furthest over their
      requests, or refused a new one.
    next: Compare the pod's usage in this message with its request, and see what else grew on the node.
    facts: [pod.events, pod.limits, run.memory]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/eviction/helpers.go
    matches: "Evicted: The node was low on resource: memory. Container app was using 900Mi, request is 100Mi."
    ignores: "Evicted: The node was low on resource: ephemeral-storage."

  - id: evicted-for-pids
    title: The pod was evicted for lack of process ids
    finding: Node[ {node}] ran low on PIDs and evicted the pod
    pattern:
      - "The node was low on resource: pids"
      - 'The node had condition: \[PIDPressure'
    role: cause
    reach: node
    owner: infrastructure
    shows: pod-removed
    explains: [pod-removed, container-died]
    meaning: The node was running out of process ids (PIDs), so kubelet evicted or refused this pod.
    next: Look for a container that leaks processes or threads.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/eviction/helpers.go
    matches: "Evicted: The node was low on resource: pids."
    ignores: "Evicted: The node was low on resource: memory."

  - id: evicted-over-storage-limit
    title: The pod exceeded its own storage limit
    finding: The pod was evicted for exceeding its ephemeral storage limit
    pattern:
      - ephemeral local storage usage exceeds the total limit
      - exceeded its local ephemeral storage limit
      - Usage of EmptyDir volume "[^"]*" exceeds the limit
    role: cause
    reach: pod
    owner: test
    shows: pod-removed
    explains: [pod-removed, container-died, job-stopped]
    meaning: >-
      The pod wrote more to disk than its ephemeral-storage limit or its emptyDir's sizeLimit allows, and kubelet
      evicted it.
    next: Raise the limit, or find what it writes.
    facts: [pod.events, pod.limits]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/eviction/helpers.go
    matches: 'Evicted: Usage of EmptyDir volume "cache" exceeds the limit "1Gi".'
    ignores: EmptyDir volume "cache" mounted

  - id: node-disk-pressure
    title: The node is under disk pressure
    finding: Node[ {node}] is under disk pressure[ ({resource})], which makes kubelet evict pods
    pattern:
      - '[Ee]viction manager: (?:attempting|must evict pod\(s\)) to reclaim(?:" resourceName="| )(?<resource>ephemeral-storage|nodefs|imagefs|inodes|containerfs)'
      - (?:Node|Kubelet)HasDiskPressure
      - Attempting to reclaim (?:ephemeral-storage|nodefs|imagefs|inodes|containerfs)
      - kubelet has disk pressure
      - when attempting to reduce (?:ephemeral-storage|nodefs|imagefs) pressure
    role: cause
    reach: node
    shows: node-pressure
    explains: [pod-removed, pod-unscheduled, unschedulable-unnamed-taint, evicted-for-disk, node-under-pressure]
    endedBy: [node-disk-relieved]
    meaning: >-
      Free disk space or inodes fell below kubelet's eviction threshold. It taints the node, deletes unused images and
      containers, and then evicts pods to free ephemeral storage.
    next: >-
      Find what filled the disk: images, container logs or emptyDir volumes. The ranking for eviction lists the largest
      users first.
    facts: [node.capacity]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/eviction/eviction_manager.go
    matches:
      - '"Eviction manager: attempting to reclaim" resourceName="ephemeral-storage"'
      - "Node worker-1 status is now: NodeHasDiskPressure"
    ignores: "Node worker-1 status is now: NodeHasNoDiskPressure"

  - id: node-memory-pressure
    title: The node is under memory pressure
    finding: Node[ {node}] is under memory pressure, which makes kubelet evict pods
    pattern:
      - '[Ee]viction manager: (?:attempting|must evict pod\(s\)) to reclaim(?:" resourceName="| )memory'
      - (?:Node|Kubelet)HasInsufficientMemory
      - Attempting to reclaim memory
    role: cause
    reach: node
    shows: node-pressure
    explains: [pod-removed, pod-unscheduled, unschedulable-unnamed-taint, evicted-for-memory, node-under-pressure]
    endedBy: [node-memory-relieved]
    meaning: >-
      Available memory fell below kubelet's eviction threshold. It taints the node and evicts the pods that are furthest
      over their memory requests.
    next: Look for pods without memory limits, and for OOM kills in the kernel's log at the same time.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/eviction/eviction_manager.go
    matches: '"Eviction manager: attempting to reclaim" resourceName="memory"'
    ignores: "Node worker-1 status is now: NodeHasSufficientMemory"

  - id: node-under-pressure
    title: The node is past an eviction threshold
    finding: Node[ {node}] is past an eviction threshold[ for {resource}], so kubelet evicts pods
    pattern:
      - EvictionThresholdMet
      - '[Ee]viction manager: (?:attempting|must evict pod\(s\)) to reclaim(?:"? (?:resourceName=")?(?<resource>[\w.-]+))?'
      - "[Ee]viction manager: eviction thresholds have been met"
      - "[Ee]viction manager: unable to evict any pods"
      - (?:Node|Kubelet)HasInsufficientPID
      - Attempting to reclaim pids
      - The node was low on compute resources
      - kubelet has insufficient (?:PID|memory) available
    priority: -1
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains:
      [
        pod-removed,
        pod-unscheduled,
        unschedulable-unnamed-taint,
        evicted-for-disk,
        evicted-for-memory,
        evicted-for-pids,
      ]
    within: 10m
    meaning: >-
      Free memory, disk or PIDs fell below kubelet's eviction threshold. It taints the node, reclaims what it can and
      then evicts pods.
    next: Find what consumed the resource in the minutes before.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/eviction/eviction_manager.go
    matches:
      - '"Eviction manager: attempting to reclaim" resourceName="pids"'
      - "Eviction manager: eviction thresholds have been met, but no pods are active to evict"
    ignores: "Node worker-1 status is now: NodeHasNoDiskPressure"

  - id: node-disk-relieved
    title: The node is not under disk pressure
    pattern: NodeHasNoDiskPressure
    role: context
    reach: node
    meaning: Kubelet reports this as it registers the node, and again when disk pressure has ended and the taint goes.
    next: If the node was under disk pressure before, pods can be scheduled on it again from here on.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/nodestatus/setters.go
    matches: "Node worker-1 status is now: NodeHasNoDiskPressure"
    ignores: "Node worker-1 status is now: NodeHasDiskPressure"

  - id: node-memory-relieved
    title: The node is not under memory pressure
    pattern: NodeHasSufficientMemory
    role: context
    reach: node
    meaning: Kubelet reports this as it registers the node, and again when memory pressure has ended and the taint goes.
    next: If the node was short of memory before, evictions for that reason end here.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/nodestatus/setters.go
    matches: "Node worker-1 status is now: NodeHasSufficientMemory"
    ignores: "Node worker-1 status is now: NodeHasInsufficientMemory"

  - id: pod-evicted
    title: Kubelet evicted the pod
    finding: kubelet[ on {node}] evicted the pod
    pattern:
      - '[Ee]viction manager: pod (?:\S+ )?is evicted successfully'
      - "[Ee]viction manager: pods ranked for eviction"
      - "^Evicted: "
    priority: -1
    role: symptom
    reach: pod
    shows: pod-removed
    meaning: Kubelet's eviction manager removed a pod to relieve memory, disk or PID pressure on the node.
    next: The "attempting to reclaim" line before it names the resource.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/eviction/eviction_manager.go
    matches: '"Eviction manager: pod is evicted successfully" pod="shop/web"'
    ignores: '"Eviction manager: no eviction thresholds were met"'

  - id: image-gc-failed
    title: The image disk is over its high threshold
    finding: The image disk[ on {node}] is nearly full
    pattern:
      - "[Ff]ailed to garbage collect required amount of images"
      - wanted to free \d+ bytes, but freed
      - FreeDiskSpaceFailed
      - Disk usage on image filesystem is (?:at \d+% which is )?over the high threshold
      - Insufficient free disk space on the node
      - wanted to free \d+, but freed
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains: [node-under-pressure, disk-full, evicted-for-disk, node-disk-pressure]
    within: 30m
    meaning: >-
      The image filesystem is over its high threshold, so kubelet's garbage collection deletes unused images. If that
      frees too little disk space, disk pressure and eviction follow.
    next: See what else is on that disk. In kind, it is the host's disk.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/events/event.go
    matches:
      - Failed to garbage collect required amount of images. Attempted to free 900 bytes, but only found 0 bytes eligible to free.
    ignores: '"Attempting to delete unused images"'

  - id: eviction-stats-missing
    title: The eviction manager has no statistics
    pattern:
      - "[Ee]viction manager: failed to (?:get (?:get )?summary stats|get HasDedicatedImageFs|construct signal|check if we have separate container filesystem)"
      - no observation found for eviction signal
    priority: -3
    role: context
    reach: node
    meaning: >-
      Kubelet could not measure a resource in this round, so it cannot evict pods for it. That is usual at start-up, and
      evicts nothing.
    next: If it goes on, follow the wrapped error to the runtime or to cAdvisor.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/eviction/eviction_manager.go
    matches: '"Eviction manager: failed to get summary stats" err="failed to list pod stats"'
    ignores: '"Eviction manager: no resources are starved"'

  - id: critical-pod-spared
    title: Kubelet will not evict a critical pod
    pattern: "[Ee]viction manager: cannot evict a critical (?:static )?pod"
    role: context
    reach: node
    meaning: >-
      The node is under pressure, and the eviction manager passed over a static or system-critical pod. It turns to the
      next pod in its ranking.
    next: Look just above for the resource that it tries to reclaim.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/eviction/eviction_manager.go
    matches: '"Eviction manager: cannot evict a critical pod" pod="kube-system/etcd"'
    ignores: '"Pod is critical" pod="kube-system/etcd"'
