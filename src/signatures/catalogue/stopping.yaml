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
