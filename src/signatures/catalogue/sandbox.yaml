# Creating pod sandboxes, and reserving the names of sandboxes and containers.
version: 1
signatures:
  - id: sandbox-deadline
    title: Sandbox creation timed out
    finding: Sandbox creation hung past its deadline[ on {node}]
    pattern:
      - (?:RunPodSandbox from runtime service failed|CreatePodSandbox for pod .*failed).*(?:DeadlineExceeded|deadline exceeded)
      - (?:Failed (?:to )?create (?:pod )?sandbox|CreatePodSandboxError).*(?:DeadlineExceeded|deadline exceeded)
      - (?:RunPodSandbox from runtime service failed|Failed (?:to )?create (?:pod )?sandbox).*operation timeout
    unless: is reserved|sandbox image|plugin type=
    role: cause
    reach: pod
    owner: infrastructure
    shows: sandbox-failed
    explains: [sandbox-name-reserved, crio-name-reserved, sandbox-request-abandoned]
    within: 10m
    meaning: >-
      The runtime did not finish the pod's sandbox before kubelet's request timeout. It may still be working on the
      abandoned request, usually because of a slow disk, a hung CNI plugin or a stalled runtime.
    next: >-
      Find this pod's first RunPodSandbox in the runtime's log. If other runtime calls time out too, the runtime is
      hung; if not, look at the CNI plugin and at disk latency.
    source: https://github.com/containerd/containerd/issues/9947
    matches:
      - '"RunPodSandbox from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"'
      - "FailedCreatePodSandBox: Failed to create pod sandbox: rpc error: code = DeadlineExceeded desc = context deadline exceeded"
    ignores:
      - '"StopPodSandbox from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"'

  - id: sandbox-request-abandoned
    title: The runtime gave up on a sandbox request
    pattern:
      - RunPodSandbox for .* failed, error.*(?:context canceled|deadline exceeded)
      - "runSandbox: context was either canceled or the deadline was exceeded"
    priority: -1
    role: symptom
    reach: pod
    shows: sandbox-failed
    meaning: >-
      A RunPodSandbox call ended after kubelet had cancelled it or its deadline had passed. The error names the step at
      which the timeout struck.
    next: Compare its time with the line where the same request began, and see what else was slow in between.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/instrument/instrumented_service.go
    matches:
      - 'RunPodSandbox for name:"web" uid:"u1" namespace:"shop" failed, error error="failed to create containerd task: context canceled"'
    ignores: RunPodSandbox for name:"web" uid:"u1" namespace:"shop" returns sandbox id "ab12"

  - id: sandbox-name-reserved
    title: Sandbox name is reserved by an earlier request
    finding: An earlier sandbox request still hangs[ on {node}] and holds the name
    pattern:
      - failed to reserve sandbox name
      - (?<=name "[^"_]+_[^"_]+_[^"_]+_\d+") is reserved for
    role: symptom
    reach: pod
    owner: infrastructure
    shows: sandbox-failed
    meaning: >-
      This is a retry. An earlier RunPodSandbox for the same pod outlived kubelet's timeout and still runs in
      containerd, so its name is still reserved.
    next: >-
      The id after "is reserved for" is the first attempt's. Go back to that request and find what held it up: disk
      I/O, the CNI plugin or a mount.
    source: https://github.com/containerd/containerd/issues/4604
    matches: 'failed to reserve sandbox name "web_shop_u1_0": name "web_shop_u1_0" is reserved for "ab12"'
    ignores: failed to reserve container name "app_web_shop_u1_0"

  - id: container-create-deadline
    title: Creating or starting a container timed out
    finding: Container creation hung past its deadline[ on {node}]
    pattern:
      - (?:CreateContainer in sandbox|StartContainer) .*from runtime service failed.*(?:DeadlineExceeded|deadline exceeded)
      - (?:CreateContainerError|RunContainerError)\b.{0,60}context deadline exceeded
      - "(?:CreateCtr|createCtr): context was either canceled or the deadline was exceeded"
      - 'kubelet(?:, \S+)? +Error: context deadline exceeded'
      - "^Failed: Error: context deadline exceeded"
      - CreateContainer (?:within|in) sandbox .*failed.*(?:context canceled|deadline exceeded)
    unless: is reserved
    role: cause
    reach: pod
    owner: infrastructure
    shows: container-not-started
    explains: [container-name-reserved, crio-name-reserved]
    within: 10m
    meaning: >-
      The runtime did not create or start the container before kubelet's timeout. Unpacking a snapshot on a slow disk
      and relabelling a large volume are the usual reasons.
    next: >-
      Check disk throttling on the node, and how long the runtime's log shows this CreateContainer or StartContainer
      taking.
    source: https://github.com/cri-o/cri-o/blob/f954a17e50/server/container_create.go
    matches:
      - '"CreateContainer in sandbox from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"'
      - "Failed: Error: context deadline exceeded"
    ignores: '"StartContainer from runtime service failed" err="rpc error: code = Unknown desc = no such file"'

  - id: container-name-reserved
    title: Container name is reserved by an earlier request
    finding: An earlier CreateContainer still hangs[ on {node}] and holds the name
    pattern:
      - failed to reserve container name
      - possible concurrent CreateContainer request
      - '[Tt]he (?:container )?name "[^"]+" is already in use by'
      - (?<=name "[^"_]+_[^"_]+_[^"_]+_[^"_]+_\d+") is reserved for
    role: symptom
    reach: pod
    owner: infrastructure
    shows: container-not-started
    meaning: >-
      This is a retry. An earlier CreateContainer call passed its deadline but still runs in the runtime, and keeps the
      container's name reserved.
    next: Look about two minutes earlier for the timeout on the same container, then for a slow or throttled disk.
    source: https://github.com/containerd/containerd/issues/4604
    matches:
      - failed to reserve container name "app_web_shop_u1_0"; check if another CreateContainer request is in progress
    ignores: failed to reserve sandbox name "web_shop_u1_0"

  - id: crio-name-reserved
    title: CRI-O still holds the name for an earlier request
    finding: CRI-O[ on {node}] is still working on an earlier request for the pod
    pattern:
      - ubelet may be retrying requests that are timing out in CRI-O
      - is now ready and will be provided to the kubelet on next retry
      - Creation of \w+ \S+ not yet finished\.
      - "[Ee]rror reserving (?:pod|ctr) name "
      - ": name is reserved"
      - pod sandbox with name "[^"]+" already exists
    role: symptom
    reach: pod
    owner: infrastructure
    shows: sandbox-failed
    meaning: >-
      Kubelet is retrying a request that timed out while CRI-O is still working on it, so the name is reserved. The
      node is overloaded, or network or volume set-up is slow.
    next: Newer CRI-O names the stage that the first request is stuck at. Check that stage, and the node's load.
    source: https://github.com/cri-o/cri-o/issues/7010
    matches:
      - "error reserving ctr name k8s_app_web_shop_u1_0 for id ab12: name is reserved"
      - Creation of sandbox k8s_web_shop_u1_0 not yet finished. Currently at stage sandbox network creation.
    ignores: Releasing container name k8s_app_web_shop_u1_0

  - id: sandbox-create-failed
    title: The pod's sandbox could not be created
    finding: The pod gets no sandbox[ on {node}]
    pattern:
      - Failed (?:to )?create (?:pod )?sandbox
      - RunPodSandbox from runtime service failed
      - CreatePodSandboxError
      - CreatePodSandbox for pod .*failed
      - RunPodSandbox for .* failed, error
      - FailedCreatePodSandBox
      - failed to "CreatePodSandbox" for
      - failed to start sandbox container
      - failed to create a sandbox for pod
    priority: -2
    role: symptom
    reach: pod
    shows: sandbox-failed
    meaning: >-
      The runtime could not set up the pod's sandbox, which is its pause container and network. No container of the pod
      can start, and kubelet will retry.
    next: Read the end of the error, then the runtime's own line for the same RunPodSandbox.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kuberuntime/kuberuntime_sandbox.go
    matches:
      - '"Failed to create sandbox for pod" err="rpc error: code = Unknown desc = shim refused" pod="shop/web"'
      - 'failed to start sandbox container task "ab12": exit status 1'
    ignores: '"Created PodSandbox for pod" pod="shop/web"'

  - id: sandbox-changed
    title: The pod's sandbox died and is being recreated
    pattern: Pod sandbox changed, it will be killed and re-created
    role: symptom
    reach: pod
    shows: container-died
    meaning: >-
      The pause container stopped or lost its network, so kubelet kills and restarts the whole pod. A runtime restart,
      a node reboot or an OOM kill does this.
    next: Look just before it for the sandbox's exit in the runtime's log and for an OOM kill in the kernel log.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kuberuntime/kuberuntime_manager.go
    matches: "SandboxChanged: Pod sandbox changed, it will be killed and re-created."
    ignores: '"No sandbox for pod can be found. Need to start a new one" pod="shop/web"'

  - id: sandbox-image-failed
    title: The pause image cannot be pulled
    finding: The runtime[ on {node}] cannot get the pause image
    pattern:
      - failed to get sandbox image
      - failed pulling image "[^"]*pause
    priority: -1
    role: symptom
    reach: node
    owner: infrastructure
    shows: sandbox-failed
    explains: [sandbox-failed]
    meaning: The runtime cannot pull the sandbox (pause) image from its registry, so no pod can start on this node.
    next: >-
      Check sandbox_image in the runtime's configuration, and whether image garbage collection removed a preloaded
      copy.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/podsandbox/sandbox_run.go
    matches: 'failed to get sandbox image "localhost/pause:3.10": image is corrupt'
    ignores: Pulled image "registry.example/pause:3.10"

  - id: runtime-handler-unknown
    title: The pod's runtime handler is not configured
    finding: The runtime[ on {node}] has no handler for the pod's RuntimeClass
    pattern:
      - no runtime for "[^"]*" is configured
      - failed to find runtime handler
      - RuntimeHandler "[^"]*" not supported
    role: cause
    reach: pod
    owner: test
    shows: sandbox-failed
    explains: [sandbox-failed]
    meaning: The pod's RuntimeClass names a handler that this node's container runtime does not have in its config.
    next: >-
      Compare the RuntimeClass with the runtimes in the containerd or CRI-O configuration. Some tests provoke this on
      purpose.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/config/config.go
    matches: 'failed to get sandbox runtime: no runtime for "gvisor" is configured'
    ignores: Using runtime handler "runc"

  - id: sandbox-not-running
    title: The sandbox stopped before its container started
    pattern:
      - sandbox container "[^"]*" is not running
      - cannot join network of a non running container
    role: symptom
    reach: pod
    shows: container-not-started
    meaning: >-
      A container was being started in a sandbox whose process had already exited. The pod was being deleted, or its
      pause process was killed, often by a tiny memory limit.
    next: See whether the pod was deleted at that moment. If not, look for an OOM kill in its cgroup.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/container_start.go
    matches: 'StartContainer failed: sandbox container "ab12" is not running'
    ignores: sandbox container "ab12" is running

  - id: sandbox-status-failed
    title: Kubelet could not read a sandbox's status
    pattern:
      - "PodSandboxStatus of sandbox "
      - Unable to get pod sandbox status
      - Failed to get pod sandbox status; Skipping pod
      - "failed to get sandbox ip: "
      - "failed to read pod IP from plugin/docker: (?!.*(?:terminated container|[Nn]o such container|invalid network status))"
    unless: NotFound|not found|[Nn]o such container
    priority: -2
    role: symptom
    reach: pod
    meaning: The runtime failed to report the sandbox's state or address, so kubelet cannot sync this pod for now.
    next: Read the wrapped error, and the runtime's lines for the sandbox's id.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kuberuntime/kuberuntime_manager.go
    matches:
      - '"PodSandboxStatus of sandbox for pod" err="rpc error: code = Unknown desc = bad state" pod="shop/web"'
      - "failed to read pod IP from plugin/docker: NetworkPlugin cni failed on the status hook"
    ignores: '"PodSandboxStatus of sandbox for pod" err="rpc error: code = NotFound"'
