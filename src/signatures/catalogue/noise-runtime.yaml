# Lines that container runtimes log on healthy nodes.
version: 1
signatures:
  - id: shim-cleanup
    title: containerd cleaned up after a shim
    pattern:
      - cleaning up after shim disconnected
      - cleaning up dead shim
      - cleanup warnings time=.*starting signal loop
      - copy shim log.*file already closed
      - "stream copy error: .*(?:file already closed|reading from a closed fifo)"
      - ^"?ignoring event"? .*topic="?/tasks/delete
      - ^"?shim (?:disconnected|reaped)\b
      - "cleanup: failed to unmount (?:IPC|secrets): .*(?:no such file or directory|invalid argument)"
      - 'libcontainerd: failed to remove \S+ for process .*no such file or directory'
    role: noise
    reach: pod
    meaning: >-
      Harmless: this is the normal clean-up whenever a container exits, although it is often logged as a warning.
    next: To learn why the container ended, look at its exit code instead.
    source: https://github.com/containerd/containerd/pull/11815
    matches:
      - cleaning up after shim disconnected id=ab12 namespace=k8s.io
      - "stream copy error: reading from a closed fifo"
      - shim disconnected id=ab12 namespace=k8s.io
    ignores: failed to clean up after shim disconnected error="exit status 1"

  - id: shim-reply-undelivered
    title: A shim's reply or metrics came too late
    pattern:
      - failed sending message on channel.*(?:broken pipe|closed network connection)
      - 'collecting metrics for \w+.*(?:ttrpc: closed|cgroup deleted|no such (?:file|device))'
      - "ttrpc: received message on inactive stream"
    role: noise
    reach: pod
    meaning: >-
      Usually harmless: a call between containerd and a shim was still open when the container exited and the connection
      closed, or its caller had already given up.
    next: >-
      Ignore it around a container's exit. Many at once on running containers mean that containerd restarted or shims
      are slow.
    source: https://github.com/containerd/containerd/issues/11505
    matches:
      - 'failed sending message on channel error="write unix /run/containerd/s/ab12->@: write: broken pipe"'
      - 'collecting metrics for ab12 error="ttrpc: closed: unknown"'
    ignores: "failed to create shim task: ttrpc: closed"

  - id: plugin-skipped
    title: containerd skipped an optional plugin
    pattern:
      - skip loading plugin.*
      - could not use snapshotter \w+ in metadata plugin.*
      - failed to load plugin.{0,20}io\.containerd\.snapshotter\.v1\.(?:devmapper|aufs|btrfs|zfs|blockfile|erofs).*
      - failed to load plugin.{0,20}io\.containerd\.internal\.v1\.opt.*
      - skipping tracing processor initialization
      - failed to initialize a tracing processor
      - failed to load plugin.{0,20}io\.containerd\.(?:tracing\.processor|internal\.v1\.tracing).*
      - Your kernel does not support (?:swap memory limit|cgroup (?:rt|blkio)|CPU realtime)
      - "(?<=loading plugin.{0,400}): skip plugin"
    unless: too many open files|no space left|input/output error
    priority: 1
    role: noise
    reach: node
    meaning: >-
      Harmless: containerd tries every built-in snapshotter and optional plugin at start, and skips the unused ones
      that the host does not support.
    next: Nothing, unless the config selects this very plugin.
    source: https://github.com/actions/actions-runner-controller/issues/3158
    matches: skip loading plugin "io.containerd.snapshotter.v1.zfs"... error="skip plugin"
    ignores: failed to load plugin io.containerd.grpc.v1.cri error="invalid plugin config"

  - id: cni-absent-at-init
    title: containerd started before any CNI config existed
    pattern: failed to load cni during init.*
    priority: 1
    role: noise
    reach: node
    meaning: "Harmless at start: the network add-on writes its CNI config later, and containerd loads it then."
    next: If the node never becomes Ready, check the network add-on.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/cni_conf_syncer.go
    matches:
      - failed to load cni during init, please check CRI plugin status before setting up network for pods error="cni plugin not initialized"
    ignores: failed to reload cni configuration after receiving fs change event

  - id: task-already-finished
    title: A process had already exited when it was signalled
    pattern:
      - "process already finished: not found"
      - failed to read init pid file
      - failed to remove runc container.*exit status 255
      - Failed to pipe std(?:out|err) of container.*(?:reading from a closed fifo|file already closed)
      - Container to stop .{1,80} must be in running or unknown state
      - "failed to delete task.*(?:cannot delete a deleted process|container not created): not found"
      - failed to delete task.*NotFound desc = can not find container by id
    role: noise
    reach: pod
    meaning: "Harmless race: containerd went to stop or clean up a container that had already ended."
    next: Nothing; the container is stopped.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/container_stop.go
    matches:
      - Container to stop "ab12" must be in running or unknown state, current state "CONTAINER_EXITED"
      - 'failed to delete task error="rpc error: code = NotFound desc = cannot delete a deleted process: not found"'
    ignores:
      - Stop container "ab12" with signal terminated
      - failed to delete task error="context deadline exceeded"

  - id: cgroup-watch-gone
    title: A finished container's cgroup could not be read
    pattern:
      - failed to enable controllers \(\[
      - unable to parse "max 0" as a uint
      - error from \*cgroupsv2\.Manager\.EventChan
    role: noise
    reach: pod
    meaning: >-
      Usually harmless: containerd could not read or watch a cgroup file, because the container had ended or the
      kernel's format is newer. Only metrics are lost.
    next: Nothing, unless OOM events or container metrics are missing.
    source: https://github.com/containerd/containerd/blob/301026e58c/cmd/containerd-shim-runc-v2/task/service.go
    matches: 'error from *cgroupsv2.Manager.EventChan error="failed to add inotify watch: no such file or directory"'
    ignores: "cgroup controllers enabled: cpu memory"

  - id: runtime-config-deprecated
    title: containerd's config uses an old setting
    pattern:
      - is deprecated since containerd v
      - Ignoring unknown key in TOML
      - Configuration migrated from version
      - in CRI config which is incompatible with transfer service
    role: noise
    reach: node
    meaning: "Harmless for now: containerd still starts with this deprecated or unknown config key."
    next: Update the config before the next major version, and check that an ignored key was not needed.
    source: https://github.com/containerd/containerd/blob/301026e58c/cmd/containerd/server/config/config.go
    matches: Ignoring unknown key in TOML for plugin key="systemd_cgroup"
    ignores: loading config file /etc/containerd/config.toml

  - id: image-not-unpacked
    title: A preloaded image is not unpacked yet
    pattern: The image \S+ is not unpacked
    role: noise
    reach: node
    meaning: >-
      Harmless at start: the image was imported into the node without a snapshot, and is unpacked on first use. Every
      kind node logs this.
    next: Nothing, unless creating a container from it fails.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/images/check.go
    matches: The image registry.example/pause:3.10 is not unpacked.
    ignores: failed to unpack image registry.example/pause:3.10

  - id: sysctl-skipped
    title: A default sysctl does not apply to a host-network pod
    pattern: Skipping invalid sysctl .*not allowed with host (?:net|ipc) enabled
    role: noise
    reach: pod
    meaning: "Harmless: CRI-O leaves out one of its default sysctls for a pod that shares the host's namespace."
    next: Nothing; the pod starts without it.
    source: https://github.com/cri-o/cri-o/blob/f954a17e50/server/sandbox_run_freebsd.go
    matches: "Skipping invalid sysctl {net.ipv4.ping_group_range 0 100}: not allowed with host net enabled"
    ignores: 'forbidden sysctl: "kernel.msgmax" not allowlisted'

  - id: crio-annotations-notice
    title: CRI-O lists the annotations that a workload may use
    pattern: Allowed annotations are specified for workload
    role: noise
    meaning: >-
      Harmless: CRI-O prints this at warning level for each container when its configuration allows extra annotations.
    next: Read on to the next lines of the same request.
    source: https://github.com/cri-o/cri-o/issues/8887
    matches: Allowed annotations are specified for workload [io.kubernetes.cri-o.Devices]
    ignores: annotation is not allowed for workload

  - id: grpc-connection-closed
    title: A gRPC connection was closed
    pattern: 'loopyWriter\.run returning\. connection error: desc = "transport is closing"'
    role: noise
    meaning: >-
      Harmless: gRPC's writer notes that its connection has ended, which happens after every short-lived call, as to a
      CSI driver.
    next: A call that failed has an error line of its own. Look for that instead.
    source: https://github.com/kubernetes-sigs/vsphere-csi-driver/issues/341
    matches: 'transport: loopyWriter.run returning. connection error: desc = "transport is closing"'
    ignores: "rpc error: code = Unavailable desc = transport is closing"

  - id: crio-first-start
    title: CRI-O finds no state from an earlier run
    pattern:
      - 'whether cri-o should wipe (?:images|containers): version file \S+ not found'
      - 'Remove /var/lib/crio/clean\.shutdown: no such file'
    role: noise
    meaning: "Harmless: CRI-O looks for the marker files of its last run, which do not exist on a new node."
    next: Nothing to do on a node's first boot.
    source: https://github.com/cri-o/cri-o/blob/f954a17e50/server/server.go
    matches: "Error encountered when checking whether cri-o should wipe images: version file /var/lib/crio/version not found"
    ignores: Starting CRI-O

  - id: cni-cache-miss
    title: CRI-O has no cached network config for a pod
    pattern:
      - '[Ee]rror loading cached network config: network "[^"]+" not found in CNI cache'
      - "[Ff]alling back to loading from existing plugins on disk"
    role: noise
    meaning: >-
      Harmless: the copy of the CNI config that is kept for each pod was absent, so the runtime reads the config
      directory.
    next: Only an error of the network plugin after it would matter.
    source: https://github.com/cri-o/ocicni/pull/68
    matches: 'Error loading cached network config: network "multus-cni-network" not found in CNI cache'
    ignores: Error loading CNI config list file
