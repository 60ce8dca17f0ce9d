# Pod networking: CNI configuration, plugins and address pools.
version: 1
signatures:
  - id: cni-config-removed
    title: The CNI config was removed
    finding: containerd's CNI config was removed[ on {node}]
    pattern: failed to reload cni configuration after receiving fs change event\(.*(?:REMOVE|RENAME)
    priority: 1
    role: cause
    reach: node
    owner: infrastructure
    shows: network-not-ready
    explains: [network-not-ready, sandbox-failed, pod-not-stopping]
    within: 30m
    endedBy: [node-ready]
    meaning: >-
      A file in the CNI config directory was deleted or renamed and no valid one is left. The network plugin is not
      ready, so no pod can get or release a network.
    next: "Find what removed the file: the network add-on's pod stopping, a test or a node script."
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/cni_conf_syncer.go
    matches:
      - failed to reload cni configuration after receiving fs change event(REMOVE "/etc/cni/net.d/10-net.conflist") error="no network config found"
    ignores: failed to load cni during init, please check CRI plugin status before setting up network for pods

  - id: cni-config-invalid
    title: The CNI config cannot be loaded
    finding: The CNI config[ on {node}] is invalid or missing
    pattern:
      - failed to reload cni configuration
      - failed to load CNI config (?:list )?file
      - Error loading CNI config
      - incompatible CNI versions
      - unsupported CNI result version
      - failed to read the cluster primary CNI config
    role: cause
    reach: node
    owner: infrastructure
    shows: network-not-ready
    explains: [network-not-ready, sandbox-failed]
    within: 30m
    endedBy: [node-ready]
    harmlessAtStartup: true
    meaning: >-
      The runtime could not use the CNI network config: it is malformed, half written, or of a version that the plugin
      does not support.
    next: Read the files in /etc/cni/net.d, and compare their cniVersion with the installed plugins.
    source: https://github.com/containerd/go-cni/blob/3dbce1ddff/opts.go
    matches: "failed to load CNI config list file /etc/cni/net.d/10-net.conflist: unexpected end of JSON input"
    ignores: Found CNI network podnet (type=bridge)

  - id: cni-not-ready
    title: The network plugin is not ready
    finding: The CNI network plugin[ on {node}] is not ready
    pattern:
      - NetworkPluginNotReady
      - cni plugin not initialized
      - cni config uninitialized
      - "[Nn]o CNI configuration file in"
      - "[Nn]o (?:valid )?networks found in /"
      - no network config found in
      - runtime network not ready
      - network plugin is not ready
      - Unable to update cni config
      - Missing CNI default network
      - cni config unintialized
    role: symptom
    reach: node
    owner: infrastructure
    shows: network-not-ready
    explains: [node-not-ready, sandbox-failed, pod-not-stopping]
    within: 10m
    endedBy: [node-ready]
    harmlessAtStartup: true
    meaning: >-
      The runtime has no CNI network config, so the node is not ready and only host-network pods start. It is expected
      until the network add-on is installed, and a fault if it lasts or returns.
    next: Check the network add-on's pod on this node, and the runtime's log for a change in /etc/cni/net.d.
    source: https://github.com/kubernetes/kubernetes/issues/129294
    matches:
      - '"Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady"'
      - Container runtime network not ready
    ignores: '"Container runtime status" status="Runtime Conditions: RuntimeReady=true, NetworkReady=true"'

  - id: cni-binary-missing
    title: A CNI plugin binary is missing
    finding: CNI plugin[ {plugin}] is not installed[ on {node}]
    pattern: failed to find plugin "(?<plugin>[^"]+)" in path
    role: cause
    reach: node
    owner: infrastructure
    shows: sandbox-failed
    explains: [sandbox-failed, pod-not-stopping, network-not-ready]
    meaning: The CNI config names a plugin whose binary is not in the node's plugin directory, so no pod gets a network.
    next: Check /opt/cni/bin, and the init container or package that should fill it.
    source: https://github.com/kata-containers/tests/issues/5400
    matches: 'plugin type="portmap" failed (add): failed to find plugin "portmap" in path [/opt/cni/bin]'
    ignores: found plugin "portmap" in path [/opt/cni/bin]

  - id: pod-addresses-exhausted
    title: No pod IP addresses are left
    finding: Pod IP addresses ran out[ on {node}]
    pattern:
      - failed to assign an IP address to container
      - "[Nn]o (?:available|free) (?:IP|IPv4|IP/Prefix) addresses"
      - No IPs available
      - all CIDR ranges are exhausted
      - IPAM.{0,60}(?:range is full|No more free affine blocks)
      - "Failed to allocate address: No available addresses"
      - not enough free IPs
      - No IP addresses available
      - Could not allocate IP in range
      - '[Ff]ailed to request \d+ IPv[46] addresses\. IPAM allocated only'
      - no IPs currently available on the node
      - not enough IPs available
      - no IP addresses available
      - No available address pools
      - PrivateIpAddressLimitExceeded
    role: cause
    reach: node
    owner: infrastructure
    shows: sandbox-failed
    explains: [sandbox-failed]
    within: 10m
    meaning: >-
      IPAM has exhausted the node's address range, so new pods get no IP. The node has too many pods, or addresses
      leaked from sandboxes that were never torn down.
    next: Compare the node's pods with its range, and look for failed network teardowns before this.
    facts: [node.addresses]
    source: https://github.com/kubernetes/test-infra/issues/13039
    matches: "failed to allocate for range 0: no IP addresses available in range set: 10.1.0.1-10.1.0.14"
    ignores:
      - allocated IP address 10.1.0.5 from range 0
      - No more IPs available, creating new ENI

  - id: subnet-exhausted
    title: The cloud subnet has no free addresses
    finding: The cloud subnet ran out of IP addresses
    pattern:
      - InsufficientFreeAddressesInSubnet
      - InsufficientCidrBlocks
      - IP_SPACE_EXHAUSTED
      - SubnetIsFull
      - IP space of .* is exhausted
      - does not have enough (?:free addresses|capacity for \d+ IP addresses)
      - InsufficientSubnetSize
    role: cause
    reach: cluster
    owner: infrastructure
    explains: [sandbox-failed, pod-addresses-exhausted, cluster-not-up]
    within: 30m
    meaning: The subnet's IP addresses are exhausted, so the cloud cannot give any to a new node, interface or pod.
    next: Look for leaked interfaces from earlier runs, or use a larger subnet.
    source: https://github.com/aws/amazon-vpc-cni-k8s/pull/1773
    matches: "AssignPrivateIpAddresses failed: InsufficientFreeAddressesInSubnet"
    ignores: subnet has 240 free addresses

  - id: node-cidr-missing
    title: The node has no pod CIDR
    finding: Node[ {node}] got no pod address range
    pattern:
      - CIDRNotAvailable
      - no remaining CIDRs left to allocate
      - pod cidr not assigned
      - "[Kk]ubenet does not have netConfig"
      - required IPv[46] PodCIDR not available
      - Failed to allocate PodCIDRs to node
    role: cause
    reach: node
    owner: infrastructure
    shows: network-not-ready
    explains: [network-not-ready, sandbox-failed]
    meaning: >-
      The controller manager gave this node no pod address range, because the cluster CIDR is exhausted or allocation
      is off.
    next: Check --cluster-cidr, --node-cidr-mask-size and --allocate-node-cidrs.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/nodeipam/ipam/cidrset/cidr_set.go
    matches: CIDR allocation failed; there are no remaining CIDRs left to allocate in the accepted range
    ignores: '"Set node PodCIDR" node="worker-1"'

  - id: cni-agent-down
    title: The CNI plugin's node agent is not running
    finding: The network add-on's agent[ on {node}] is not running
    pattern:
      - '/run/flannel/subnet\.env: no such file'
      - "/var/lib/calico/nodename: no such file"
      - unable to connect to Cilium (?:daemon|agent)
      - '127\.0\.0\.1:50051: connect: connection refused'
      - waiting for readinessindicatorfile
      - failed to send CNI request
      - Error received from AddNetwork gRPC call
      - '/var/run/cilium/cilium\.sock: connect: '
      - 'dial tcp 127\.0\.0\.1:6784: '
      - 'dial unix /var/run/antrea/cni\.sock: connect: '
    role: cause
    reach: node
    owner: infrastructure
    shows: network-not-ready
    explains: [sandbox-failed, pod-not-stopping]
    harmlessAtStartup: true
    meaning: >-
      The CNI plugin needs its add-on's agent on this node (flannel, calico-node, cilium, aws-node, Antrea, Multus or
      OVN), and the agent is down or not ready yet.
    next: Read the log of the add-on's DaemonSet pod on this node.
    source: https://github.com/flannel-io/cni-plugin/blob/092e6d26e4/flannel.go
    matches:
      - 'plugin type="flannel" failed (add): open /run/flannel/subnet.env: no such file or directory'
      - 'NetworkPlugin cni failed to set up pod "web" network: dial unix /var/run/antrea/cni.sock: connect: no such file or directory'
    ignores: Wrote subnet file to /run/flannel/subnet.env

  - id: cni-datastore-failed
    title: Calico cannot read its datastore
    finding: Calico's CNI plugin could not use the API server[ on {node}]
    pattern: "error getting ClusterInformation: .*"
    priority: 1
    role: cause
    reach: node
    owner: infrastructure
    shows: sandbox-failed
    meaning: >-
      The CNI plugin asks the API server for its settings on every call. It got no answer or was refused, so no pod on
      this node gains or loses its network.
    next: >-
      If it says Unauthorized, the plugin's token is stale, so restart calico-node. Otherwise check the route from the
      node to the API server.
    source: https://github.com/projectcalico/calico/blob/87c15906f2/cni-plugin/pkg/plugin/plugin.go
    matches: 'plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized'
    ignores: Ensuring ClusterInformation is initialised

  - id: cni-interface-conflict
    title: A leftover interface or address is in the way
    finding: A stale network interface or address[ on {node}] blocks the pod
    pattern:
      - already has an IP address different from
      - container veth name .*already exists
      - duplicate allocation is not allowed
    role: cause
    reach: node
    owner: infrastructure
    shows: sandbox-failed
    explains: [sandbox-failed]
    meaning: The CNI plugin found a bridge, veth or IP address left by an earlier pod or an earlier pod range.
    next: Check whether the node's pod CIDR changed, or an earlier teardown of this sandbox failed.
    source: https://github.com/containernetworking/plugins/blob/3d27709faa/plugins/main/bridge/bridge.go
    matches: 'failed to set bridge addr: "cni0" already has an IP address different from 10.1.2.1/24'
    ignores: "cni0: port 1(veth12) entered forwarding state"

  - id: cni-sandbox-gone
    title: The sandbox's network namespace is gone
    pattern:
      - failed to (?:Statfs|open netns) "[^"]*(?:/ns/net|/netns/)
      - unknown FS magic on "[^"]*netns
      - "[Cc]annot find network namespace for the terminated container"
    unless: failed on the status hook
    role: symptom
    reach: pod
    shows: sandbox-failed
    meaning: >-
      The CNI plugin was called for a sandbox whose process had already exited, so its network namespace no longer
      exists.
    next: "Find why the pause container ended: the pod was deleted, or a tiny memory limit had it killed."
    source: https://github.com/containernetworking/plugins/blob/3d27709faa/pkg/ns/ns_linux.go
    matches: 'failed to set up pod "web_shop" network: failed to Statfs "/proc/412/ns/net": no such file or directory'
    ignores: netns="/var/run/netns/cni-1"

  - id: cni-add-failed
    title: The CNI plugin could not set up the pod's network
    finding: The CNI plugin failed to set up the pod's network[ on {node}]
    pattern:
      - failed to setup network for sandbox
      - failed to create pod network sandbox
      - failed to set up pod "[^"]*" network
      - '[Ee]rror adding (?:pod \S+ to CNI )?network'
      - 'failed \(add\):'
      - failed to set bridge addr
      - Error while adding to cni network
      - CNI request failed with status
      - failed to set up sandbox container "\w+" network
      - Failed to initialize key-value store of network plugin
      - netplugin failed with no error message
      - Failed to setup network for pod
      - error adding container to network "
      - 'netplugin failed(?: but error parsing|: ")'
      - failed to configure pod interface
    priority: -1
    role: symptom
    reach: pod
    owner: infrastructure
    shows: sandbox-failed
    explains: [sandbox-failed]
    meaning: >-
      The runtime called the CNI network plugin to give the sandbox an interface and an IP address, and the plugin
      failed.
    next: The text after "failed (add)" is the plugin's own. Read the network add-on's log on this node.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/sandbox_run.go
    matches:
      - 'failed to setup network for sandbox "ab12": plugin type="bridge" failed (add): exit status 1'
      - 'Failed to setup network for pod "web_shop(u1)" using network plugins "cni": exit status 1'
    ignores: failed to destroy network for sandbox "ab12"

  - id: cni-del-failed
    title: The CNI plugin could not tear down the pod's network
    finding: The CNI plugin failed to tear down the pod's network[ on {node}]
    pattern:
      - failed to destroy network for (?:pod )?sandbox
      - failed to teardown pod "[^"]*" network
      - 'failed \(delete\):'
      - Error deleting (?:network|pod \S+ from network|\S+ from network)
      - Error while removing pod from CNI network
    priority: -1
    role: symptom
    reach: pod
    owner: infrastructure
    shows: pod-not-stopping
    explains: [pod-not-stopping, pod-addresses-exhausted]
    meaning: >-
      The CNI plugin failed to release the sandbox's network. The pod stays Terminating, and its IP address may leak.
    next: Check that the CNI config and the network add-on are still there on this node.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/sandbox_stop.go
    matches: 'failed to destroy network for sandbox "ab12": plugin type="bridge" failed (delete): exit status 1'
    ignores: TearDown network for sandbox "ab12" successfully

  - id: node-route-missing
    title: The node has no cloud route
    finding: "A node's network is unavailable, as its cloud route was not created[: {node}]"
    pattern:
      - Could not create route
      - Node created without a route
      - RouteController failed to create a route
    role: symptom
    reach: node
    owner: infrastructure
    shows: network-not-ready
    explains: [connection-failed, pod-unscheduled, unschedulable-unnamed-taint]
    harmlessAtStartup: true
    meaning: >-
      The route controller has not created the cloud route to this node's pod range, so other nodes cannot reach its
      pods.
    next: Read the cloud's error in the controller manager's log; a route quota is common.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/cloud-provider/controllers/route/route_controller.go
    matches: "FailedToCreateRoute: Could not create route r1 10.1.2.0/24 for node worker-1"
    ignores: "RouteCreated: RouteController created a route"

  - id: calico-not-ready
    title: Calico's agent on the node is not ready
    pattern:
      - BIRD is not (?:ready|live)
      - "[Ff]elix is not (?:ready|live)"
      - "BGP not established with "
      - 'bird\.ctl: connect: '
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      calico-node's policy agent or its BGP daemon is down or has no session with its peers. That is usual for its first
      seconds. If it lasts, pods on other nodes are unreachable.
    next: Read calico-node's log. Check the address that it detected, and that port 179 is open between nodes.
    source: https://github.com/projectcalico/calico/issues/2308
    matches: "calico/node is not ready: BIRD is not ready: BGP not established with 10.0.0.3"
    ignores: BIRD is ready

  - id: ipamd-awaited
    title: aws-node waits for its address daemon
    pattern: Retrying waiting for IPAM-D
    role: context
    reach: node
    harmlessAtStartup: true
    meaning: >-
      The AWS network add-on installs its CNI config only once ipamd answers. A few tries are normal; while they go on,
      the node stays NotReady.
    next: If it lasts, read ipamd.log under /var/log/aws-routed-eni. ipamd needs the API server and the EC2 API.
    source: https://github.com/aws/amazon-vpc-cni-k8s/issues/1847
    matches: Retrying waiting for IPAM-D
    ignores: Checking for IPAM connectivity
