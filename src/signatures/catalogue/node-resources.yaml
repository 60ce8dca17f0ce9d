# A node's disk, descriptors and processes.
version: 1
signatures:
  - id: disk-full
    title: No space left on the disk
    finding: No space is left[ on {node}]
    pattern:
      - "[Nn]o space left on device"
      - "[Dd]isk quota exceeded"
      - not enough space on the disk
      - ENOSPC
      - "You don't have enough free space in "
      - Thin Pool has \d+ free (?:meta)?data blocks which is less than
      - database or disk is full
      - is (?:nearly )?out of disk space
      - (?:Node|Kubelet)OutOfDisk
    unless: System limit for number of file watchers
    priority: 1
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains:
      - image-failed
      - sandbox-failed
      - container-not-started
      - container-died
      - volume-failed
      - etcd-unavailable
      - component-down
      - node-pressure
      - build-failed
      - cluster-not-up
    within: 15m
    meaning: A write failed, or soon will, because the filesystem or its quota is full, of bytes or of inodes.
    next: "The path says which disk. Look for what filled it: images, container logs, build caches or an emptyDir."
    source: https://github.com/kubernetes-sigs/kind/issues/1413
    matches: "write /var/lib/containerd/tmp/blob: no space left on device"
    ignores: "ENOSPC: System limit for number of file watchers reached"

  - id: slow-disk
    title: Measuring disk usage was slow
    finding: Disk I/O is slow[ on {node}]
    pattern:
      - on following dirs took (?:\d+m|\d\d)[\d.]*s
      - killing cmd \[.*\b(?:du|find) .*due to timeout
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains: [sandbox-deadline, container-create-deadline, runtime-unavailable, etcd-unavailable, pod-not-ready]
    within: 10m
    meaning: >-
      cAdvisor took over ten seconds to walk a container's directories. The disk is slow or its I/O is throttled, or
      the container holds a great many files.
    next: Check the disk's IOPS limit, and whether runtime calls timed out at the same time.
    facts: []
    source: https://github.com/kubernetes/kubernetes/issues/91914
    matches: "fs: disk usage and inodes count on following dirs took 31.2s: [/var/lib/containerd/a]"
    ignores: "fs: disk usage and inodes count on following dirs took 1.2s: [/var/lib/containerd/a]"

  - id: slow-disk-scan
    title: Measuring disk usage took a moment
    pattern: "on following dirs took "
    priority: -1
    role: context
    reach: node
    meaning: cAdvisor took a second or more to measure a container's disk usage, an early sign of slow disk I/O.
    next: It matters if the times grow or many containers show it.
    source: https://github.com/google/cadvisor/blob/6a0c4f2539/lib/container/common/fsHandler.go
    matches: "du and find on following dirs took 1.4s: [/var/lib/docker/a]"
    ignores: "fs: started watching dirs"

  - id: kubelet-stalled
    title: Kubelet's main loop stood still
    finding: "kubelet[ on {node}] is starved or blocked[: housekeeping took too long, {ago}]"
    pattern: 'Housekeeping took longer than expected.* actual="(?<ago>(?:[0-9]+m[0-9]|[1-9][0-9])[0-9.]*s)"'
    # A round time is that of a call to the runtime that timed out.
    unless: 'actual="(?:\w*[05](?:\.0\d*)?|\d+m[0-2](?:\.\d+)?)s"'
    priority: 1
    role: cause
    inconclusive: true
    reach: node
    owner: infrastructure
    explains:
      - node-lease-unreachable
      - client-throttled-long
      - heartbeat-lost
      - node-not-ready
      - node-status-failed
      - kubelet-unreachable
      - volume-failed
      - sandbox-failed
      - image-failed
      - container-not-started
      - pod-not-stopping
    within: 30s
    meaning: >-
      A clean-up that takes milliseconds took ten seconds or more, and kubelet started and stopped no pod meanwhile. The
      node is short of CPU, memory or disk I/O, or the runtime was slow to answer.
    next: Look at the node's load and kernel log from when the stall began. In kind, the load is that of the job's own pod.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet.go
    matches:
      - '"Housekeeping took longer than expected" err="housekeeping took too long" expected="1s" actual="1m12.47s"'
      - '"Housekeeping took longer than expected" err="housekeeping took too long" expected="1s" actual="23.318s"'
    ignores:
      - '"Housekeeping took longer than expected" err="housekeeping took too long" expected="1s" actual="2m0.004s"'
      - '"Housekeeping took longer than expected" err="housekeeping took too long" expected="1s" actual="9.7s"'

  - id: housekeeping-slow
    title: Kubelet's housekeeping is slow
    finding: "kubelet[ on {node}] runs slowly[: housekeeping took too long, {took}]"
    pattern: Housekeeping took longer than(?:.* actual="(?<took>[\w.]+)")?
    role: symptom
    reach: node
    shows: node-pressure
    meaning: >-
      Kubelet's periodic pod clean-up overran, which blocks its main loop. The node is short of CPU or disk I/O, or the
      runtime is slow.
    next: Check the node's load and the latency of runtime calls.
    facts: []
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet.go
    matches: '"Housekeeping took longer than expected" err="housekeeping took too long" expected="1s" actual="4.1s"'
    ignores: '"SyncLoop (housekeeping) end" duration="2ms"'

  - id: inotify-exhausted
    title: An inotify limit is reached
    finding: inotify watches or instances ran out[ on {node}]
    pattern:
      - inotify.*(?:no space left on device|[Tt]oo many open files)
      - inotify resources exhausted
      - inotify watch limit reached
      - (?:fsnotify|create|creating) (?:\w+ )?watcher.*too many open files
      - "Failed to allocate directory watch: Too many open files"
      - Failed to create (?:control group )?inotify object
      - "[Uu]ser limit (?:of|on the total number of) inotify"
      - inotify (?:watch|instance)\w* (?:limit|descriptor limit)
      - (?:[Pp]lugin watcher|failed complete|Failed to start cAdvisor).*too many open files
      - System limit for number of file watchers reached
      - (?:Failed to watch directory|unable to (?:create|add) \w* ?watch|[Ee]rror (?:creating|setting up) \w* ?watch).*(?:no space left on device|too many open files)
      - failed to watch file .*no space left on device
      - "Failed to allocate manager object: Too many open files"
      - "to directory watch: No space left on device"
    priority: 1
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains: [component-down, container-died, kubelet-exited, cluster-not-up]
    within: 15m
    meaning: >-
      The kernel's limit on inotify watches or instances is used up. Despite the wording of "no space" or "too many open
      files", neither the disk nor the descriptor table is full. Many kind nodes on one host do this.
    next: Raise fs.inotify.max_user_watches and max_user_instances on the host.
    source: https://github.com/google/cadvisor/issues/1581
    matches:
      - "inotify_add_watch /sys/fs/cgroup/a: no space left on device"
      - "failed to create fsnotify watcher: too many open files"
      - "failed complete: too many open files"
      - "Failed to add /run/systemd/ask-password to directory watch: No space left on device"
    ignores: "write /var/log/a.log: no space left on device"

  - id: descriptors-exhausted
    title: Too many open files
    finding: "[{component} ]ran out of file descriptors[ on {node}]"
    pattern:
      - "[Tt]oo many open files"
      - file-max limit \d+ reached
      - No file descriptors available
    priority: 1
    role: cause
    reach: node
    owner: product
    shows: node-pressure
    explains:
      - component-down
      - connection-failed
      - api-unreachable
      - sandbox-failed
      - container-not-started
      - runtime-unavailable
    within: 10m
    meaning: >-
      The process or the system reached its limit on open file descriptors (ulimit -n), through a leak or a low limit.
    next: Check LimitNOFILE, and which files or sockets the process holds.
    source: https://github.com/kubernetes/kubernetes/issues/21513
    matches: "accept tcp [::]:443: accept4: too many open files"
    ignores: max open files set to 1000000

  - id: pids-exhausted
    title: No new process or thread can be created
    finding: Process ids ran out[ on {node}]
    pattern:
      - '(?:fork/exec \S+|fork|pthread_create failed|fork: retry): [Rr]esource temporarily unavailable'
      - failed to create new OS thread
      - "fatal error: newosproc"
      - fork rejected by pids controller
      - unable to create (?:new )?native thread
      - may need to increase max user processes
      - can't fork
      - "[Cc]annot fork"
      - "fork: retry: No child processes"
      - (?:unable to spawn stage-\d|can't start new thread|Unable to fork|failed to fork)
      - 'pthread_create(?:\(\))? failed \(11: '
      - "pthread_create failed for thread .*: Resource temporarily unavailable"
    priority: 1
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains:
      - container-not-started
      - sandbox-failed
      - container-died
      - component-down
      - runtime-unavailable
      - volume-failed
      - build-failed
    within: 10m
    meaning: >-
      fork or clone failed, usually because a PID limit was reached: the cgroup's pids.max, the user's process limit or
      the kernel's pid_max. Threads count too.
    next: Look for a process or thread leak, and compare the limits with an earlier node image.
    source: https://github.com/kubernetes/kubernetes/issues/125242
    matches: "fork/exec /usr/bin/runc: resource temporarily unavailable"
    ignores: "read /dev/stdin: resource temporarily unavailable"

  - id: keyring-exhausted
    title: The kernel's keyring quota is used up
    finding: The kernel keyring quota[ on {node}] is used up
    pattern: (?:create|join) session key(?:ring)?.*disk quota exceeded
    priority: 1
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains: [container-not-started, sandbox-failed]
    meaning: runc makes a session key for each container, and the kernel's key quota is exhausted. No disk is involved.
    next: Raise kernel.keys.maxkeys and kernel.keys.maxbytes.
    source: https://github.com/opencontainers/runc/blob/76d9cf5da5/libcontainer/keys/keyctl.go
    matches: "unable to create session key: disk quota exceeded"
    ignores: "write /data/a: disk quota exceeded"

  - id: filesystem-read-only
    title: A write hit a read-only filesystem
    finding: A write failed on a read-only filesystem[ on {node}]
    pattern: ": [Rr]ead-only file system"
    priority: -1
    role: cause
    reach: node
    explains: [container-not-started, sandbox-failed, volume-failed, container-died, image-failed]
    meaning: >-
      The path is on a read-only mount: by design, as with readOnlyRootFilesystem or an immutable node image, or
      because the kernel remounted the disk after an error.
    next: Check the mount's options, and the kernel log for filesystem errors.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/util/operationexecutor/operation_generator.go
    matches: "mkdir /var/lib/agent: read-only file system"
    ignores: mounting /proc/sys as read-only

  - id: namespaces-exhausted
    title: The node cannot create more kernel namespaces
    finding: "[{node}: ]The kernel's limit on namespaces is reached"
    pattern: 'failed to unshare [\w ]+: No space left on device'
    priority: 1
    role: cause
    reach: node
    owner: infrastructure
    explains: [sandbox-failed, container-not-started]
    meaning: >-
      The kernel refused a new namespace, because a user.max_*_namespaces limit is reached or is zero. Despite the
      words, no disk is full.
    next: Read the limits under /proc/sys/user on the node, and look for leaked sandboxes.
    source: https://github.com/opencontainers/runc/blob/76d9cf5da5/libcontainer/nsenter/nsexec.c
    matches: "nsexec-1[812]: failed to unshare remaining namespaces: No space left on device"
    ignores: "write /data/a: no space left on device"

  - id: file-permission-denied
    title: A process was refused a file
    pattern: '(?:open|mkdir|stat|lstat|chown|chmod|unlinkat|fork/exec|dial unix) /\S+ (?:connect: )?(?:permission denied|operation not permitted)'
    priority: -3
    role: symptom
    reach: pod
    meaning: >-
      The kernel denied access to the path. The process runs as another user than the file's owner, lacks a capability,
      or is stopped by SELinux or AppArmor.
    next: Compare the path's owner and mode with the process's user, and search the kernel log for a denial.
    source: https://github.com/kubernetes/kubernetes/pull/43690
    matches: "mkdir /data/cache: permission denied"
    ignores: opened /data/cache with permission 0755

  - id: program-not-found
    title: A program that a process runs is not installed
    pattern: executable file not found in \$PATH
    priority: -3
    role: symptom
    reach: node
    meaning: The writer of this line tried to run another program, which is missing where it runs or is not on its PATH.
    next: Check that the node's or the component's image has the program, and the PATH of the process.
    source: https://pkg.go.dev/os/exec#ErrNotFound
    matches: 'error looking for path of conntrack: exec: "conntrack": executable file not found in $PATH'
    ignores: found the executable file in $PATH

  - id: kubelet-filesystem-unknown
    title: Kubelet cannot tell which disk holds its directory
    pattern: 'could not find device with major: \d+, minor: \d+ in cached partitions map'
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      cAdvisor does not know the filesystem under kubelet's or the runtime's root, as happens with btrfs, tmpfs or NFS.
      Without its size, kubelet may refuse to start.
    next: Check what is mounted at the directory in the message, and move it to ext4 or XFS.
    source: https://github.com/kubernetes/kubernetes/issues/98009
    matches: "Failed to start ContainerManager failed to get rootfs info: could not find device with major: 0, minor: 38 in cached partitions map"
    ignores: "Filesystem partitions: map[/dev/sda1:{major:8 minor:1}]"

  - id: image-disk-stats-missing
    title: Kubelet has no figures for the image disk
    pattern:
      - Failed to get the info of the filesystem with mountpoint
      - "failed to get imageFs info: "
    priority: -3
    role: context
    reach: node
    meaning: >-
      cAdvisor has no sample for the filesystem that holds the images. For as long as that lasts, image garbage
      collection and disk eviction do not work.
    next: If it repeats after the first minute, compare the mount point with the runtime's root.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/stats/cri_stats_provider.go
    matches: '"Failed to get the info of the filesystem with mountpoint" err="no such device"'
    ignores: Got the info of the filesystem
