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
    ignores: "feature gates: {map[NewThing:true]}"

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
    matches: "unrecognized feature gate: OldThing"
    ignores: '"command failed" err="unrecognized feature gate: OldThing"'

  - id: flag-rejected
    title: A command-line flag is unknown or invalid
    finding: Flag[ {flag}] is not accepted[ by {component}]
    pattern:
      - '(?:unknown flag|flag provided but not defined): (?<flag>-[\w.-]+)'
      - invalid argument "[^"]*" for "(?<flag>[^"]+)" flag
      - "unknown shorthand flag: "
      - "[Uu]nknown admission plugin: "
      - (?:enable|disable)-admission-plugins plugin "[^"]+" is unknown
      - invalid value "[^"]*" for flag (?<flag>-[\w.-]+)
      - is a required flag
      - required flag\(s\) "[^"]+" not set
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
      The program exits at once, because its config passes a flag that this version has removed or never had, gives one
      a bad value, or leaves out a required one.
    next: Update the job's or the unit's config to this version's flags.
    source: https://github.com/kubernetes/kubernetes/blob/v1.20.2/staging/src/k8s.io/apiserver/pkg/server/options/admission.go
    matches:
      - '"command failed" err="failed to parse kubelet flag: unknown flag: --network-plugin"'
      - "Unknown admission plugin: Widgets"
    ignores: 'FLAG: --network-plugin=""'

  - id: kubelet-config-absent
    title: Kubelet's config file is not there yet
    finding: kubelet[ on {node}] has no config file, as kubeadm has not written it
    pattern: ailed to load [Kk]ubelet config file.*/var/lib/kubelet/config\.yaml.*no such file or directory
    priority: 1
    role: symptom
    reach: node
    shows: component-down
    explains: [kubelet-exited, unit-failed]
    harmlessAtStartup: true
    meaning: >-
      Under kubeadm, kubelet exits in a loop until init or join writes this file. It goes on so on any node that kubeadm
      never reaches.
    next: See why kubeadm did not run on this node, or stopped before it started kubelet.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/cmd/kubelet/app/server.go
    matches: "failed to load kubelet config file, path: /var/lib/kubelet/config.yaml, error: no such file or directory"
    ignores: "failed to load kubelet config file, path: /var/lib/kubelet/config.yaml, error: failed to decode"

  - id: kubelet-config-invalid
    title: Kubelet's config file is missing or invalid
    finding: kubelet[ on {node}] cannot load its config
    pattern:
      - ailed to load [Kk]ubelet config file
      - failed to validate kubelet configuration
      - unable to load bootstrap kubeconfig
      - 'invalid configuration: .*\(--[\w-]+\)'
      - unknown 'kubernetes\.io' or 'k8s\.io' labels specified with --node-labels
    role: cause
    reach: node
    owner: test
    shows: component-down
    explains: [kubelet-exited, unit-failed, cluster-not-up]
    harmlessAtStartup: true
    meaning: >-
      Kubelet exits because it cannot read or validate its config.
    next: See which file or field is refused.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/cmd/kubelet/app/server.go
    matches: "failed to load kubelet config file, path: /var/lib/kubelet/config.yaml, error: failed to decode"
    ignores: '"Loaded kubelet config file"'

  - id: config-file-rejected
    title: A configuration file does not fit this version
    pattern:
      - your configuration file uses an old API spec
      - 'error unmarshaling JSON: while decoding JSON: json: unknown field "'
    priority: -1
    role: cause
    reach: node
    shows: component-down
    explains: [cluster-not-up]
    meaning: The config file has an API version or a field that this binary does not know.
    next: Compare the file with the config API of the version under test.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/cmd/kubeadm/app/util/config/common.go
    matches: 'your configuration file uses an old API spec: "kubeadm.k8s.io/v1beta2"'
    ignores: using the configuration file /etc/kubeadm.yaml

  - id: cloud-config-invalid
    title: The cloud provider's configuration was rejected
    pattern:
      - Couldn't open cloud provider configuration
      - (?:could not init|unknown) cloud provider "
    priority: -1
    role: cause
    reach: node
    shows: component-down
    explains: [cluster-not-up]
    meaning: >-
      The component could not set up the provider named by its --cloud-provider flag, and exits. The config file is
      missing or wrong, or this build lacks that provider.
    next: Check --cloud-provider and --cloud-config against the version under test.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/cloud-provider/plugins.go
    matches: 'could not init cloud provider "gce": no project'
    ignores: No cloud provider specified

  - id: static-pod-invalid
    title: A static pod's manifest cannot be parsed
    finding: kubelet[ on {node}] cannot parse a static pod's manifest
    pattern:
      - couldn't parse as pod\(
      - (?:Could not|Can't) process manifest file
    role: symptom
    reach: node
    explains: [component-down, cluster-not-up]
    meaning: >-
      Kubelet could not read a file in its manifest directory as a Pod, so that static pod does not run. One such line
      is usual while the file is being written.
    next: If it repeats, validate the file's YAML, and remove backups from the directory.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/config/file.go
    matches: '"Could not process manifest file" err="yaml: line 9: did not find expected key"'
    ignores: '"Adding static pod path" path="/etc/kubernetes/manifests"'

  - id: kubeconfig-missing
    title: The client has no kubeconfig
    finding: There is no kubeconfig for the cluster
    pattern:
      - no configuration has been provided
      - unable to load in-cluster configuration
      - context was not found for specified context
      - "invalid configuration: no server found for cluster"
    role: cause
    reach: job
    owner: test
    explains: [cluster-not-up, test-failed]
    meaning: >-
      The client found no kubeconfig, or no usable context in it. Cluster creation failed earlier, or KUBECONFIG points
      elsewhere.
    next: Check the step that should have written the kubeconfig.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/client-go/tools/clientcmd/validation.go
    matches: "invalid configuration: no configuration has been provided, try setting KUBERNETES_MASTER environment variable"
    ignores: ">>> kubeConfig: /root/.kube/config"

  - id: default-server-refused
    title: kubectl tried localhost:8080, as it does with no kubeconfig
    pattern:
      - '(?:localhost|127\.0\.0\.1):8080/(?:api|version)\S* dial tcp \S+ connect: connection refused'
      - The connection to the server localhost:8080 was refused
    role: symptom
    reach: job
    shows: cluster-not-up
    meaning: >-
      The client could not connect to an API server at its built-in default address, which nearly always means that it
      has no kubeconfig. It says nothing about the cluster's own control plane.
    next: Look above for the failed cluster creation, or check KUBECONFIG and the current context.
    source: https://github.com/kubernetes/kubernetes/issues/122896
    matches: The connection to the server localhost:8080 was refused - did you specify the right host or port?
    ignores: The connection to the server 192.0.2.7:6443 was refused

  - id: kustomize-failed
    title: Kustomize could not build the manifests
    pattern:
      - "[Ee]rror: accumulating (?:resources|components): "
      - may not add resource with an already registered id
      - unable to find one of 'kustomization\.yaml'
      - failed to find unique target for patch
    priority: -1
    role: cause
    reach: job
    owner: change
    shows: build-failed
    explains: [build-failed, make-failed, cluster-not-up]
    meaning: >-
      A kustomization names a file, a remote base or a patch target that cannot be loaded, or includes one object twice.
    next: Read the last clause of the error, and run kustomize build on that directory with the job's version.
    source: https://github.com/kubernetes-sigs/kustomize/blob/12f9e63914/api/internal/target/kusttarget.go
    matches: "Error: accumulating resources: accumulation err='accumulating resources from 'web.yaml': missing'"
    ignores: kustomize build config/default

  - id: apply-input-empty
    title: kubectl was given no objects
    pattern: "error: no objects passed to (?:apply|create)"
    priority: -1
    role: symptom
    reach: job
    meaning: kubectl read an empty manifest. The command that feeds it failed or printed nothing.
    next: Read the error of the command before the pipe.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/kubectl/pkg/cmd/apply/apply.go
    matches: "error: no objects passed to apply"
    ignores: 3 objects passed to apply

  - id: yaml-invalid
    title: A YAML document does not parse
    pattern:
      - error converting YAML to JSON
      - 'yaml: (?:line|unmarshal errors:)(?: \d+: |\s)'
    priority: -2
    role: symptom
    reach: job
    meaning: >-
      A manifest or configuration file is not valid YAML, or has a value of the wrong type. Often a template or a
      variable expanded to nothing.
    next: Print the rendered file, and look at the line that the error names.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apiserver/pkg/endpoints/handlers/rest.go
    matches: "error parsing web.yaml: error converting YAML to JSON: yaml: line 7: did not find expected key"
    ignores: "applying web.yaml: 7 objects"

  - id: certificate-file-unusable
    title: A certificate or key file cannot be loaded
    pattern:
      - "tls: (?:failed to find any PEM data|private key does not match public key)"
      - '(?:open|stat) \S+\.(?:crt|pem): no such file or directory'
      - data does not contain any valid RSA or ECDSA
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      The program found its certificate or key missing, empty or not a pair. That is brief while something else still
      issues it.
    next: Check what writes or mounts that file, and whether it had finished.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/client-go/util/cert/pem.go
    matches: "open /tmp/serving-certs/tls.crt: no such file or directory"
    ignores: Loaded a new cert/key pair /tmp/serving-certs/tls.crt

  - id: field-not-in-schema
    title: The API server drops a field that it does not know
    finding: The API server dropped the unknown field {field}
    pattern: 'Warning: unknown field "(?<field>(?:spec|status)\.[^"]+)"'
    unless: 'unknown field "[^"]*\bmetadata\.'
    role: symptom
    reach: pod
    shows: not-reconciled
    explains: [not-reconciled]
    meaning: >-
      The request succeeded without this field, since the object's schema lacks it. The field is misspelt, or the CRD
      or the cluster is older than the manifest.
    next: It matters only if the test depends on that field. Then compare the manifest with the installed schema.
    source: https://kubernetes.io/docs/reference/using-api/api-concepts/#field-validation
    matches: 'Warning: unknown field "spec.replica"'
    ignores: 'Warning: unknown field "spec.template.metadata.creationTimestamp"'
