# The shims that supervise containerd's containers.
version: 1
signatures:
  - id: shim-unresponsive
    title: A container's shim does not answer
    finding: A containerd shim[ on {node}] is stuck
    pattern:
      - failed to handle (?:container |sandbox )?TaskExit event.*deadline exceeded
      - failed to (?:delete|shutdown) (?:shim )?task.*context deadline exceeded
      - Failed to handle backOff event .*deadline exceeded
    role: cause
    reach: pod
    owner: infrastructure
    explains: [pod-not-stopping, container-not-started, sandbox-failed, pleg-unhealthy]
    meaning: >-
      containerd timed out asking a shim about its task. The shim or runc is stuck, often on disk I/O or an unmount, so
      the container's exit is not processed.
    next: Check the kernel log for blocked tasks, and whether the same container id keeps repeating.
    source: https://github.com/containerd/containerd/blob/e51fea268d/internal/cri/server/events.go
    matches: 'failed to handle container TaskExit event error="failed to stop container: context deadline exceeded"'
    ignores: shim disconnected id=ab12

  - id: shim-events-unanswered
    title: containerd does not take a shim's events
    finding: containerd[ on {node}] is hung or starved, and does not answer its shims
    pattern: ^(?:post|forward) event\b.*context deadline exceeded
    components: [containerd]
    role: cause
    inconclusive: true
    reach: node
    owner: infrastructure
    explains: [kubelet-stalled, sandbox-failed, container-not-started, pod-not-stopping]
    within: 1m
    meaning: >-
      A shim tells containerd when a container starts or exits, and waits five seconds for each answer. It tries five
      more times, and then drops the event. Its lines reach the journal only once containerd runs again.
    next: See whether containerd's own lines stop at this time, and check the node's CPU and disk.
    source: https://github.com/containerd/containerd/blob/v2.1.9/pkg/shim/publisher.go
    matches: forward event error="context deadline exceeded"
    ignores: 'forward event error="ttrpc: closed"'

  - id: shim-slow
    title: A container's shim did not answer in time
    finding: A containerd shim[ on {node}] does not answer in time
    pattern: get state for \w+.*context deadline exceeded
    role: symptom
    reach: pod
    owner: infrastructure
    explains: [pod-not-stopping, container-not-started, sandbox-failed, pleg-unhealthy]
    meaning: >-
      containerd gives a shim two seconds to tell its task's state. On an overloaded node many miss that once, and a
      stuck one misses it every time.
    next: See whether the same id keeps repeating. If many ids occur, check the node's CPU and disk.
    source: https://github.com/containerd/containerd/blob/301026e58c/plugins/services/tasks/local.go
    matches: 'get state for ab12 error="context deadline exceeded: unknown"'
    ignores: get state for ab12 error="not found"

  - id: task-state-unknown
    title: containerd does not know a task's state
    pattern: ^unknown status status=0
    literals: unknown status
    role: context
    reach: pod
    meaning: containerd got no state from a container's shim, and reports the container as unknown.
    next: Read the "get state" error just before this line, which names the container.
    source: https://github.com/deislabs/containerd-wasm-shims/issues/207
    matches: unknown status status=0
    ignores: the probe returned an unknown status code

  - id: shim-start-failed
    title: containerd could not start a shim
    finding: containerd[ on {node}] cannot start a shim
    pattern:
      - failed to start shim
      - binary not installed "containerd-shim
    priority: -1
    role: cause
    reach: pod
    owner: infrastructure
    shows: container-not-started
    explains: [sandbox-failed, container-not-started]
    meaning: >-
      The shim process that supervises a pod's containers did not start. Its binary is missing or does not fit this
      containerd, or the node cannot fork.
    next: Check runtime_type in the containerd config and the shim binary on the node.
    source: https://github.com/containerd/containerd/blob/301026e58c/core/runtime/v2/task_manager.go
    matches: "failed to create containerd task: failed to start shim: start failed: exit status 2"
    ignores: loading plugin "io.containerd.runtime.v2.shim"

  - id: shim-connection-closed
    title: The connection to a shim closed
    pattern: "ttrpc: closed"
    unless: ^collecting metrics for
    priority: -1
    role: symptom
    reach: pod
    meaning: >-
      A containerd shim exited while a call to it was under way. One such line as a container ends is a race; many at
      once mean that shims are being killed.
    next: See whether the container was stopping anyway, and look for OOM kills.
    source: https://github.com/containerd/ttrpc/blob/4b166fb865/errors.go
    matches: 'failed to delete task error="ttrpc: closed: unknown"'
    ignores: serving... address=/run/containerd/containerd.sock.ttrpc

  - id: task-exit-unhandled
    title: containerd could not process a container's exit
    pattern:
      - failed to handle (?:container|sandbox) TaskExit event
      - "Failed to handle backOff event "
    priority: -1
    role: symptom
    reach: pod
    meaning: >-
      The process has exited, but containerd could not delete its task, and retries. Until that works, kubelet still
      sees the container as running.
    next: Read the end of the error, and check whether the container's shim is still alive.
    source: https://github.com/containerd/containerd/blob/301026e58/internal/cri/server/events.go
    matches: "failed to handle container TaskExit event: failed to stop container: failed precondition"
    ignores: received container exit event

  - id: shim-removal-failed
    title: containerd could not clean up after a task
    pattern:
      - failed to delete (?:dead shim|shim|bundle)(?:"| error=|$)
      - failed to clean up after shim disconnected
      - failed to shutdown shim task and the shim might be leaked
    priority: -3
    role: context
    reach: pod
    explains: [pod-not-stopping]
    meaning: >-
      The container is over, but removing its shim or its bundle directory failed. Two clean-ups that race cause this;
      so does a mount that is still in use, and then the shim or directory stays behind.
    next: It matters if the pod stays Terminating. Then read the error and look for the shim's process.
    source: https://github.com/containerd/containerd/blob/301026e58/core/runtime/v2/shim.go
    matches: failed to delete dead shim error="exit status 1"
    ignores: deleted dead shim
