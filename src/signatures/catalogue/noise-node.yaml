# Lines that kubelet, kube-proxy and the kernel log on healthy nodes.
version: 1
signatures:
  - id: kubelet-runtime-unchecked
    title: Kubelet has not checked its runtime yet
    pattern:
      - container runtime status check may not have completed yet
      - pleg has yet to be successful
      - network state unknown container runtime is down
      - pleg was last seen active 2562047h
    role: noise
    reach: node
    harmlessAtStartup: true
    meaning: >-
      Harmless at start: kubelet skips pod syncs until its first runtime status check and first PLEG relist, a second
      or so later.
    next: Nothing, unless it repeats for minutes; then the runtime is not answering.
    source: https://github.com/kubernetes/kubernetes/issues/25246
    matches:
      - '"Skipping pod synchronization" err="[container runtime status check may not have completed yet, PLEG is not healthy: pleg has yet to be successful]"'
      - "skipping pod synchronization - [container runtime is down PLEG is not healthy: pleg was last seen active 2562047h47m16.8s ago; threshold is 3m0s]"
    ignores: '"Skipping pod synchronization" err="container runtime is down"'

  - id: hostname-truncated
    title: A pod's host name was shortened
    pattern: "[Hh]ostname for pod.{0,80} (?:was too long|was longer than)"
    role: noise
    reach: pod
    meaning: "Harmless: a host name holds at most 63 characters, so kubelet cut the pod's."
    next: Nothing, unless the program relies on its full name.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_pods.go
    matches: '"Hostname for pod was too long, truncated it" hostnameMaxLen=63'
    ignores: '"Setting hostname for pod"'

  - id: volume-cleanup-notice
    title: A volume needed no clean-up
    pattern:
      - clearQuota called, but quotas disabled
      - is not a mountpoint, deleting
      - Unmount skipped because path does not exist
      - Path does not exist" path="\S*/pods/[^/"]+/volumes"
      - 'Could not read directory \S*/pods/\S+/volumes: .*no such file or directory'
      - "Warning: Unmap skipped because (?:bind mount|symlink) does not exist"
    role: noise
    reach: pod
    meaning: "Harmless: while removing a pod's volume, kubelet found no quota to clear or nothing mounted."
    next: Nothing; the volume is gone.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/mount-utils/mount_helper_common.go
    matches:
      - "Warning: Unmount skipped because path does not exist: /var/lib/kubelet/pods/u1/volumes/a"
      - '"Path does not exist" path="/var/lib/kubelet/pods/u1/volumes"'
    ignores: UnmountVolume.TearDown failed for volume "a"

  - id: container-already-gone
    title: The container was already removed
    pattern:
      - an error occurred when try to find (?:container|sandbox).*(?:not found|does not exist)
      - Container not found in pod's containers
      - Unable to retrieve container logs for
      - removal of container \S+ is already in progress
      - container is already in removing state
      - failed to get container status.*(?:NotFound|No such container)
      - (?:ContainerStatus|DeleteContainer returned error|RemoveContainer).*(?:code = NotFound|No such container|no such id)
      - 'could not find container "\w+": container with ID starting with \w+ not found'
      - Error trying to work out if we can handle .*(?:No such container|not found)
      - 'Handler for GET \S+/json returned error: No such container'
      - Failed to delete exec process .*(?:container not created|not found)
      - Error on reading termination-log.*no such file
      - 'KillContainerError: "no such container'
      - 'returned error: Container \w+ is already stopped'
      - 'Failed to delete container \w+: no such container'
      - failed on the status hook for pod .*(?:terminated container|[Nn]o such container).*
      - 'Couldn''t find network status for \S+ through plugin: invalid network status'
      - Container "[^"]+" not found in pod's containers
      - Failed to get status for container.*No such container
      - "failed to delete container from containerd: no such container"
      - "containerd: deleting container.*does not exist"
      - 'error locating sandbox id \w+: sandbox \w+ not found'
      - Unable to inspect container.*No such container
      - "error determining status: .*No such container"
      - Failed to stop sandbox .*No such container
      - 'Pid for infra container \w+ not found: .*container process not found'
      - failed to remove pod init container .*(?:no such id|No such container)
    role: noise
    reach: pod
    meaning: >-
      Harmless: kubelet asked about a container that was already removed, which is normal while a pod is cleaned up.
    next: Nothing to do. The container is gone, as intended.
    source: https://github.com/containerd/containerd/issues/11542
    matches:
      - '"ContainerStatus from runtime service failed" err="rpc error: code = NotFound desc = no container ab12"'
      - '"Kill container failed" err="could not find container "ab12": container with ID starting with ab12 not found"'
    ignores: '"ContainerStatus from runtime service failed" err="rpc error: code = DeadlineExceeded"'

  - id: runtime-config-unimplemented
    title: The runtime lacks an optional CRI call
    pattern:
      - unknown method RuntimeConfig
      - method RuntimeConfig not implemented
      - CRI implementation should be updated to support RuntimeConfig
    role: noise
    reach: node
    meaning: "Harmless: this runtime is too old to report its cgroup driver, so kubelet falls back to its own config."
    next: Only check that the two use the same cgroup driver.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/cmd/kubelet/app/server.go
    matches:
      - '"RuntimeConfig from runtime service failed" err="rpc error: code = Unimplemented desc = unknown method RuntimeConfig"'
    ignores: '"Using cgroup driver setting received from the CRI runtime"'

  - id: checkpoint-absent
    title: A new kubelet has no checkpoint
    pattern: Failed to (?:read data from|retrieve) checkpoint.*checkpoint is not found
    role: noise
    reach: node
    meaning: "Harmless on first start: the device manager has no saved state to load yet."
    next: Nothing on a fresh node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/cm/devicemanager/manager.go
    matches: '"Failed to read data from checkpoint" err="checkpoint is not found"'
    ignores: '"Failed to read data from checkpoint" err="checkpoint is corrupted"'

  - id: flexvolume-probe
    title: The FlexVolume directory is absent or unusable
    pattern:
      - Flexvolume plugin directory at \S+ does not exist
      - Error initializing dynamic plugin prober.*
      - 'FlexVolume: driver call failed.*args: \[init\].*'
      - Error dynamically probing plugins.*
      - "Failed to unmarshal output for command: init"
    unless: too many open files|no space left
    priority: 1
    role: noise
    reach: node
    meaning: >-
      Harmless unless the cluster uses FlexVolume drivers: kubelet or the controller manager probed the plugin
      directory and found nothing usable.
    next: Ignore it, or point the volume plugin directory at a writable path.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/flexvolume/probe.go
    matches: '"Error initializing dynamic plugin prober" err="mkdir /usr/libexec/kubernetes: read-only file system"'
    ignores:
      - '"Loaded volume plugin" pluginName="kubernetes.io/csi"'
      - "Error initializing dynamic plugin prober: error initializing watcher: too many open files"

  - id: mirror-pod-exists
    title: A static pod's mirror already exists
    pattern: Failed creating a mirror pod.*already exists
    role: noise
    reach: pod
    meaning: "Harmless: kubelet tried twice to publish a static pod to the API server. The pod runs either way."
    next: Nothing; the mirror pod is there.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet.go
    matches: '"Failed creating a mirror pod" err="pods "etcd-cp" already exists"'
    ignores: '"Failed creating a mirror pod" err="connection refused"'

  - id: static-pod-path-absent
    title: Kubelet's static pod directory does not exist
    pattern: Unable to read config path.*path does not exist, ignoring
    role: noise
    reach: node
    meaning: "Harmless on a worker: it has no static pod manifests, and kubelet keeps checking the directory."
    next: On a control-plane node, check why kubeadm has not written its manifests.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/config/file_linux.go
    matches: '"Unable to read config path" err="path does not exist, ignoring" path="/etc/kubernetes/manifests"'
    ignores: '"Unable to read config path" err="permission denied"'

  - id: pod-already-deleted
    title: Kubelet reported on a pod that is already deleted
    pattern:
      - Failed to (?:get|update) status for pod.*pods? "[^"]+" not found
      - 'Failed to delete pod.*err(?:: |=")pod not found'
      - '(?:Error preparing data for projected|MountVolume\.SetUp failed for) volume .*failed to fetch token: pods? "[^"]+" not found'
    role: noise
    reach: pod
    meaning: "Harmless race: the pod was already removed when kubelet came to update its status, fetch its token or delete it."
    next: Nothing, if the pod was meant to be deleted.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/status/status_manager.go
    matches:
      - '"Failed to update status for pod" err="pods "web" not found"'
      - 'Failed to delete pod "web_shop(u1)", err: pod not found'
      - 'Error preparing data for projected volume api for pod shop/web: failed to fetch token: pods "web" not found'
    ignores: '"Failed to update status for pod" err="connection refused"'

  - id: node-authoriser-lag
    title: The node asked for an object that none of its pods uses
    pattern:
      - 'is forbidden: User "system:node:.*no relationship found between node'
      - NODE DENY.* cannot get (?:unknown|.*no relationship to this object)
    role: noise
    reach: pod
    meaning: >-
      Usually harmless: the pod was just deleted or just bound, and the node authorizer does not link the object to
      this node at that instant. Kubelet retries.
    next: It matters only if one pod's mount keeps failing with it.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/plugin/pkg/auth/authorizer/node/node_authorizer.go
    matches:
      - 'pods "web" is forbidden: User "system:node:n1" cannot get resource "pods": no relationship found between node ''n1'' and this object'
      - '"NODE DENY" err="node ''n1'' cannot get unknown configmap shop/kube-root-ca.crt"'
    ignores: 'pods "web" is forbidden: User "alice" cannot get resource "pods"'

  - id: nameserver-limit
    title: resolv.conf lists more than three nameservers
    pattern:
      - Nameserver limits (?:were )?exceeded
      - Search Line limits were exceeded
    role: noise
    reach: node
    meaning: >-
      Usually harmless: the node's resolv.conf has more DNS servers or search domains than a pod may get, and kubelet
      leaves out the rest.
    next: If pods cannot resolve names, see whether a needed entry was omitted.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/network/dns/dns.go
    matches: '"Nameserver limits exceeded" err="Nameserver limits were exceeded, some nameservers have been omitted"'
    ignores: nameserver 10.96.0.10

  - id: cluster-dns-unset
    title: Kubelet has no cluster DNS address
    finding: kubelet[ on {node}] has no cluster DNS address, so pods cannot resolve Services
    pattern:
      - MissingClusterDNS
      - kubelet does not have ClusterDNS IP configured
    role: context
    reach: node
    explains: [dns-failed]
    meaning: >-
      Kubelet was started without clusterDNS, so pods get the node's resolver and cannot resolve Service names. Node
      e2e runs this way on purpose.
    next: It matters only if a test needs cluster DNS.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/network/dns/dns.go
    matches:
      - 'MissingClusterDNS: kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy.'
    ignores: 'FLAG: --cluster-dns="[10.96.0.10]"'

  - id: host-tuning-refused
    title: Kubelet may not tune its own process
    pattern:
      - Failed to set rlimit on max file handles
      - Failed to ApplyOOMScoreAdj
      - "write /proc/self/oom_score_adj: permission denied$"
    unless: runc|OCI runtime|container process|nsexec|[Ff]ailed to (?:run|start|create)
    role: noise
    reach: node
    meaning: >-
      Usually harmless: in a container or user namespace, kubelet may not raise its file limit or lower its OOM score,
      and goes on without.
    next: Nothing, unless it later runs out of file descriptors.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/cmd/kubelet/app/server.go
    matches: '"Failed to set rlimit on max file handles" err="operation not permitted"'
    ignores: 'FLAG: --max-open-files="1000000"'

  - id: proxy-setup-advice
    title: A node daemon advises on its set-up
    pattern:
      - Kube-proxy configuration may be incomplete or incorrect.*nodePortAddresses is unset
      - Error cleaning up nftables rules
      - "WARNING: No swap limit support"
      - assuming iptables proxy
      - Hairpin mode set to "promiscuous-bridge" but
    role: noise
    reach: node
    meaning: >-
      Harmless advice at start: an optional setting is unset, or the kernel lacks a feature that this node does not use.
    next: Ignore it unless a test needs the setting or feature that it names.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/cmd/kube-proxy/app/server.go
    matches: '"Kube-proxy configuration may be incomplete or incorrect" err="nodePortAddresses is unset"'
    ignores: '"Kube-proxy configuration may be incomplete or incorrect" err="cluster is IPv6 but clusterCIDR contains only IPv4 addresses"'

  - id: veth-notice
    title: A pod's network interface came or went
    pattern:
      - 'ADDRCONF\(NETDEV_UP\): \S+ link is not ready'
      - "Could not generate persistent MAC address for "
    role: noise
    reach: pod
    meaning: >-
      Harmless: the kernel and udev log this for the virtual interface of each new pod, before its other end is up.
    next: Nothing to do. For a pod without a network, read the CNI plugin's error instead.
    source: https://github.com/NVIDIA/nvidia-docker/issues/1218
    matches: "IPv6: ADDRCONF(NETDEV_UP): veth12ab: link is not ready"
    ignores: "eth0: NIC Link is Down"

  - id: cgroup-v1-notice
    title: The node still uses cgroup v1
    pattern:
      - "[Cc]group v1 support is in maintenance mode"
      - cgroup v1 (?:detected|support) .{0,60}deprecated
    role: noise
    reach: node
    meaning: "Harmless advice for now: cgroup v1 works, but is deprecated."
    next: Plan a move to a cgroup v2 image.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/cm/container_manager.go
    matches: "CgroupV1: cgroup v1 support is in maintenance mode, please migrate to cgroup v2"
    ignores: kubelet is configured to not run on a host using cgroup v1

  - id: orphaned-pod-directory
    title: A deleted pod's directory is still on disk
    pattern: (?<=rphaned pod "[^"]+") found, but (?:volume|failed|error)
    role: noise
    reach: node
    meaning: >-
      Mostly harmless: kubelet cannot yet clean up the volume directory of a pod that is already gone, and says so
      every two seconds.
    next: If it never stops, look for a mount or a file left under that pod's directory.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_volumes.go
    matches: orphaned pod "u1" found, but volume paths are still present on disk
    ignores: '"Cleaned up orphaned pod volumes dir" podUID="u1"'

  - id: pull-secret-absent
    title: An image pull secret was not found
    finding: The pod's image pull secret could not be read, and the registry refuses the pull
    pattern: Unable to retrieve (?:some image )?pull secret
    role: context
    reach: pod
    explains: [image-unauthorised]
    meaning: >-
      The pod names an imagePullSecret that does not exist. Kubelet pulls without those credentials, which works for
      public images.
    next: If the pull then fails as unauthorized, create the secret in the pod's namespace.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_pods.go
    matches:
      - "FailedToRetrieveImagePullSecret: Unable to retrieve some image pull secrets (regcred); attempting to pull the image may not succeed."
    ignores: Using pull secret regcred

  - id: stale-state-removed
    title: Kubelet dropped a finished container's resource state
    pattern:
      - RemoveStaleState(?::)? removing (?:container|state)
      - Pod was deleted and then recreated, skipping status update
    role: noise
    reach: node
    meaning: >-
      Harmless bookkeeping: kubelet forgets what it held for a container or pod that no longer exists. Some releases
      log it as an error.
    next: Nothing; it follows ordinary pod deletion.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/cm/memorymanager/memory_manager.go
    matches: '"RemoveStaleState: removing container" podUID="u1" containerName="app"'
    ignores: '"Starting CPU manager" policy="none"'

  - id: stream-closed-by-peer
    title: An exec or port-forward stream was closed
    pattern:
      - Error proxying data from (?:client to backend|backend to client).*
      - error copying from (?:remote stream|local connection).*
      - Error on socket receive.*(?:use of closed network connection|reset by peer)
      - 'http: superfluous response\.WriteHeader call from'
    role: noise
    reach: pod
    meaning: >-
      Usually harmless: one end of an exec, attach or port-forward stream closed while the other was still copying.
    next: It matters only if the test lost output at this moment.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apimachinery/pkg/util/proxy/upgradeaware.go
    matches: "Error proxying data from client to backend: write tcp 10.0.0.1:1->10.0.0.2:2: write: broken pipe"
    ignores: Forwarding from 127.0.0.1:8080 -> 80

  - id: device-health-notice
    title: Kubelet's device bookkeeping remarks on a plugin
    pattern:
      - unhealthyDevices and endpoints (?:became|are) out of sync
      - device health reporting is not supported by this driver
      - unknown service v1alpha1\.DRAResourceHealth
    role: noise
    meaning: >-
      Harmless: a device plugin has gone, or a driver does not offer the optional health service. Devices are still
      allocated.
    next: Ignore it unless the test is about device health.
    source: https://github.com/kubernetes/kubernetes/issues/133702
    matches: '"Unexpected: unhealthyDevices and endpoints became out of sync"'
    ignores: '"Device is unhealthy" resource="shop.example/gpu"'

  - id: slice-without-service
    title: kube-proxy passes over an EndpointSlice that belongs to no Service
    pattern: no kubernetes\.io/service-name label set on endpoint slice
    role: noise
    meaning: >-
      Harmless: kube-proxy only routes to slices that name their Service. The conformance test of the EndpointSlice API
      makes some that do not.
    next: Ignore it, unless you wrote that slice yourself and expect traffic to reach it.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/proxy/endpointslicecache.go
    matches: '"Error getting endpoint slice cache keys" err="no kubernetes.io/service-name label set on endpoint slice: a"'
    ignores: '"Setting endpoints for service port name" portName="shop/web"'

  - id: runtime-handler-not-looked-up
    title: Kubelet cannot tell what a pod's runtime handler supports
    pattern:
      - '"failed to look up the runtime handler"'
      - '"Unknown runtime handler"'
    role: noise
    meaning: >-
      Harmless: kubelet only wanted to know whether the handler has recursive read-only mounts, for a pod's status. The
      conformance tests of RuntimeClass leave pods whose class or handler does not exist.
    next: Ignore it. A pod that cannot start for want of its handler gets an error of its own.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_pods.go
    matches:
      - '"failed to look up the runtime handler" err="runtimeclass.node.k8s.io \"sandboxed\" not found" runtimeClassName="sandboxed"'
      - '"Unknown runtime handler" runtimeHandlerName="sandboxed"'
    ignores: 'failed to get sandbox runtime: no runtime for "sandboxed" is configured'
