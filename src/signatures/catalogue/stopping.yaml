# Stopping containers and pods.
version: 1
signatures:
  - id: container-stop-timeout
    title: A container does not stop
    finding: A container[ on {node}] does not stop when killed
    pattern:
      - (?:StopContainer|StopPodSandbox|KillContainerError|KillPodSandboxError).*(?:DeadlineExceeded|deadline exceeded)
      - did not receive an exit event
      - failed to exit within \S+ (?:seconds )?of (?:kill|SIGKILL)
      - "[Aa]n error occurs during waiting for container .*to be (?:killed|stopped)"
      - failed to (?:kill|stop) container .*(?:context canceled|deadline exceeded)
      - failed to get container '?stopped'? status
      - (?:StopContainer|KillContainerError|KillPodSandboxError).*operation timeout
      - Container termination failed with gracePeriod.*(?:DeadlineExceeded|deadline exceeded)
      - did not kill the pod within specified grace period
    role: symptom
    reach: pod
    owner: infrastructure
    shows: pod-not-stopping
    explains: [pod-not-stopping]
    meaning: >-
      The runtime tried to stop and kill the container, but saw no exit before the timeout. Its process is stuck in the
      kernel, or its shim is hung. The pod stays Terminating.
    next: Look for hung tasks and dead mounts in the kernel log.
    source: https://github.com/containerd/cri/issues/1427
    matches:
      - '"StopContainer from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"'
      - 'failed to kill container "ab12": context canceled: unknown'
    ignores: StopContainer for "ab12" with timeout 30 (s)

  - id: grace-period-expired
    title: A container ignored its stop signal
    pattern:
      - with stop signal timed out
      - failed to exit within \S+ (?:seconds )?of signal \d+
      - Kill container "[^"]+" after timeout
    role: context
    reach: pod
    meaning: >-
      The container was still running at the end of its grace period, so the runtime kills it. Its process does not
      handle SIGTERM, which makes the pod slow to stop.
    next: It matters if a test waits for the pod's deletion for less than the grace period.
    source: https://github.com/cri-o/cri-o/blob/f954a17e50/internal/oci/runtime_oci.go
    matches: "Stopping container ab12 with stop signal timed out: timeout reached after 30 seconds"
    ignores: Stopping container ab12 with stop signal terminated

  - id: pod-kill-failed
    title: Kubelet could not stop the pod
    finding: The pod cannot be stopped[ on {node}]
    pattern:
      - FailedKillPod
      - error killing pod
      - KillPodSandboxError
      - StopPodSandbox .*from runtime service failed
      - Failed to stop sandbox
      - StopContainer .*from runtime service failed
      - Kill container failed
      - KillContainerError
      - unknown error after kill
      - '[Cc]annot (?:kill|stop) container:? \w+'
      - failed to "Kill(?:Container|PodSandbox)" for
      - (?:KillPod|killContainer for pod|killPodWithSyncResult) failed
      - Container termination failed with gracePeriod
      - '[Ee]viction manager: pod (?:\S+ )?failed to evict'
    unless:
      - code = NotFound
      - with ID starting with \w+ not found
      - "[Nn]o such container"
    priority: -2
    role: symptom
    reach: pod
    shows: pod-not-stopping
    meaning: Stopping or killing the pod's containers or sandbox failed, so it is stuck Terminating until a retry works.
    next: The wrapped error says whether the runtime or the network teardown failed.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet.go
    matches: "FailedKillPod: error killing pod: rpc error: code = Unknown desc = busy"
    ignores: '"Killing container with a grace period" pod="shop/web"'

  - id: mount-point-busy
    title: A pod's directory or namespace is still in use
    pattern: (?:unlinkat|remove|rmdir|unmount) "?/(?:var/)?(?:run|lib)/\S+ device or resource busy
    unless: /tmpmounts/
    priority: -2
    role: symptom
    reach: pod
    meaning: >-
      Clean-up could not remove a mount point, because it is still mounted, often in another container that mounts the
      host's directories. If it lasts, the pod stays Terminating.
    next: Search /proc/*/mountinfo on the node for the path, and check the mount propagation of hostPath volumes.
    source: https://github.com/containerd/containerd/issues/6143
    matches: "remove netns: unlinkat /var/run/netns/cni-1: device or resource busy"
    ignores:
      - "remove /var/run/netns/cni-1: done"
      - "remove /var/lib/containerd/tmpmounts/containerd-mount1: device or resource busy"

  - id: container-removal-failed
    title: A dead container or sandbox could not be removed
    pattern:
      - Remove(?:Container|PodSandbox) .*from runtime service failed
      - Failed to remove (?:container|sandbox)(?:"| "| \w{12})
      - Container garbage collection failed
    unless: NotFound|[Nn]o such container|not found|removing state|already in progress
    priority: -2
    role: symptom
    reach: pod
    meaning: >-
      Kubelet asked the runtime to delete a container or sandbox that it no longer needs, and will ask again. Leftovers
      use disk and can keep a pod from going away.
    next: If the same id repeats, read the runtime's lines for it.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kuberuntime/kuberuntime_gc.go
    matches: '"Failed to remove sandbox" err="rpc error: code = Unknown desc = sandbox is not fully stopped" sandboxID="ab12"'
    ignores: '"Failed to remove container" err="rpc error: code = NotFound"'

  - id: pod-awaits-predecessor
    title: A pod waits for its earlier instance to stop
    pattern: (?<=pod "[^"]+" )is pending termination
    priority: -1
    role: context
    reach: pod
    meaning: >-
      Kubelet will not start a pod while an older one of the same name is still being killed. Static pods go through
      this each time their manifest changes.
    next: It should end within the old pod's grace period. If not, find which of its containers does not stop.
    source: https://github.com/kubernetes/kubernetes/pull/98424
    matches: '"Error syncing pod, skipping" err="pod \"etcd-a_kube-system\" is pending termination"'
    ignores: Pod is terminating

  - id: pod-cleanup-failed
    title: Kubelet's housekeeping of removed pods failed
    pattern:
      - Failed cleaning pods
      - Failed cleaning up orphaned pod (?:directories|user namespaces)
      - Failed to remove orphaned pod (?:sub)?dir
    priority: -3
    role: context
    reach: node
    explains: [pod-not-stopping]
    meaning: >-
      Every two seconds kubelet removes what deleted pods left on the node, and this round stopped at an error. The next
      round tries again.
    next: "If it repeats, read the error: a runtime that does not answer, or a directory that is still mounted."
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet.go
    matches: '"Failed cleaning pods" err="some directory remains"'
    ignores: '"SyncLoop (housekeeping) end"'
