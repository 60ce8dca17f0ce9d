# Connections, Services and SSH.
version: 1
signatures:
  - id: connection-refused
    title: A connection was refused
    finding: Nothing listens[ at {address}]
    pattern:
      - 'dial tcp (?<address>\S+): (?:connect|getsockopt): connection refused'
      - 'curl: \(7\) '
      - "nc: .*Connection refused"
      - No connection could be made because the target machine actively refused
      - 'dial tcp (?<address>\S+): connection refused'
    priority: -3
    role: symptom
    reach: pod
    shows: connection-failed
    meaning: >-
      The host was reached, but nothing listens on that port, or a Service has no ready endpoints. The server has not
      started, has crashed or is restarting.
    next: Find which pod or node has that address, and what it logged at this time.
    source: https://github.com/kubernetes-sigs/kueue/issues/1658
    matches:
      - "dial tcp 10.1.0.5:8080: connect: connection refused"
      - "curl: (7) Failed to connect to 192.0.2.7 port 443"
    ignores: Connected to 10.1.0.5 port 8080

  - id: connection-timeout
    title: A connection timed out
    finding: Connections[ to {address}] time out
    pattern:
      - '(?=dial tcp)\w+ \w+(?: (?<address>\S+))?: (?:i/o timeout|connect: connection timed out)'
      - 'curl: \(28\) '
      - "wget: download timed out"
      - "net/http: TLS handshake timeout"
      - Client\.Timeout exceeded while awaiting headers
      - "net/http: timeout awaiting response headers"
      - '(?:read|write) tcp \S+ (?:i/o timeout|(?:read|write): connection timed out)'
      - "getsockopt: connection timed out"
      - "nc: connect to .* timed out"
    priority: -3
    role: symptom
    reach: pod
    shows: connection-failed
    meaning: >-
      The other side did not answer before the timeout. Packets are dropped by a firewall, a network policy or a
      missing route, or the host is gone or overloaded.
    next: Find who has the address, and whether other nodes can reach it.
    source: https://github.com/kubernetes/kubernetes/issues/25855
    matches: "dial tcp 10.1.0.5:8080: i/o timeout"
    ignores: dial timeout set to 30s

  - id: no-route
    title: There is no route to the host
    finding: There is no network route[ to {address}]
    pattern:
      - '(?:dial (?:tcp|udp) (?<address>\S+): )?connect: (?:no route to host|network is unreachable)'
      - "getsockopt: (?:no route to host|network is unreachable)"
    priority: -3
    role: symptom
    reach: pod
    shows: connection-failed
    meaning: >-
      The address is unreachable from here: its pod or machine is gone, the pod network has no route to it, or the
      address family is not set up.
    next: Check that the target still exists, and the network add-on on both nodes.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/images/agnhost/connect/connect.go
    matches: "dial tcp 10.1.2.5:8080: connect: no route to host"
    ignores: Added route to host 10.1.2.5

  - id: connection-reset
    title: The peer reset the connection
    pattern:
      - "read: connection reset by peer"
      - 'curl: \((?:52|56)\) '
      - "http2: server sent GOAWAY and closed the connection"
    priority: -3
    role: symptom
    reach: pod
    shows: connection-failed
    meaning: >-
      An established connection was closed abruptly by the other side, or by a proxy or load balancer between. The
      server restarted, or connection tracking lost the flow.
    next: See what happened to the remote address at this moment.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apimachinery/pkg/util/net/http.go
    matches: "read tcp 10.0.0.2:4100->10.0.0.3:443: read: connection reset by peer"
    ignores: connection closed normally

  - id: ports-exhausted
    title: No local address or port is available
    finding: A socket gets no local address or port[ on {node}]
    pattern: ": cannot assign requested address"
    unless: '(?:listen (?:tcp|udp)\S* \S+ bind|unbind address.*|\[::1\]:\d+: connect): cannot assign requested address'
    role: cause
    reach: node
    explains: [connection-failed, api-unreachable]
    meaning: >-
      On connect, the ephemeral ports are exhausted or IPv6 is off. On bind, the address does not belong to this
      machine.
    next: Count sockets in TIME_WAIT, or check the configured address.
    source: https://github.com/kubernetes-sigs/cluster-api-provider-openstack/issues/3227
    matches: "dial tcp 10.0.0.1:443: connect: cannot assign requested address"
    ignores:
      - assigned requested address 10.0.0.9
      - "listen tcp 10.0.0.9:2380: bind: cannot assign requested address"

  - id: iptables-failed
    title: Packet filter rules could not be applied
    finding: iptables or nftables rules cannot be applied[ on {node}]
    pattern:
      - Failed to execute iptables-restore
      - "ip6?tables-restore(?: v\\S+ \\(\\w+\\))?: .*(?:failed|unknown option|Couldn't)"
      - nftables sync failed
      - Failed to ensure chain (?:exists|jumps)
      - can't initialize ip6?tables table
      - Sync failed" ipFamily
      - "error (?:checking|appending|deleting) rule: exit status"
      - 'error creating chain "[^"]+": exit status'
      - running \[\S*ip6?tables .*exit status
      - "ip6?tables v[\\d.]+(?: \\(\\w+\\))?: (?:Couldn't|Chain|unknown|host/network|RULE_)"
      - "ip6?tables: No chain/target/match"
      - Could not (?:check for|set up) iptables canary
      - Failed to ensure that \w+ chain \S+ (?:exists|jumps)
      - Failed to execute ip6?tables-(?:restore|save)
      - "Could not process rule: "
      - "iptables failed: ip6?tables"
      - "ip6?tables(?:-save)? v[\\d.]+(?: \\(\\w+\\))?: +(?:Could not|can't|CHAIN_|TABLE_|Bad |chain )"
      - "iptables: (?:Memory allocation problem|Invalid argument|Too many links|Index of insertion too big)"
      - Failed to ensure iptables rules
      - Sync failed; retrying in
      - Failed to initialize iptables
    unless:
      - Error cleaning up nftables rules
      - Error removing pure-iptables proxy rule.*Couldn't load target
    role: cause
    reach: node
    owner: infrastructure
    explains: [connection-failed, dns-failed, sandbox-failed, webhook-failed]
    within: 10m
    meaning: >-
      kube-proxy, kubelet, Docker or a network plugin could not program its iptables or nftables rules, so Services or
      pods on this node may be stale or unreachable.
    next: Read the tool's output. A missing kernel module, or a legacy and nft mismatch, is typical.
    source: https://github.com/kubernetes/kube-proxy/issues/25
    matches:
      - '"Failed to execute iptables-restore" err="exit status 4"'
      - "Could not set up iptables canary mangle/KUBE-PROXY-CANARY: exit status 3"
    ignores:
      - '"Reloading service iptables data" numServices=12'
      - "Error removing pure-iptables proxy rule: error checking rule: exit status 2: iptables v1.4.21: Couldn't load target"

  - id: iptables-extension-missing
    title: The kernel lacks an iptables extension
    finding: iptables[ on {node}] cannot use the extension {name}, as its kernel module is missing
    pattern: Extension (?<name>\w+) (?:revision \d+|is) not supported, missing kernel module
    priority: 1
    role: cause
    reach: node
    owner: infrastructure
    explains: [connection-failed, dns-failed, sandbox-failed, webhook-failed, iptables-failed]
    within: 10m
    meaning: A rule uses a match or a target that this kernel was not built with, so the whole batch of rules is refused.
    next: Load the xt_ module of that name on the host, or use a kernel that has it.
    source: https://git.netfilter.org/iptables/tree/libxtables/xtables.c
    matches: "Warning: Extension statistic revision 0 not supported, missing kernel module?"
    ignores: Loaded kernel module xt_statistic

  - id: iptables-lock
    title: The iptables lock is contended
    finding: Programs[ on {node}] wait for the iptables lock
    pattern:
      - holding the xtables lock
      - failed to acquire (?:new|old) iptables lock
    priority: 1
    role: cause
    reach: node
    owner: infrastructure
    explains: [iptables-failed, sandbox-failed, connection-failed]
    meaning: Another process held the xtables lock too long, so this iptables rule change was delayed or failed.
    next: Look for very large rule sets, or for a caller that does not use --wait.
    source: https://github.com/kubernetes/kubernetes/blob/v1.20.2/pkg/util/iptables/iptables_linux.go
    matches:
      - Another app is currently holding the xtables lock. Stopped waiting after 5s.
      - '"Failed to execute iptables-restore" err="exit status 4: Another app is currently holding the xtables lock."'
    ignores: iptables lock acquired

  - id: service-no-endpoints
    title: The Service has no endpoints
    finding: Service[ {name}] has no ready endpoints
    pattern: no endpoints available for service "(?<name>[^"]+)"
    priority: -1
    role: symptom
    reach: pod
    shows: connection-failed
    explains: [webhook-failed, connection-failed]
    meaning: No ready pod backs the Service, so the request had nowhere to go.
    next: Find why the Service's pods are missing or not ready.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/registry/core/service/storage/storage.go
    matches: no endpoints available for service "metrics"
    ignores: 3 endpoints available for service "metrics"

  - id: service-allocation-failed
    title: A Service's IP or node port is taken
    finding: The Service's {what} cannot be allocated[, as it is {taken} taken]
    pattern:
      - provided (?<what>port|IP) is (?<taken>already) allocated
      - failed to allocate (?:a )?(?<what>serviceIP|nodePort|IP).*(?:full|allocated)
    role: cause
    reach: pod
    owner: test
    shows: request-denied
    explains: [test-failed]
    meaning: The requested node port or cluster IP is in use by another Service, or the whole range is exhausted.
    next: Look for parallel tests that pick fixed ports, and for leaked Services.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/registry/core/service/portallocator/allocator.go
    matches: "spec.ports[0].nodePort: Invalid value: 30080: provided port is already allocated"
    ignores: allocated nodePort 30080

  - id: load-balancer-failed
    title: The cloud load balancer could not be set up
    finding: The cloud load balancer cannot be synced
    pattern:
      - SyncLoadBalancerFailed
      - Error syncing load balancer
      - failed to ensure load balancer
      - CreatingLoadBalancerFailed
      - (?:Update|Delete)LoadBalancerFailed
      - failed to (?:delete|update) load balancer
    priority: -1
    role: cause
    reach: pod
    owner: infrastructure
    explains: [connection-failed, wait-timed-out]
    within: 20m
    meaning: >-
      The cloud controller could not create, update or delete the Service's load balancer. A new Service then has no
      external address, and a deleted one stays.
    next: The wrapped cloud error usually names a quota, a permission or a subnet.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/cloud-provider/controllers/service/controller.go
    matches: "SyncLoadBalancerFailed: Error syncing load balancer: failed to ensure load balancer: no subnets"
    ignores: "EnsuredLoadBalancer: Ensured load balancer"

  - id: streaming-server-unreachable
    title: kubelet cannot reach the runtime's streaming server
    finding: kubelet[ on {node}] cannot reach the runtime's streaming server
    pattern: '"Error while proxying request".*error dialing backend: '
    components: [kubelet]
    priority: 1
    role: cause
    reach: node
    owner: infrastructure
    explains: [exec-failed]
    meaning: >-
      kubelet passes exec, attach and port-forward on to a server of the container runtime, by default on the node's
      loopback address, and that connection failed.
    next: Check that the runtime kept running, its stream_server_address, and the node's loopback interface and firewall.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/server/server.go
    matches: '"Error while proxying request" err="error dialing backend: dial tcp 127.0.0.1:40123: connect: connection refused"'
    ignores: '"Error while proxying request" err="context canceled"'

  - id: kubelet-unreachable
    title: The API server cannot reach a kubelet
    finding: The API server cannot reach the kubelet[ on {node}]
    pattern:
      - error dialing backend
      - no preferred addresses found
      - 'dial tcp \[?(?<node>[^\s\]]+)\]?:10250: (?:connect: |i/o timeout)'
      - 'dial tcp \[?(?<node>[^\s\]]+)\]?:10250: getsockopt: '
      - '//\[?(?<node>[^\s\]/]+)\]?:10250/\S* (?:remote error: |net/http: |EOF|read tcp)'
    unless: No agent available
    role: symptom
    reach: node
    shows: connection-failed
    meaning: >-
      Logs, exec and port-forward go from the API server to the node's kubelet, and that connection failed. Kubelet is
      down, or a firewall or tunnel is in the way.
    next: Check that node's kubelet at this time, and the path to port 10250.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apimachinery/pkg/util/proxy/upgradeaware.go
    matches:
      - "error dialing backend: dial tcp 10.0.0.3:10250: i/o timeout"
      - 'Get "https://10.0.0.3:10250/containerLogs/shop/web/app": remote error: tls: internal error'
      - 'an error on the server ("dial tcp 10.0.0.2:10250: getsockopt: connection refused") has prevented the request from succeeding'
    ignores: Starting to listen address="0.0.0.0" port=10250

  - id: konnectivity-no-agent
    title: No Konnectivity agent is connected
    finding: No Konnectivity agent connects the control plane to the nodes
    pattern:
      - No agent available
      - No SSH tunnels currently open
    role: cause
    reach: cluster
    owner: infrastructure
    shows: connection-failed
    explains: [webhook-failed, connection-failed]
    harmlessAtStartup: true
    meaning: The API server reaches nodes, pods and webhooks through a tunnel, and no agent is connected to it.
    next: Check the konnectivity-agent pods and their connection to the server.
    source: https://github.com/kubernetes-sigs/apiserver-network-proxy/blob/4f8517c137/pkg/server/backend_manager.go
    matches: "error dialing backend: No agent available"
    ignores: Agent connected serverID="a"

  - id: ssh-auth-failed
    title: SSH refused the key
    finding: SSH authentication to the node fails
    pattern:
      - "ssh: unable to authenticate"
      - Permission denied \(publickey
      - Host key verification failed
      - error getting signer for provider
      - Too many authentication failures
      - "ssh: handshake failed: (?:knownhosts: |ssh: (?:no common algorithm|host key mismatch))"
      - REMOTE HOST IDENTIFICATION HAS CHANGED
      - Identity file \S+ not accessible
    role: cause
    reach: job
    owner: infrastructure
    shows: connection-failed
    explains: [cluster-not-up, test-failed]
    meaning: >-
      SSH authentication failed: the machine refused this user and key, the key file is missing, or the client does not
      trust the host's key. A new base image often has another default user.
    next: Check KUBE_SSH_USER and the key against the image.
    source: https://github.com/kubernetes/test-infra/pull/16649
    matches: "ssh: handshake failed: ssh: unable to authenticate, attempted methods [none publickey]"
    ignores: Accepted publickey for core from 10.0.0.1

  - id: sshd-throttling
    title: sshd is dropping new connections
    finding: sshd[ on {node}] dropped SSH connections past its MaxStartups limit
    pattern:
      - beginning MaxStartups throttling
      - 'drop connection #\d+ .*Max[Ss]tartups'
    role: cause
    reach: node
    owner: infrastructure
    explains: [connection-failed, ssh-connection-failed, connection-reset]
    meaning: >-
      Too many SSH connections were waiting to authenticate, so sshd resets new ones at random. Scanners on a public
      address, or many parallel tests, fill the slots.
    next: See which addresses were connecting, and raise MaxStartups or limit who can reach port 22.
    source: https://github.com/openssh/openssh-portable/blob/V_9_2_P1/sshd.c
    matches:
      - "error: beginning MaxStartups throttling"
      - "drop connection #12 from [192.0.2.5]:4100 on [10.0.0.3]:22 past MaxStartups"
    ignores: exited MaxStartups throttling after 00:00:40, 3 connections dropped

  - id: ssh-connection-failed
    title: SSH could not connect to the machine
    finding: SSH to the node[ at {address}] fails
    pattern:
      - 'ssh: handshake failed: (?:read tcp \S+->(?<address>\S+): .*|EOF)'
      - 'ssh: connect to host (?<address>\S+) port \d+'
      - 'dial tcp (?<address>\S+):22: '
      - "(?:kex|ssh)_exchange_identification: "
      - \[/usr/bin/ssh\] exited with return code \[255\]
      - "error getting SSH client to "
      - "client_loop: send disconnect"
      - Connection (?:closed|reset) by \S+ port 22
      - Connection timed out during banner exchange
      - Could not SSH into the instance
      - No ssh-able nodes
      - "ssh: Could not resolve hostname"
      - "^(?:Write failed|packet_write_wait: .*): Broken pipe"
      - Connection to \S+ closed by remote host
    role: symptom
    reach: node
    shows: connection-failed
    meaning: >-
      The SSH connection was refused, reset or timed out. The machine is booting, rebooting, overloaded or gone, or
      sshd is dropping connections.
    next: Find which node has that address, and read its journal at this time.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/ssh/ssh.go
    matches: "ssh: handshake failed: read tcp 10.0.0.2:4100->192.0.2.9:22: read: connection reset by peer"
    ignores: "ssh: handshake failed: ssh: unable to authenticate"

  - id: proxy-sync-failed
    title: kube-proxy could not apply a Service's rules
    pattern:
      - ^"Sync failed"
      - Failed to sync endpoint for service
      - Failed to (?:add|update|get) IPVS service
      - Failed to (?:un)?bind service addr.*
      - Failed to (?:list|delete|clear) conntrack entries
      - Failed to clear all conntrack entries
      - Failed to (?:add ip set entry to|delete ip set entry from|make sure existence of) ip set
      - Unable to delete stale chains; will retry later
      - Failed to list (?:IPVS destinations|nftables elements|existing nftables objects)
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      kube-proxy failed to bring the kernel's rules, IPVS servers or tracked connections in line with the Services, and
      will try again. Until then this node may send traffic to old endpoints.
    next: Read the error here or just above, and see whether a later sync succeeded.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/proxy/ipvs/proxier.go
    matches:
      - '"Failed to sync endpoint for service" err="no such process" servicePortName="shop/web"'
      - '"Unable to delete stale chains; will retry later" err="busy"'
    ignores: '"SyncProxyRules complete" elapsed="30ms"'

  - id: address-not-local
    title: The address does not belong to this machine
    pattern:
      - 'listen (?:tcp|udp)\S* \S+ bind: cannot assign requested address'
      - '\[::1\]:\d+: connect: cannot assign requested address'
    role: symptom
    reach: node
    meaning: >-
      A program used a local address that no interface has. The machine's address changed, the configuration names
      another one, or IPv6 is off.
    next: Compare the address with the interfaces of the machine or pod.
    source: https://github.com/kubernetes/kubernetes/issues/89368
    matches: "listen tcp 10.0.0.9:2380: bind: cannot assign requested address"
    ignores: "dial tcp 10.0.0.9:443: connect: cannot assign requested address"

  - id: socket-not-listening
    title: A Unix socket has no listener
    pattern: 'dial unix /\S+ connect: (?:no such file or directory|connection refused)'
    unless: Registration of the \w+ container factory failed
    priority: -3
    role: symptom
    reach: pod
    meaning: >-
      The socket's file is missing, or nothing listens on it. The daemon or plugin that owns it has not started yet or
      has exited, or the path is not mounted here.
    next: Find who should create that socket on the node, and read its log.
    source: https://github.com/projectcalico/calicoctl/issues/2108
    matches: "dial unix /run/shop/agent.sock: connect: no such file or directory"
    ignores:
      - listening on unix /run/shop/agent.sock
      - "Registration of the crio container factory failed: dial unix /var/run/crio/crio.sock: connect: no such file or directory"

  - id: proxied-service-unreachable
    title: The API server could not reach a pod for a proxied request
    pattern: "error trying to reach service: "
    priority: -2
    role: symptom
    reach: pod
    shows: connection-failed
    meaning: >-
      The API server forwards proxy requests and aggregated APIs to a pod, and that connection failed. The pod is not
      listening, or the control plane has no route to it.
    next: Check that the pod was ready, then the tunnel or route from the control plane to its node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apimachinery/pkg/util/proxy/transport.go
    matches: "error trying to reach service: EOF"
    ignores: trying to reach service web

  - id: proxy-node-unknown
    title: kube-proxy could not learn its node's address
    pattern:
      - Failed to retrieve node info
      - invalid nodeIP, initializing kube-proxy with 127\.0\.0\.1
      - "Can't determine this node's IP, assuming "
    priority: -3
    role: context
    reach: node
    harmlessAtStartup: true
    meaning: >-
      kube-proxy reads its own Node at start, and could not. It retries for a while, then assumes the loopback address,
      which can break node ports.
    next: If no later line reports the node's IP, compare --hostname-override with the Node's name.
    source: https://github.com/kubernetes/kops/issues/2915
    matches: 'Failed to retrieve node info: nodes "worker-1" not found'
    ignores: Successfully retrieved node IP(s)

  - id: proxy-healthcheck-failed
    title: kube-proxy cannot serve a Service's health check port
    pattern:
      - Failed to start healthcheck
      - Error syncing healthcheck (?:services|endpoints)
    priority: -3
    role: symptom
    reach: node
    meaning: >-
      For a Service with a local traffic policy, kube-proxy answers the load balancer on a port of its own, and could
      not. The balancer then takes this node for unhealthy.
    next: Find what else holds the Service's healthCheckNodePort on the node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/proxy/healthcheck/service_health.go
    matches: '"Failed to start healthcheck" node="worker-1" service="shop/web" port=31000'
    ignores: '"Opening healthcheck" service="shop/web"'
