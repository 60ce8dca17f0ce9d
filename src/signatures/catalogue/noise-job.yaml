# Lines that passing jobs print too.
version: 1
signatures:
  - id: log-dump-file-absent
    title: The log dump did not find an optional file
    pattern:
      - 'scp: \S*(?:log|\*|\.cov|\.xml|\.json)\S* No such file or directory'
      - \(gcloud\.compute\.scp\) \[\S+\] exited with return code \[1\]
    role: noise
    reach: job
    meaning: >-
      Harmless: log collection asks every node for a fixed list of files, and some never exist. Passing runs print this
      too.
    next: Look before the log dump for the failure.
    source: https://github.com/kubernetes/kubernetes/issues/75608
    matches: "scp: /var/log/fluentd.log*: No such file or directory"
    ignores:
      - "bash: ./hack/e2e.sh: No such file or directory"
      - "scp: /home/ci/node-e2e.tar.gz: No such file or directory"

  - id: log-dump-no-master
    title: The log dump found no master
    pattern:
      - Could not detect Kubernetes master node
      - The resource '[^']*-master-ip' was not found
    priority: 1
    role: noise
    reach: job
    meaning: >-
      Harmless by itself: log collection after the run looked for a control-plane machine. A node e2e job has none, and
      a failed bring-up may not have made one.
    next: Look earlier in the build log, and in the nodes' own logs.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/cluster/gce/util.sh
    matches: Could not detect Kubernetes master node.  Make sure you've launched a cluster with 'kube-up.sh'
    ignores: "Using master: e2e-master (external IP: 192.0.2.1)"

  - id: gcloud-advice
    title: gcloud gives advice
    pattern:
      - You have selected a disk size of under
      - Some requests generated warnings
      - is larger than image size
      - Updates are available for some
      - SSH key (?:file )?for gcloud does not exist
      - You do not have an SSH key for gcloud
      - in the next get-serial-port-output invocation
      - defaulting to using IAP tunneling
    role: noise
    reach: job
    meaning: Harmless advice from gcloud about a disk size, an image or its own version. The command went on.
    next: Nothing, unless the run does show slow disk I/O.
    source: https://github.com/kubernetes/kubernetes/issues/55777
    matches: "WARNING: You have selected a disk size of under [200GB]. This may result in poor I/O performance."
    ignores: "ERROR: (gcloud.compute.disks.create) Could not fetch resource"

  - id: latency-report
    title: A latency measurement is being reported
    pattern: 'perc50: \S+ perc90: \S+ perc99: '
    unless:
      - too high|high-latency|expected
      - WARNING Top latency metric
    priority: -1
    role: noise
    reach: job
    meaning: >-
      Harmless by itself: ClusterLoader2 prints the latency percentiles of each phase that it measures. Large values
      are fine where the threshold is large, as for saturation pods.
    next: Only a line that says "too high latency" is a failure.
    source: https://github.com/kubernetes/kubernetes/issues/74088
    matches: "PodStartupLatency: perc50: 2.1s, perc90: 40s, perc99: 1m5s"
    ignores:
      - "pod startup: too high latency 99th percentile: got 9s expected: 5s"
      - "WARNING Top latency metric: {Resource:pods Verb:LIST Latency:perc50: 1s, perc90: 2s, perc99: 41s Count:7}"

  - id: ssh-host-added
    title: SSH remembered a new host
    pattern: Permanently added .* to the list of known hosts
    role: noise
    reach: job
    meaning: "Harmless: SSH met a freshly created machine for the first time."
    next: Nothing; the connection went ahead.
    source: https://github.com/kubernetes/kops/blob/268927e264/docs/examples/kops-tests-private-net-bastion-host.md
    matches: "Warning: Permanently added 'compute.1' (ED25519) to the list of known hosts."
    ignores: Host key verification failed.

  - id: installer-advice
    title: A tool warns about its environment
    pattern:
      - "debconf: (?:delaying package configuration|unable to initialize frontend)"
      - apt does not have a stable CLI interface
      - Running pip as the 'root' user
      - Your password will be stored unencrypted in
      - "tar: Removing leading"
      - is missing the kubectl\.kubernetes\.io/last-applied-configuration annotation
      - Kubernetes configuration file is (?:group|world)-readable
      - You are in 'detached HEAD' state
    role: noise
    reach: job
    meaning: Harmless advice that apt, pip, tar, git, kubectl, Helm or docker login prints in an ordinary job.
    next: "Nothing; look for a line that starts with E: or ERROR."
    source: https://github.com/pypa/pip/blob/6d30920578/src/pip/_internal/utils/misc.py
    matches: "debconf: delaying package configuration, since apt-utils is not installed"
    ignores: "E: Unable to locate package jq"

  - id: preflight-warning
    title: kubeadm warns and goes on
    pattern:
      - '\[WARNING [A-Z][\w-]+\]: '
      - "WARNING: Ignored (?:YAML|configuration) document with GroupVersionKind"
      - detected that the sandbox image "[^"]+" of the container runtime is inconsistent
      - "WARNING: kubeadm cannot validate component configs"
    role: noise
    reach: job
    meaning: >-
      Usually harmless advice: kubeadm goes on after a warning about its preflight checks or its config, and kind
      ignores these on purpose.
    next: Come back to it only if kubelet then fails for the same reason, such as swap or cgroups.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/cmd/kubeadm/app/preflight/checks.go
    matches: "[WARNING Service-Kubelet]: kubelet service is not enabled"
    ignores: "[ERROR Port-6443]: Port 6443 is in use"

  - id: metrics-grabber-notice
    title: The e2e framework skips some metrics
    pattern: Grabbing metrics from [\w, ]+ is disabled
    role: noise
    meaning: >-
      Harmless: the framework gathers metrics where it can, and says which components it cannot reach in this cluster.
    next: Look above for the failure that started the dump, if there was one.
    source: https://github.com/kubernetes/kubernetes/issues/94997
    matches: Can't find kube-scheduler pod. Grabbing metrics from Scheduler is disabled.
    ignores: Grabbing metrics from Scheduler

  - id: kubectl-advice
    title: kubectl comments on how it was called
    pattern:
      - Immediate deletion does not wait for confirmation that the running resource
      - annotation which is required by \w+ apply
      - Unable to use a TTY - input is not a terminal
    role: noise
    meaning: >-
      Harmless: kubectl notes a forced deletion, a missing apply annotation or the lack of a terminal, and carries on.
    next: Look at the command's result on the next lines.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/kubectl/pkg/cmd/delete/delete.go
    matches: Unable to use a TTY - input is not a terminal or the right kind of file
    ignores: "error: unable to upgrade connection"

  - id: linter-rule-unused
    title: An exclusion rule of golangci-lint matched nothing
    pattern: \[runner/exclusion_rules\] Skipped 0 issues by rules
    role: noise
    meaning: "Harmless: the linter's config excuses a finding that did not occur in this run."
    next: Real findings are the lines with a file and a line number.
    source: https://github.com/golangci/golangci-lint/blob/15a92dec77/pkg/result/processors/exclusion_rules.go
    matches: '[runner/exclusion_rules] Skipped 0 issues by rules: [Path: "^test/*", Linters: "fatcontext"]'
    ignores: "main.go:10:2: ineffectual assignment to err (ineffassign)"
