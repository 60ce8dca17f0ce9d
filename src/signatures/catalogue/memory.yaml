# Running out of memory, in a container or on a node.
version: 1
signatures:
  - id: oom-cgroup-kill
    title: A process was OOM-killed at its memory limit
    finding: "OOM kill: {process} hit its memory limit[ on {node}]"
    pattern:
      - 'Memory cgroup out of memory(?:: Kill(?:ed)? process \d+ \((?<process>[^)]+)\))?'
      - constraint=CONSTRAINT_MEMCG(?![^]*Memory cgroup out of memory)(?:.*,task=(?<process>[^,]+))?
      - killed as a result of limit of
    priority: 1
    role: cause
    reach: pod
    shows: container-died
    explains: [container-died, container-not-started, sandbox-failed, oom-killed, oom-event, component-down, process-killed]
    meaning: >-
      A cgroup reached its memory limit and the kernel's OOM killer killed a process in it. The node itself may have
      had memory to spare.
    next: The cgroup path holds the pod's UID and the container's id. Compare the limit with the victim's anon-rss.
    facts: [pod.exits, pod.limits, pod.command, pod.output]
    source: https://github.com/kubernetes/kubernetes/issues/56891
    matches: "Memory cgroup out of memory: Killed process 812 (server) total-vm:90000kB, anon-rss:31000kB"
    ignores: "Out of memory: Killed process 812 (server) total-vm:90000kB"

  - id: oom-node-kill
    title: The node ran out of memory
    finding: Node[ {node}] ran out of memory and the kernel OOM-killed {process}
    pattern:
      - 'Out of memory(?: \(oom_kill_allocating_task\))?: Kill(?:ed)? process \d+ \((?<process>[^)]+)\)'
      - "constraint=CONSTRAINT_NONE(?![^]*Out of memory: Kill)(?:.*,task=(?<process>[^,]+))?"
    priority: 1
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains:
      - container-died
      - component-down
      - runtime-unavailable
      - heartbeat-lost
      - node-not-ready
      - oom-killed
      - oom-event
      - system-oom
      - connection-failed
      - test-failed
      - build-failed
    within: 15m
    meaning: >-
      The whole machine was out of memory, and the kernel's OOM killer chose a victim. The victim need not be the
      process that used the memory up.
    next: Sort the task table above this line by rss to see what held the most memory.
    facts: [run.memory, node.capacity]
    source: https://github.com/docker/for-linux/issues/1001
    matches: "Out of memory: Killed process 812 (server) total-vm:90000kB, anon-rss:31000kB"
    ignores: "Memory cgroup out of memory: Killed process 812 (server)"

  - id: oomd-kill
    title: systemd-oomd killed a cgroup
    finding: systemd-oomd killed {cgroup}[ on {node}] for lack of memory
    pattern: Killed (?<cgroup>/\S+) due to memory (?:pressure|used)
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains: [container-died, component-down, runtime-unavailable, unit-killed, test-failed, build-failed]
    within: 15m
    meaning: >-
      systemd-oomd killed every process of this cgroup, because memory pressure or the use of memory and swap passed its
      limit. It acts before the kernel's OOM killer would, so the kernel log has no report.
    next: The line gives the limit. Check the ManagedOOM settings of the cgroup's slice, and what used the memory.
    source: https://github.com/systemd/systemd/blob/v252/src/oom/oomd-manager.c
    matches: Killed /system.slice/shop.service due to memory pressure for /system.slice being 71.20% > 50.00% for > 20s
    ignores: "Out of memory: Killed process 812 (server)"

  - id: oom-killer-invoked
    title: The kernel's OOM killer ran
    finding: The OOM killer ran[ on {node}]
    pattern:
      - invoked oom-killer
      - "oom_reaper: reaped process"
      - 'Killed process \d+ \(.*\).* total-vm:'
      - Memory cgroup stats for /
      - 'memory: usage \d+kB, limit \d+kB, failcnt [1-9]'
      - '\.(?:scope|slice): A process of this unit has been killed by the OOM killer'
      - score \d+ or sacrifice child
      - Out of memory and no killable processes
      - oom_kill_process(?:\.cold)?[\w.]*\+0x
      - constraint=CONSTRAINT_(?:CPUSET|MEMORY_POLICY)
    role: cause
    reach: pod
    explains: [container-died, oom-killed]
    meaning: >-
      An allocation could not be met, so the kernel's out-of-memory (OOM) killer ran. The process that invoked it only
      asked for memory last.
    next: Read the whole report for the victim, and for whether a cgroup limit or the node's memory ran out.
    source: https://github.com/kubernetes-sigs/kubespray/issues/1936
    matches: "server invoked oom-killer: gfp_mask=0xcc0(GFP_KERNEL), order=0, oom_score_adj=990"
    ignores: '"Failed to ApplyOOMScoreAdj" err="permission denied"'

  - id: oom-event
    title: The runtime saw an OOM kill
    finding: A container was OOM-killed at its memory limit[ on {node}]
    pattern: TaskOOM event
    role: cause
    reach: pod
    shows: container-died
    explains: [container-died, oom-killed, container-not-started]
    meaning: >-
      containerd was told that the kernel killed a process in this container for running out of memory. It logs this at
      info level, and no event reports it.
    next: Match the container id to its pod, and look at the memory limit and the kernel log.
    facts: [pod.exits, pod.limits, pod.command, pod.output]
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/events.go
    matches: TaskOOM event container_id:"ab12"
    ignores: TaskExit event container_id:"ab12"

  - id: oom-killed
    title: The container was OOMKilled
    finding: "A container was OOM-killed: it ran out of memory[ on {node}]"
    pattern: \bOOMKilled\b(?!"?[:=] ?false)
    unless: \[It\]|should be OOM|\[sig-\w+\] OOM
    role: cause
    reach: pod
    shows: container-died
    explains: [container-died, pod-not-ready]
    meaning: >-
      The container's status says that the kernel killed it for using more memory than its limit or the node allowed
      (OOM, exit code 137).
    next: Compare its memory limit with what it needs. The node's kernel log has the victim's size.
    facts: [pod.exits, pod.limits, pod.command, pod.output]
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/helpers.go
    matches: "OOMKilled: container app exited with code 137"
    ignores: '"State": {"Running": true, "OOMKilled": false}'

  - id: oom-during-init
    title: The memory limit is too low for the container
    finding: The memory limit is too low for the container to start
    pattern:
      - container init was OOM-killed
      - unable to set memory limit to \d+
      - Minimum memory limit allowed is
    role: cause
    reach: pod
    owner: test
    shows: container-not-started
    explains: [container-not-started, sandbox-failed]
    meaning: >-
      The memory limit is so low that runc's own init process ran out of memory (OOM), or the runtime refused it as
      below the current usage or its minimum.
    next: "Raise the limit, and check its unit: 100m is a tenth of a byte."
    facts: [pod.limits]
    source: https://github.com/opencontainers/runc/pull/5269
    matches: "unable to start container process: container init was OOM-killed (memory limit too low?)"
    ignores: container init started

  - id: system-oom
    title: Kubelet saw a system OOM
    finding: Node[ {node}] ran out of memory
    pattern:
      - System OOM encountered
      - Got sys oom event
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains: [container-died, node-not-ready, heartbeat-lost, runtime-unavailable]
    within: 10m
    meaning: >-
      The kernel's OOM killer ran because the node as a whole was out of memory, before kubelet could evict anything.
    next: Read the kernel log's report, and check the node's reserved memory and pods without limits.
    facts: [run.memory, node.capacity]
    source: https://github.com/k3s-io/k3s/issues/838
    matches: "SystemOOM: System OOM encountered, victim process: server, pid: 812"
    ignores: '"Starting OOM watcher"'

  - id: allocation-failed
    title: A memory allocation failed
    finding: Memory could not be allocated[ on {node}]
    pattern:
      - "[Cc]annot allocate memory"
      - "runtime: out of memory"
      - "fatal error: out of memory"
      - page allocation failure
      - OutOfMemoryError
      - "SLUB: Unable to allocate memory"
    priority: 1
    role: cause
    reach: node
    shows: node-pressure
    explains: [component-down, container-not-started, container-died, build-failed]
    meaning: >-
      A process asked for memory and was refused: the machine, its cgroup or a JVM's heap is out of memory, or a kernel
      limit such as the number of cgroups was reached.
    next: Check memory use at that time, and the kernel log for OOM kills.
    source: https://github.com/torvalds/linux/blob/v6.1/mm/slub.c
    matches: "fork/exec /usr/bin/runc: cannot allocate memory"
    ignores: allocated memory for 4 hugepages
