# The kernel, and the machine's clock.
version: 1
signatures:
  - id: kernel-hung-task
    title: A task is blocked in the kernel
    finding: A task[ ({process})] hung in the kernel[ on {node}]
    pattern:
      - 'task (?<process>\S+(?: \S+){0,3}):\d+ blocked (?:in I/O wait )?for more than \d+ seconds'
      - "Kernel panic - not syncing: hung_task"
      - blocked for more than \d+ seconds
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains:
      - runtime-unavailable
      - pod-not-stopping
      - sandbox-deadline
      - container-create-deadline
      - etcd-unavailable
      - heartbeat-lost
      - volume-failed
      - sandbox-failed
      - container-not-started
    within: 15m
    meaning: >-
      A process has been stuck in uninterruptible sleep for the time given, nearly always waiting for disk or network
      filesystem I/O. The hung task began that long before this line.
    next: The call trace below names the filesystem or driver.
    source: https://github.com/moby/moby/issues/33012
    matches:
      - "INFO: task containerd:812 blocked for more than 122 seconds."
      - "INFO: task GC Thread:90 blocked for more than 240 seconds."
    ignores: '"echo 0 > /proc/sys/kernel/hung_task_timeout_secs" disables this message.'

  - id: kernel-lockup
    title: A CPU locked up in the kernel
    finding: A CPU locked up in the kernel[ on {node}]
    pattern:
      - soft lockup - CPU
      - detected hard LOCKUP
      - rcu_\w+ (?:self-)?detected (?:expedited )?stalls?
      - "BUG: workqueue lockup"
      - kthread starved for \d+ jiffies
      - "Kernel panic - not syncing: (?:softlockup|Hard LOCKUP)"
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains: [heartbeat-lost, runtime-unavailable, etcd-unavailable, node-not-ready, pod-not-ready]
    within: 10m
    meaning: >-
      A lockup: a CPU was stuck in kernel code for many seconds. It is a kernel bug, or the hypervisor did not run this
      virtual machine.
    next: Read the call trace, and check the host for CPU steal or a live migration.
    source: https://github.com/easzlab/kubeasz/issues/300
    matches: "watchdog: BUG: soft lockup - CPU#1 stuck for 26s! [runc:812]"
    ignores: "NMI watchdog: Enabled. Permanently consumes one hw-PMU counter."

  - id: kernel-crash
    title: The kernel crashed
    finding: The kernel crashed[ on {node}]
    pattern:
      - Kernel panic - not syncing
      - "BUG: (?:unable to handle|kernel NULL pointer)"
      - "kernel BUG at "
      - general protection fault.*\[#\d
    role: cause
    reach: node
    owner: infrastructure
    shows: component-down
    explains: [heartbeat-lost, node-not-ready, node-rebooted, connection-failed]
    within: 15m
    meaning: >-
      The kernel hit a panic or an oops. After a panic the machine stops or reboots; after an oops it may limp on.
    next: Note the function at RIP and the kernel version, and compare the node image with the last good run.
    source: https://github.com/kubernetes/node-problem-detector/blob/6632ca6714/config/kernel-monitor-filelog.json
    matches: "Kernel panic - not syncing: Fatal exception"
    ignores: "Command line: console=ttyS0 panic=10"

  - id: disk-io-error
    title: The disk or filesystem reports errors
    finding: Storage[ on {node}] has I/O errors
    pattern:
      - "I/O error,? (?:on )?dev "
      - EXT4-fs error
      - Remounting filesystem read-only
      - 'XFS \(\S+\): .*(?:Corruption|[Ss]hutting down)'
      - 'nvme\d+: I/O .*timeout'
      - '(?<=/[^\s/]+:? ?|\b(?:[Rr]ead|[Ww]rit(?:e|ing)|f?sync|fdatasync)(?: error| failed)?): [Ii]nput/output error'
    role: cause
    reach: node
    owner: infrastructure
    shows: node-pressure
    explains: [filesystem-read-only, volume-failed, etcd-unavailable, runtime-unavailable, container-died]
    within: 15m
    meaning: >-
      A block device failed I/O, its filesystem is corrupt, or a network or FUSE mount lost its server. Storage tests
      cause this on purpose when they detach a disk in use.
    next: See whether the device is the boot disk or a test's volume.
    source: https://github.com/kubernetes/node-problem-detector/blob/6632ca6714/config/kernel-monitor.json
    matches:
      - "blk_update_request: I/O error, dev sdb, sector 2048"
      - "write /var/lib/etcd/member/wal/0.tmp: input/output error"
    ignores:
      - "EXT4-fs (sdb): mounted filesystem with ordered data mode"
      - "Failed to set terminal attributes: Input/output error"

  - id: process-segfault
    title: A process crashed with a segmentation fault
    finding: "[{process} ]crashed with a segmentation fault[ on {node}]"
    pattern:
      - '(?:\b(?<process>[\w.-]+)\[\d+\]: )?segfault at \w+ ip '
      - Segmentation fault
      - "signal: segmentation fault"
      - "SIGSEGV: segmentation violation$"
      - "SIGILL: illegal instruction"
      - unexpected signal during runtime execution
      - "fatal error: fault"
    role: cause
    reach: node
    owner: product
    explains: [container-died, component-down, build-failed]
    meaning: >-
      Native code touched invalid memory or ran an illegal instruction, and the process crashed. Under QEMU emulation
      it is often the emulator's fault.
    next: Find which binary and library, and whether it was built for this CPU.
    source: https://github.com/torvalds/linux/blob/v6.1/arch/x86/mm/fault.c
    matches: "kernel: agent[812]: segfault at 0 ip 00007f sp 00007ff error 4 in libc.so.6"
    ignores: registered SIGSEGV handler

  - id: conntrack-full
    title: The connection tracking table is full
    finding: The conntrack table[ on {node}] is full, so packets are dropped
    pattern: "conntrack: (?:nf_conntrack: )?table full, dropping packet"
    role: cause
    reach: node
    owner: infrastructure
    explains: [connection-failed, dns-failed, api-unreachable]
    meaning: The kernel's conntrack table is full and drops new connections, which shows as random timeouts.
    next: Raise nf_conntrack_max, or find what opens so many connections.
    source: https://github.com/torvalds/linux/blob/v6.1/net/netfilter/nf_conntrack_core.c
    matches: "nf_conntrack: table full, dropping packet"
    ignores: nf_conntrack version 0.5.0 (65536 buckets, 262144 max)

  - id: neighbour-table-full
    title: The ARP table is full
    finding: The neighbour (ARP) table[ on {node}] overflowed
    pattern: "[Nn]eighbou?r table overflow"
    role: cause
    reach: node
    owner: infrastructure
    explains: [connection-failed]
    meaning: >-
      The kernel's ARP or neighbour cache is full, so packets to new peers are dropped. Large clusters reach the
      default limit.
    next: Raise net.ipv4.neigh.default.gc_thresh3.
    source: https://github.com/torvalds/linux/blob/v6.1/net/core/neighbour.c
    matches: "neighbour: arp_cache: neighbor table overflow!"
    ignores: "neighbour: created entry for 10.0.0.2"

  - id: netdevice-leak
    title: A network device cannot be released
    finding: A kernel reference leak[ on {node}] blocks network namespaces
    pattern: 'unregister_netdevice: waiting for \S+ to become free'
    role: cause
    reach: node
    owner: infrastructure
    explains: [pod-not-stopping, sandbox-deadline, runtime-unavailable]
    meaning: >-
      A kernel reference to a pod's network device leaked. While it waits, creating and deleting network namespaces can
      hang.
    next: One line is a delay; a stream of them needs a reboot or a newer kernel.
    source: https://github.com/kubernetes/node-problem-detector/blob/6632ca6714/config/kernel-monitor-counter.json
    matches: "unregister_netdevice: waiting for lo to become free. Usage count = 1"
    ignores: device veth12 left promiscuous mode

  - id: network-driver-stalled
    title: A network card stopped sending
    finding: The network card[ on {node}] stopped sending
    pattern:
      - 'NETDEV WATCHDOG: .*transmit queue \d+ timed out'
      - Found a Tx that wasn't completed on time
      - Detected (?:Tx|Hardware) Unit Hang
    role: cause
    reach: node
    owner: infrastructure
    explains: [connection-failed, api-unreachable, heartbeat-lost]
    meaning: >-
      The network driver queued packets and saw them go unsent, so the node loses packets until the device is reset. A
      locked-up CPU does this too.
    next: Look for a lockup or stall in the kernel's log at the same time, then for the driver's reset.
    source: https://github.com/torvalds/linux/blob/v6.1/net/sched/sch_generic.c
    matches: "NETDEV WATCHDOG: eth0 (virtio_net): transmit queue 1 timed out"
    ignores: "eth0: Link is Up"

  - id: kernel-module-missing
    title: A kernel module is missing
    finding: A kernel module is missing[ on {node}]
    pattern:
      - 'FATAL: Module \S+ not found'
      - "bridge-nf-call-ip6?tables(?:: [Nn]o such file| does not exist)"
      - '/proc/sys/net/netfilter/nf_conntrack_\w+: no such file'
    priority: -1
    role: cause
    reach: node
    owner: infrastructure
    explains: [network-not-ready, iptables-failed, component-down, volume-failed]
    harmlessAtStartup: true
    meaning: >-
      The node's kernel lacks a module, such as br_netfilter, overlay or ip_vs. Programs often probe for modules that
      are built in, and go on.
    next: It matters if the same component then fails. In kind, load the module on the host.
    source: https://github.com/kmod-project/kmod/blob/v30/tools/modprobe.c
    matches: "modprobe: FATAL: Module br_netfilter not found in directory /lib/modules/6.1.0"
    ignores:
      - Loaded module br_netfilter
      - /proc/sys/net/bridge/bridge-nf-call-iptables:1

  - id: security-module-denied
    title: AppArmor or SELinux denied an operation
    pattern:
      - (?<=apparmor=")DENIED(?=" operation=)
      - "avc:  ?denied (?=.*permissive=0)"
    role: context
    reach: node
    explains: [container-not-started, container-died, pod-not-stopping]
    meaning: >-
      The kernel's security module refused something to a process, which sees it as "permission denied". Security tests
      cause this on purpose.
    next: Match the process and the path with an error at the same time.
    source: https://github.com/containerd/containerd/pull/10111
    matches: 'audit: type=1400 apparmor="DENIED" operation="signal" profile="cri-containerd.apparmor.d"'
    ignores: 'audit: type=1400 apparmor="STATUS" operation="profile_load"'

  - id: clock-skew
    title: Clocks differ between machines
    finding: The clock[ on {node}] may be off[, as a {credential} is not valid yet]
    pattern:
      - clock difference against peer
      - prober found high clock drift
      - "[Cc]lock skew detected"
      - used before issued
      - RequestTimeTooSkewed
      - '(?:(?<credential>certificate) (?:has expired or )?is )?not yet valid: current time \S+ is before'
      - (?<credential>token) (?:is )?not valid yet
      - 'Signature (?:expired: \w+ is now earlier|not yet current)'
      - "System clock wrong by "
      - System clock was stepped by
      - difference between the request time and the current time is too large
      - Release file for \S+ is not valid yet \(invalid for another
      - Time jumped backwards, rotating
      - Token must be a short-lived token \(60 minutes\) and in a reasonable timeframe
      - clock is not synchronized
    role: cause
    reach: node
    owner: infrastructure
    explains: [certificate-expired, request-denied]
    meaning: >-
      Two machines disagree about the time, or this one's clock just jumped, so a certificate or token can look expired
      or not yet valid. etcd tolerates clock skew, but leases may not, and log times will not line up.
    next: Check NTP or chrony on both machines.
    source: https://github.com/etcd-io/etcd/issues/7051
    matches:
      - prober found high clock drift clock-drift="4.2s"
      - "x509: certificate has expired or is not yet valid: current time 2025-03-04T10:00:01Z is before 2025-03-04T10:05:00Z"
      - The kernel clock is not synchronized
    ignores: "System clock synchronized: yes"

  - id: tcp-memory-exhausted
    title: The kernel is out of memory for TCP
    pattern: "TCP: (?:out of memory -- consider tuning tcp_mem|too many orphaned sockets)"
    role: cause
    reach: node
    owner: infrastructure
    explains: [connection-failed]
    meaning: >-
      The node's sockets have reached the kernel's limit, so connections of every pod on it stall or are reset. A
      process leaks sockets or does not read them.
    next: Read /proc/net/sockstat, and find the process with the most sockets.
    source: https://github.com/torvalds/linux/blob/v6.1/net/ipv4/tcp.c
    matches: "TCP: out of memory -- consider tuning tcp_mem"
    ignores: "TCP: Hash tables configured"

  - id: listen-queue-full
    title: A server's queue of new connections overflowed
    pattern: Possible SYN flooding on port
    role: symptom
    reach: node
    meaning: >-
      Connections arrived on that port faster than its server accepted them. In a test cluster, that means a burst of
      clients or a stalled server, not an attack.
    next: Find who listens on the port, and whether it was busy or stuck.
    source: https://github.com/cilium/cilium/issues/27719
    matches: "TCP: request_sock_TCP: Possible SYN flooding on port 6443. Sending cookies."
    ignores: "TCP: listening on port 6443"

  - id: kernel-warning
    title: The kernel hit one of its own warnings
    pattern: 'WARNING: CPU: \d+ PID: \d+ at '
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      Kernel code reached a state that its authors did not expect, printed a trace and went on. It points to a kernel
      bug, which may or may not have effects.
    next: Read the function that it names and the trace below. It matters if that subsystem then misbehaves.
    source: https://github.com/torvalds/linux/blob/050ab10a64/Documentation/admin-guide/bug-hunting.rst
    matches: "WARNING: CPU: 1 PID: 812 at net/core/dev.c:100 skb_warn+0x10/0x20"
    ignores: "smpboot: CPU: 1 is up"
