# The container runtime as a daemon: containerd, CRI-O and Docker, and kubelet's view of them.
version: 1
signatures:
  - id: runtime-call-timeout
    title: The container runtime does not answer in time
    finding: The container runtime[ on {node}] stopped answering
    pattern:
      - \b(?:List\w+|(?:Container|PodSandbox)?Status|Version|ImageFsInfo)\b.* from (?:runtime|image) service failed.*DeadlineExceeded
      - (?:Failed to list (?:pod sandboxes|images)|ListContainers failed|ListPodSandbox failed).*DeadlineExceeded
      - (?:Unable to retrieve pods|runtime sanity check failed|Error listing containers).*DeadlineExceeded
      - (?:Failed cleaning pods|Failed to update image list|Failed to rotate container logs).*DeadlineExceeded
      - failed to get imageFs stats.*DeadlineExceeded
      - garbage collection failed.*DeadlineExceeded
      - (?:Unable to retrieve pods|List\w+ .*from runtime service failed).*context deadline exceeded
      - (?:Unable to retrieve pods|List\w+ .*from runtime service failed|Version from runtime service failed).*operation timeout
      - Failed to get container status.*DeadlineExceeded
      - Timeout trying to communicate with docker
    role: cause
    reach: node
    owner: infrastructure
    shows: runtime-unavailable
    explains:
      - runtime-down
      - pleg-unhealthy
      - sandbox-failed
      - sandbox-deadline
      - container-not-started
      - pod-not-stopping
      - node-not-ready
    within: 10m
    meaning: >-
      Even a cheap call to the container runtime hit its timeout, so containerd or CRI-O is hung, frozen or starved as
      a whole. The stall began one request timeout before this line.
    next: >-
      Find where the runtime's log falls silent, then check the kernel log for hung tasks, memory pressure and disk
      stalls.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/cri-client/pkg/remote_runtime.go
    matches:
      - '"ListPodSandbox with filter from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"'
      - '"GenericPLEG: Unable to retrieve pods" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"'
    ignores:
      - '"ExecSync cmd from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"'

  - id: runtime-socket-down
    title: The container runtime's socket does not answer
    finding: The container runtime[ on {node}] is not running
    pattern:
      - '(?:containerd|crio|dockershim|cri-dockerd|docker)\.sock"?: connect: (?:connection refused|no such file)'
      - Cannot connect to the Docker daemon
      - failed to dial "[^"]*containerd\.sock
      - from (?:runtime|image) service failed.*code = Unavailable
      - make sure you are running as root and the runtime has been started
      - Is the docker daemon running
      - (?:Failed to list pod sandboxes|Error listing containers|Failed cleaning pods).*code = Unavailable
      - cannot connect to Docker endpoint
      - (?:validate (?:service connection|CRI v1 \w+ API)|connect endpoint).*(?:code = Unavailable|deadline exceeded)
      - '\[ERROR CRI\]: container runtime is not running'
      - timeout waiting for containerd to start
      - 'containerd\.sock: timeout'
      - "Error response from daemon: grpc: the connection is unavailable"
      - createTransport failed to connect to .{0,60}containerd\.sock
      - 'error during connect: .*docker(?:\.sock|_engine)'
      - '(?:containerd|crio|dockershim|docker)\.sock"?: connect: (?:resource temporarily unavailable|connection reset)'
      - (?:unable to determine runtime API version|get remote runtime typed version failed).*code = Unavailable
    unless:
      - Registration of the \w+ container factory.*\.sock
      - unable to connect to CRI-O api service
      - "CRI-O not connected: "
    role: cause
    reach: node
    owner: infrastructure
    shows: runtime-unavailable
    explains:
      - runtime-down
      - pleg-unhealthy
      - sandbox-failed
      - container-not-started
      - pod-not-stopping
      - node-not-ready
      - kubelet-exited
    within: 10m
    endedBy: [containerd-started, crio-started]
    harmlessAtStartup: true
    meaning: >-
      Nothing listens on the runtime's socket, or the connection broke: containerd, CRI-O or the Docker daemon is down,
      has crashed, is restarting or has not started yet.
    next: Read the end of the runtime's log before this time, and its systemd unit in the journal.
    source: https://github.com/bottlerocket-os/bottlerocket/issues/2512
    matches:
      - "transport: Error while dialing: dial unix /run/containerd/containerd.sock: connect: no such file or directory"
    ignores: serving... address=/run/containerd/containerd.sock

  - id: runtime-down
    title: Kubelet considers the container runtime down
    finding: The container runtime[ on {node}] is down
    pattern:
      - container runtime is down
      - Container runtime not ready
      - Container runtime sanity check failed
    unless:
      - network state unknown
      - last seen active 2562047h
    role: symptom
    reach: node
    owner: infrastructure
    shows: runtime-unavailable
    explains: [node-not-ready, sandbox-failed, container-not-started]
    endedBy: [node-ready]
    harmlessAtStartup: true
    meaning: >-
      Kubelet has had no good answer to its runtime status check for 30 seconds. It stops syncing pods and marks the
      node NotReady.
    next: Go back to the first failed runtime call in this log, and to the runtime's own log at that time.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/runtime.go
    matches: '"Skipping pod synchronization" err="container runtime is down"'
    ignores: '"Skipping pod synchronization" err="container runtime status check may not have completed yet"'

  - id: pleg-unhealthy
    title: PLEG is not healthy
    finding: The container runtime[ on {node}] stalled, so kubelet's PLEG is unhealthy
    pattern:
      - "PLEG is not healthy(?!: pleg has yet)(?:: pleg was last seen active(?: (?<ago>[0-9hms.]+))?)?"
      - "pleg was last seen active(?: (?<ago>[0-9hms.]+))?"
    unless: last seen active 2562047h
    role: symptom
    reach: node
    owner: infrastructure
    shows: runtime-unavailable
    explains: [node-not-ready, sandbox-failed, container-not-started]
    endedBy: [node-ready]
    meaning: >-
      Kubelet's relist of containers has not finished for three minutes, so it skips pod syncs and the node goes
      NotReady. PLEG is the messenger: the container runtime is hung or overloaded.
    next: Subtract "last seen active" from this line's time, and read the runtime and kernel logs from there.
    source: https://github.com/kubernetes/kubernetes/issues/61117
    matches:
      - '"Skipping pod synchronization" err="PLEG is not healthy: pleg was last seen active 3m9s ago; threshold is 3m0s"'
    ignores: '"Skipping pod synchronization" err="PLEG is not healthy: pleg has yet to be successful"'

  - id: pleg-relist-failed
    title: PLEG cannot list the runtime's pods
    pattern:
      - "PLEG: Unable to retrieve pods"
      - getPodContainerStatuses for pod .*failed.*(?:DeadlineExceeded|deadline exceeded|Unavailable)
      - "(?=PLEG: (?:Ignoring events for pod|Write status)).*(?:code = DeadlineExceeded|code = Unavailable)"
    priority: -1
    role: symptom
    reach: node
    shows: runtime-unavailable
    explains: [pleg-unhealthy]
    meaning: >-
      Kubelet's once-a-second relist got an error from the container runtime, so it sees no container start or exit.
    next: The error says whether the runtime is down, slow or sending too large a reply.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/pleg/generic.go
    matches: '"GenericPLEG: Unable to retrieve pods" err="rpc error: code = Unknown desc = metadata store closed"'
    ignores: '"GenericPLEG: Relisting"'

  - id: evented-pleg-failed
    title: Evented PLEG lost its event stream
    finding: Evented PLEG[ on {node}] lost the runtime's event stream
    pattern:
      - "Evented PLEG: Failed to get container events"
      - Fall back to Generic PLEG relisting
    role: symptom
    reach: node
    owner: product
    explains: [container-died]
    meaning: >-
      With the EventedPLEG feature gate on, kubelet could not read container events from the runtime and goes back to
      polling.
    next: Check that the runtime supports container events and did not restart. AllAlpha=true turns the gate on.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/pleg/evented.go
    matches: '"Evented PLEG: Failed to get container events, retrying: " err="EOF"'
    ignores: '"Evented PLEG: Generated pod status from the received event"'

  - id: cri-api-unimplemented
    title: The runtime does not serve this CRI version
    finding: The runtime[ on {node}] does not serve the CRI version that kubelet needs
    pattern:
      - unknown service runtime\.v1\w*\.(?:Runtime|Image)Service
      - CRI v1 \w+ API is not implemented
      - get remote runtime typed version failed.*Unimplemented
    role: cause
    reach: node
    owner: infrastructure
    shows: runtime-unavailable
    explains: [kubelet-exited, component-down, cluster-not-up]
    meaning: >-
      The runtime answers on its socket but offers no matching CRI service. Its CRI plugin is disabled or failed to
      load, or the runtime is too old for this kubelet.
    next: Check disabled_plugins in containerd's config, and the CRI plugin's lines at its start.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/cri-client/pkg/remote_runtime.go
    matches: "rpc error: code = Unimplemented desc = unknown service runtime.v1.RuntimeService"
    ignores: "rpc error: code = Unimplemented desc = unknown method RuntimeConfig for service runtime.v1.RuntimeService"

  - id: cri-plugin-failed
    title: containerd's CRI plugin failed
    finding: containerd's CRI plugin failed to load[ on {node}]
    pattern:
      - failed to load plugin.{0,20}io\.containerd\.(?:grpc\.v1\.cri|cri\.v1)
      - Failed to run CRI service
      - failed to recover state
    role: cause
    reach: node
    owner: infrastructure
    shows: runtime-unavailable
    explains: [cri-api-unimplemented, runtime-unavailable]
    within: 30m
    meaning: >-
      containerd runs, but without the plugin that kubelet talks to. Its config is invalid, its snapshotter is unusable
      or its saved state is corrupt.
    next: Read the error field, and compare the config file with this containerd version's format.
    source: https://github.com/containerd/containerd/blob/301026e58c/plugins/cri/cri.go
    matches: 'failed to load plugin io.containerd.grpc.v1.cri error="invalid plugin config: no default runtime"'
    ignores: failed to load plugin io.containerd.snapshotter.v1.zfs error="skip plugin"

  - id: runtime-config-invalid
    title: The runtime's config or database cannot be opened
    finding: The runtime[ on {node}] cannot load its config or database
    pattern:
      - failed to load TOML
      - unable to configure the Docker daemon with file
      - waiting for response from boltdb open
      - "validating (?:root|runtime|api|network) config: "
    role: cause
    reach: node
    shows: runtime-unavailable
    explains: [runtime-unavailable, unit-failed, kubelet-exited, cluster-not-up]
    meaning: >-
      containerd, CRI-O or Docker does not start: its config file is invalid, or another copy of the daemon holds the
      lock on its database.
    next: Check the config that the job's set-up wrote, and that only one runtime daemon is running.
    source: https://github.com/containerd/containerd/blob/301026e58c/cmd/containerd/server/config/config.go
    matches: "containerd: failed to load TOML from /etc/containerd/config.toml: toml: expected character ="
    ignores: Ignoring unknown key in TOML

  - id: runtime-not-initialised
    title: containerd is still starting
    pattern: server is not initialized yet
    role: symptom
    reach: node
    shows: runtime-unavailable
    harmlessAtStartup: true
    meaning: >-
      containerd's CRI server refuses calls until it has reloaded its containers, which takes a moment after each
      start.
    next: If the node had been running, find out why containerd restarted.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/instrument/instrumented_service.go
    matches: "rpc error: code = Unknown desc = server is not initialized yet"
    ignores: containerd successfully booted in 0.04s

  - id: runtime-stopping
    title: The container runtime was told to stop
    finding: The container runtime[ on {node}] was[ restarted {lasted} after it was] stopped
    pattern:
      - Stop CRI service
      - Stopping (?:containerd\.service - )?containerd container runtime
      - Stopping (?:crio\.service - )?Container Runtime Interface for OCI
    role: cause
    reach: node
    owner: infrastructure
    shows: runtime-unavailable
    explains: [runtime-unavailable, component-restarted]
    endedBy: [containerd-starting, containerd-started, crio-started, runtime-config-invalid]
    meaning: >-
      The runtime daemon is shutting down in good order, because systemd, a script or a disruptive test asked it to.
    next: Find who stopped it in the journal, and whether it started again.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/service.go
    matches:
      - Stop CRI service
      - Stopping containerd.service - containerd container runtime...
    ignores: Start streaming server

  - id: grpc-message-too-large
    title: A gRPC message is over the size limit
    finding: A gRPC reply is larger than the limit[ on {node}]
    pattern: message larger than max
    role: cause
    reach: node
    owner: product
    explains: [runtime-unavailable, api-failed]
    meaning: >-
      A reply was too large for gRPC. Between kubelet and the runtime it means that thousands of dead containers or
      sandboxes have piled up; towards etcd, an oversized object or list.
    next: Count the exited containers on the node, or find the large object.
    source: https://github.com/grpc/grpc-go/blob/4793ad0474/rpc_util.go
    matches: "rpc error: code = ResourceExhausted desc = grpc: received message larger than max (16799999 vs. 16777216)"
    ignores: max receive message size set to 16777216

  - id: containerd-starting
    title: containerd begins to start
    pattern: ^starting containerd\b
    literals: starting containerd
    role: context
    reach: node
    meaning: A new containerd process is loading its plugins. It serves nothing until it says that it has booted.
    next: If it never says so, its last line tells where it hangs.
    source: https://github.com/containerd/containerd/blob/301026e58c/cmd/containerd/command/main.go
    matches: starting containerd revision=ab12 version=1.7.0
    ignores: Starting containerd.service - containerd container runtime...

  - id: containerd-started
    title: containerd started
    finding: containerd restarted[ on {node}]
    pattern: containerd successfully booted
    role: context
    reach: node
    meaning: The containerd daemon finished starting. A second such line in one log is a restart.
    next: For a restart, read the lines before it for a crash or a stop request.
    source: https://github.com/containerd/containerd/blob/301026e58c/cmd/containerd/command/main.go
    matches: containerd successfully booted in 0.031s
    ignores: loading plugin "io.containerd.grpc.v1.cri"

  - id: crio-started
    title: CRI-O started
    finding: CRI-O restarted[ on {node}]
    pattern: Starting CRI-O, version
    role: context
    reach: node
    meaning: The CRI-O daemon is starting. More than one in a log means that it restarted or the node rebooted.
    next: If it is not the first, see how the previous CRI-O process ended.
    source: https://github.com/cri-o/cri-o/blob/f954a17e50/internal/version/version.go
    matches: "Starting CRI-O, version: 1.31.0, git: unknown(clean)"
    ignores: "Starting container: ab12"

  - id: nri-plugin-failed
    title: An NRI plugin failed the runtime's request
    pattern:
      - NRI (?:RunPodSandbox|container (?:start|update)|(?:post-create|post-start|post-update|sandbox stop|pod removal) notification) failed
      - NRI failed to (?:stop|remove) container
      - failed to get NRI adjustment for container
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      The runtime asks its NRI plugins about each pod and container, and one of them returned an error or did not
      answer.
    next: Read the log of the NRI plugin on that node. It is usually a DaemonSet for devices or resource policies.
    source: https://github.com/containerd/containerd/blob/301026e58/internal/cri/server/sandbox_run.go
    matches: "NRI RunPodSandbox failed: rpc error: code = Unknown desc = no device"
    ignores: NRI service is disabled

  - id: docker-daemon-start-failed
    title: The Docker daemon gave up while starting
    pattern:
      - "Error starting daemon: "
      - "error initializing graphdriver: "
      - Timed out trying to connect to internal docker host
      - "failed to start daemon[:,] "
    priority: -2
    role: symptom
    reach: node
    shows: component-down
    explains: [runtime-socket-down]
    meaning: >-
      dockerd could not set up its storage or network and exited, so every later docker or kind command fails to
      connect.
    next: >-
      Read the rest of the line. Inside a job's pod, check that it is privileged and has a volume on /var/lib/docker.
    source: https://github.com/jpetazzo/dind/issues/105
    matches:
      - "Error starting daemon: error initializing graphdriver: loopback attach failed"
      - "failed to start daemon: Error initializing network controller"
    ignores: Daemon has completed initialization

  - id: pleg-events-dropped
    title: Kubelet dropped container events
    pattern:
      - Event channel is full, discard
      - Relist request channel full; dropping relist request
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      Containers changed state faster than kubelet's main loop took the news, so some was thrown away. The pods
      concerned are noticed late, at their next periodic sync.
    next: Look for what held up the sync loop, or for a burst of pods on this node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/pleg/generic.go
    matches: '"Event channel is full, discard this relist() cycle event"'
    ignores: '"GenericPLEG: Relisting"'
