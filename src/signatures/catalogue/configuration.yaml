# Flags, feature gates and config files that a component refuses.
version: 1
signatures:
  - id: feature-gate-rejected
    title: A feature gate is unknown or locked
    finding: Feature gate[ {gate}] is not accepted[ by {component}]
    pattern:
      - 'unrecognized feature gate: (?<gate>\w+)'
      - cannot set feature gate (?<gate>\w+) to
      - is enabled, but depends on features that are disabled
    unless: '^unrecognized feature gate: \w+$'
    role: cause
    reach: node
    owner: test
    shows: component-down
    explains: [component-down, kubelet-exited, unit-failed, cluster-not-up, container-died, api-unreachable]
    within: 30m
    meaning: >-
      The component exits at start, because its config or flags set a feature gate that was removed, is locked, or
      needs another gate.
    next: Remove the gate from the job's configuration. A rerun will not help.
    source: https://github.com/kubernetes/test-infra/pull/33218
    matches: '"command failed" err="unrecognized feature gate: OldThing"'
    ignores: 'feature gates: {map[NewThing:true]}'

  - id: feature-gate-unknown
    title: A feature gate is not recognised
    finding: Feature gate[ {gate}] is not recognised[ by {component}]
    pattern: '^unrecognized feature gate: (?<gate>\w+)$'
    role: symptom
    reach: node
    owner: test
    explains: [component-down, unit-failed, cluster-not-up]
    within: 30m
    harmlessAtStartup: true
    meaning: >-
      The config or flags set a feature gate that this version does not have. Upstream components exit on it;
      OpenShift's only warn.
    next: If the process exits right after, remove the gate from its configuration.
    source: https://github.com/kubernetes/test-infra/pull/33218
    matches: 'unrecognized feature gate: OldThing'
    ignores: '"command failed" err="unrecognized feature gate: OldThing"'

  - id: flag-rejected
    title: A command-line flag is unknown or invalid
    finding: Flag[ {flag}] is not accepted[ by {component}]
    pattern:
      - '(?:unknown flag|flag provided but not defined): (?<flag>-[\w.-]+)'
      - invalid argument "[^"]*" for "(?<flag>[^"]+)" flag
      - 'unknown shorthand flag: '
    role: cause
    reach: node
    owner: test
    shows: component-down
    explains:
      - component-down
      - kubelet-exited
      - unit-failed
      - cluster-not-up
      - container-died
      - api-unreachable
      - build-failed
    within: 30m
    meaning: >-
      The program exits at once, because it was given a flag that this version has removed or never had, or a bad value
      for one.
    next: Update the job's or the unit's config to this version's flags.
    source: https://github.com/kubernetes/kubernetes/issues/65076
    matches: '"command failed" err="failed to parse kubelet flag: unknown flag: --network-plugin"'
    ignores: 'FLAG: --network-plugin=""'

  - id: kubelet-config-invalid
    title: Kubelet's config file is missing or invalid
    finding: kubelet[ on {node}] cannot load its config
    pattern:
      - ailed to load [Kk]ubelet config file
      - failed to validate kubelet configuration
      - unable to load bootstrap kubeconfig
    role: cause
    reach: node
    owner: test
    shows: component-down
    explains: [kubelet-exited, unit-failed, cluster-not-up]
    harmlessAtStartup: true
    meaning: >-
      Kubelet exits because it cannot read or validate its config. Under kubeadm it does so in a loop until init or
      join writes the file.
    next: If it goes on, see whether kubeadm ran on this node, and which field is refused.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/cmd/kubelet/app/server.go
    matches: 'failed to load kubelet config file, path: /var/lib/kubelet/config.yaml, error: no such file or directory'
    ignores: '"Loaded kubelet config file"'

  - id: kubeconfig-missing
    title: The client has no kubeconfig
    finding: There is no kubeconfig for the cluster
    pattern:
      - no configuration has been provided
      - unable to load in-cluster configuration
      - context was not found for specified context
    role: cause
    reach: job
    owner: test
    explains: [cluster-not-up, test-failed]
    meaning: >-
      The client found no kubeconfig, or no usable context in it. Cluster creation failed earlier, or KUBECONFIG points
      elsewhere.
    next: Check the step that should have written the kubeconfig.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/client-go/tools/clientcmd/validation.go
    matches:
      - 'invalid configuration: no configuration has been provided, try setting KUBERNETES_MASTER environment variable'
    ignores: '>>> kubeConfig: /root/.kube/config'
