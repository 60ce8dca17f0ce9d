# Services under systemd.
version: 1
signatures:
  - id: unit-failed
    title: A systemd service exited with a failure
    finding: "[{unit}] exited with a failure[ on {node}]"
    pattern:
      - '(?<![\w@.-])(?<unit>[\w@.-]+)\.service: [Mm]ain process exited, code=exited, status=[1-9]'
      - '(?<![\w@.-])(?<unit>[\w@.-]+)\.service: Failed with result'
      - Unit \S+ entered failed state
      - Job for \S+ failed because
      - Failed to start (?:kubelet|containerd|Docker Application|Kubernetes Kubelet)
      - Unit entered failed state
      - '(?<![\w@.-])(?<unit>[\w@.-]+)\.service: [Cc]ontrol process exited, code=exited,? status=[1-9]'
      - (?<![\w@.-])(?<unit>[\w@.-]+)\.service failed\.$
      - '(?<![\w@.-])(?<unit>[\w@.-]+)\.service: [Ss]tart(?:-pre)? operation timed out'
      - '(?<![\w@.-])(?<unit>[\w@.-]+)\.service: Failed at step \w+ spawning'
      - 'Active: (?:failed|activating \(auto-restart\)) \(Result: '
      - '(?:ExecStart\w*=|Main PID: ).*\(code=exited, status=[1-9]'
      - Failed to start (?<unit>[\w@.-]+)\.service
      - Dependency failed for (?:Docker|containerd|[Kk]ubelet|Kubernetes)
      - Failed to start (?:Etcd Server|etcd|Container Runtime Interface|Kubernetes (?:API Server|Controller Manager|Scheduler|Kube-Proxy))
      - Job for \S+\.service failed
    role: symptom
    reach: node
    shows: component-down
    explains: [heartbeat-lost, runtime-unavailable, cluster-not-up]
    meaning: systemd records that the service's process exited with an error. The reason is in the service's own output.
    next: Read that unit's last lines before this one.
    source: https://github.com/kubernetes/kubernetes/issues/82293
    matches:
      - "kubelet.service: Main process exited, code=exited, status=1/FAILURE"
      - "kubelet.service: Control process exited, code=exited, status=1/FAILURE"
      - "Active: failed (Result: exit-code) since Tue"
      - Job for kubelet.service failed
    ignores: "kubelet.service: Deactivated successfully."

  - id: unit-killed
    title: A systemd service was killed
    finding: "[{unit} ]was killed by a signal[ on {node}]"
    pattern:
      - '(?<![\w@.-])(?<unit>[\w@.-]+)\.service: [Mm]ain process exited, code=(?:killed|dumped)'
      - '(?<![\w@.-])(?<unit>[\w@.-]+)\.service: (?:Watchdog timeout|A process of this unit has been killed by the OOM killer)'
    role: cause
    reach: node
    shows: component-down
    explains: [unit-failed, heartbeat-lost, runtime-unavailable, node-not-ready]
    within: 10m
    meaning: >-
      A signal ended the service's process: it crashed (code=dumped), or the OOM killer, systemd's watchdog, a health
      monitor or a test killed it.
    next: Look for an OOM report or a health-check script just before.
    source: https://github.com/systemd/systemd/blob/v252/src/core/service.c
    matches: "containerd.service: Main process exited, code=killed, status=9/KILL"
    ignores: "containerd.service: Main process exited, code=exited, status=1/FAILURE"

  - id: unit-restarting
    title: systemd is restarting a service
    pattern:
      - Scheduled restart job, restart counter is at
      - "[Ss]ervice hold-?off time over"
      - Service RestartSec=\S+ expired, scheduling restart
    role: symptom
    reach: node
    shows: component-down
    meaning: >-
      The service exited and systemd restarts it, until its start limit. Kubelet loops like this by design until
      kubeadm has written its config.
    next: If the counter keeps rising, read the service's error before each restart.
    source: https://github.com/kubernetes/kubernetes/issues/82293
    matches:
      - "kubelet.service: Scheduled restart job, restart counter is at 7."
      - "kubelet.service: Service RestartSec=600ms expired, scheduling restart."
    ignores: Started kubelet.service

  - id: unit-start-limit
    title: systemd has given up starting a service
    finding: "systemd left[ {unit}] stopped[ on {node}], as it was started too often"
    pattern: '(?:(?<![\w@.-])(?<unit>[\w@.-]+)\.service: )?[Ss]tart request repeated too quickly'
    role: symptom
    reach: node
    owner: infrastructure
    shows: component-down
    explains: [unit-failed]
    within: 10m
    meaning: The service reached its start limit, and stays down until someone starts it again.
    next: Read why it ended each time before this line, or what kept restarting it.
    source: https://www.freedesktop.org/software/systemd/man/latest/systemd.unit.html
    matches: "kubelet.service: Start request repeated too quickly."
    ignores: Started kubelet.service

  - id: systemd-unresponsive
    title: systemd does not answer over D-Bus
    finding: systemd[ on {node}] does not answer over D-Bus
    pattern:
      - "[Tt]ime(?:d out|out) (?:while )?waiting for systemd to"
      - Failed to activate service 'org\.freedesktop\.systemd1'
      - "dbus: connection closed by user"
      - Failed to connect to bus
      - maximum number of (?:active connections|pending replies)
      - System has not been booted with systemd
      - Timed out while waiting for StartTransientUnit
    role: cause
    reach: node
    owner: infrastructure
    explains: [sandbox-failed, container-not-started, pod-not-stopping]
    meaning: >-
      systemd or D-Bus is overloaded, gone or not running here. With the systemd cgroup driver no container can then
      start, as each needs a scope from it.
    next: Check PID 1's CPU use, and the number of leaked mount and scope units.
    source: https://github.com/systemd/systemd/blob/v252/src/shared/bus-util.c
    matches: "unable to apply cgroup configuration: Timeout waiting for systemd to create cri-containerd-ab12.scope"
    ignores: Started libcontainer container ab12.

  - id: error-ignored
    title: The program ignores this error
    pattern: ", ignoring: [A-Z]"
    priority: -3
    role: context
    reach: node
    meaning: >-
      A call failed, and systemd or one of its daemons ignores that and goes on. The errno at the end says why that one
      call failed, and not that a disk or the node is faulty.
    next: Look for the same errno in a line that did stop something.
    source: https://github.com/systemd/systemd/blob/v252/src/core/cgroup.c
    matches: "Couldn't move remaining userspace processes, ignoring: Input/output error"
    ignores: "path does not exist, ignoring"

  - id: journal-lines-lost
    title: The journal lost log lines
    pattern:
      - 'Suppressed \d+ messages from '
      - Failed to write entry (?:to \S+ )?\(\d+ items
      - /dev/kmsg buffer overrun, some messages lost
    role: context
    reach: node
    meaning: >-
      journald dropped lines, because a unit logged too fast or the journal could not be written. This node's logs have
      a gap here.
    next: Do not read silence at this time as proof that nothing happened.
    source: https://github.com/systemd/systemd/issues/4070
    matches: Suppressed 812 messages from kubelet.service
    ignores: Journal started

  - id: unit-stop-timeout
    title: A systemd unit did not stop in time
    pattern:
      - State '(?:stop|final)-\w+' timed out
      - (?:stop-sigterm|stop-final-sigterm|Stopping) timed out\. Killing
    role: symptom
    reach: node
    meaning: >-
      The unit's processes were still there when its stop timeout ran out, so systemd goes on to stronger signals.
    next: Read the unit's last lines, and look in the kernel log for a task that is blocked on I/O.
    source: https://github.com/openbmc/openbmc/issues/3129
    matches: "containerd.service: State 'stop-sigterm' timed out. Killing."
    ignores: "containerd.service: Deactivated successfully."
