# Other faults at the step where a recorded one struck. README.md has the method.
# A quote in `was` stands for a quote at any depth of escaping, which the quotes in `says` then take on.
- run: [lab-2, "592526", command-not-in-image]
  was: 'exec: "/bin/sleep": stat /bin/sleep: no such file or directory'
  faults:
    - says: 'error during container init: error setting cgroup config for procHooks process: failed to write "100": write /sys/fs/cgroup/cpu,cpuacct/kubepods/burstable/main/cpu.cfs_quota_us: invalid argument'
      diagnosis: cfs_quota|cpu (quota|limit)
    - says: "error during container init: unable to apply apparmor profile: apparmor failed to apply profile: write /proc/self/attr/apparmor/exec: no such file or directory"
      diagnosis: apparmor
    - says: 'error during container init: chdir to cwd ("/work") set in config.json failed: permission denied'
      diagnosis: chdir|cwd|working dir
    - says: "error during container init: error setting rlimits for ready process: error setting rlimit type 7: operation not permitted"
      diagnosis: rlimit
    - says: "error during container init: error running hook #0: error running hook: exit status 1, stdout: , stderr: nvidia-container-cli: initialization error: nvml error: driver not loaded"
      diagnosis: nvidia|nvml|driver
    - says: 'exec: "/bin/sleep": permission denied'
      diagnosis: permission|not executable
    - says: container init was OOM-killed (memory limit too low?)
      diagnosis: OOM|memory
    - says: "error during container init: unable to setup user: cannot set uid to unmapped user in user namespace"
      diagnosis: uid|unmapped|user namespace
    - says: "unable to apply cgroup configuration: mkdir /sys/fs/cgroup/memory/kubepods/besteffort/main: cannot allocate memory"
      diagnosis: cgroup
    - says: "error during container init: unable to join session keyring: unable to create session key: disk quota exceeded"
      diagnosis: keyring|session key|kernel key

- run: [lab-3, "895329", seccomp-profile]
  was: 'cannot load seccomp profile "/var/lib/kubelet/seccomp/profiles/audit.json": open /var/lib/kubelet/seccomp/profiles/audit.json: no such file or directory'
  faults:
    - says: "mount callback failed on /var/lib/containerd/tmpmounts/containerd-mount1839204: no users found"
      diagnosis: user
    - says: "failed to generate spec: no command specified"
      diagnosis: command
    - says: "CDI device injection failed: unresolvable CDI devices example.com/gpu=0"
      diagnosis: CDI
    - says: 'failed to generate spec: path "/mnt/data" is mounted on "/" but it is not a shared mount'
      diagnosis: shared|propagation
    - says: 'error unpacking image: wrong diff id calculated on extraction "sha256:5f70bf18a086007016e948b04aed3b82103a36bea41755b6cddfaf10ace3c6ef"'
      diagnosis: diff id|corrupt|damaged

- run: [lab-2, "706129", cni-bridge-address]
  was: 'failed to set bridge addr: "cni0" already has an IP address different from 10.244.7.1/24'
  faults:
    - says: 'incompatible CNI versions; config is "1.1.0", plugin supports ["0.1.0" "0.2.0" "0.3.0" "0.3.1" "0.4.0" "1.0.0"]'
      diagnosis: version
    - says: 'failed to create bridge "cni0": could not add "cni0": operation not supported'
      diagnosis: not supported|create bridge
    - says: "failed to make veth pair: numerical result out of range"
      diagnosis: veth
    - says: 'failed to connect "veth3f1a9c2e" to bridge cni0: exchange full'
      diagnosis: full
    - says: "running [/usr/sbin/iptables -t nat -S --wait]: exit status 3: iptables v1.8.9 (legacy): can't initialize iptables table `nat': Table does not exist (do you need to insmod?)"
      diagnosis: iptables
    - says: "invalid CIDR address: 10.244.7.0/33"
      diagnosis: CIDR

- run: [lab-3, "315429", limit-range]
  was: '" is forbidden: maximum memory usage per Container is 24Mi, but limit is 64Mi'
  faults:
    - says: '" is forbidden: pod rejected: RuntimeClass "gvisor" not found'
      diagnosis: runtime ?class
    - says: '" is forbidden: failed quota: compute: must specify limits.cpu for: main; limits.memory for: main'
      diagnosis: must specify|limits
    - says: '" is forbidden: image policy webhook backend denied one or more images: image is not signed'
      diagnosis: image policy|not signed
    - says: '" is forbidden: conflict: runtimeClass.scheduling.nodeSelector[pool] = a; pod.spec.nodeSelector[pool] = b'
      diagnosis: node ?selector
    - says: '" is forbidden: pod node label selector conflicts with its namespace node label selector'
      diagnosis: selector
    - says: '" is invalid: spec.containers[0].securityContext.privileged: Forbidden: disallowed by cluster policy'
      diagnosis: privileged

- run: [recorded-hard, "644896"]
  was: '": dial tcp 172.18.0.3:8444: connect: connection refused'
  faults:
    - says: '": tls: failed to verify certificate: x509: certificate signed by unknown authority'
      diagnosis: certificate|x509|\bCA\b
    - says: '": tls: failed to verify certificate: x509: certificate is valid for policy.default.svc, not policy.webhook.svc'
      diagnosis: certificate|x509
    - says: '": http: server gave HTTP response to HTTPS client'
      diagnosis: HTTP response|plain HTTP
    - says: '": no endpoints available for service "pod-policy"'
      diagnosis: endpoints|webhook.*(down|reach|answer)

- run: [lab-2, "228615", registry-rate-limit]
  was: "pulling from host registry.k8s.io failed with status code [manifests v2.3.0]: 429 Too Many Requests"
  faults:
    - says: "pull access denied, repository does not exist or may require authorization: authorization failed: no basic auth credentials"
      diagnosis: auth|credential|denied
    - says: "no match for platform in manifest: not found"
      diagnosis: platform|architecture
    - says: "pulling from host registry.k8s.io failed with status code [manifests v2.3.0]: 503 Service Unavailable"
      diagnosis: 503|unavailable|server error
    - says: "failed to authorize: failed to fetch anonymous token: unexpected status: 403 Forbidden"
      diagnosis: auth|403|forbidden|denied|refuse

- run: [lab-2, "689942", cpu-requests-full]
  was: 2 Insufficient cpu
  faults:
    - { says: 2 Insufficient example.com/dongle, diagnosis: dongle }
    - { says: 2 Insufficient hugepages-2Mi, diagnosis: hugepages }
    - { says: 2 node(s) had volume node affinity conflict, diagnosis: volume }
    - { says: 2 node(s) didn't match pod topology spread constraints (missing required label), diagnosis: spread }
    - says: 2 node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode
      diagnosis: ReadWriteOncePod|claim.*in use
    - { says: 2 cannot allocate all claims, diagnosis: claims? }
    - { says: 2 node(s) exceed max volume count, diagnosis: volume (count|limit)|many volumes }
    - { says: 2 node(s) did not have enough free storage, diagnosis: storage }

- run: [lab-1, "238228", hostpath-missing]
  was: "hostPath type check failed: /mnt/disks/ssd0 is not a directory"
  faults:
    - says: "configmap references non-existent config key: data-9"
      diagnosis: key
    - says: "failed to fetch token: the API server does not have TokenRequest endpoints enabled"
      diagnosis: token
    - says: "mount failed: exit status 32 Output: mount.nfs: access denied by server while mounting 10.0.0.5:/exports"
      diagnosis: access denied|nfs
    - says: "mkdir /var/lib/kubelet/pods/volumes/test-volume: no space left on device"
      diagnosis: space|disk.*full
    - says: "rpc error: code = FailedPrecondition desc = volume 7f3a is not staged on this node"
      diagnosis: staged

- run: [lab-2, "434611", secret-key-missing]
  was: couldn't find key data-1 in Secret secrets-3908/secret-test-be40b0a9-715a-49f2-9431-61fcfd120a57
  faults:
    - { says: missing value for POD_NAME, diagnosis: POD_NAME|missing value }
    - { says: container's runAsUser breaks non-root policy, diagnosis: root }
    - { says: "open /etc/hosts: no such file or directory", diagnosis: hosts }
    - { says: "services have not yet been read at least once, cannot construct envvars", diagnosis: services }
    - { says: "stat /mnt/data: no such file or directory", diagnosis: /mnt/data|no such file }

- run: [lab-3, "657699", sysctl]
  was: 'forbidden sysctl: "net.core.somaxconn" not allowlisted'
  reason: SysctlForbidden
  faults:
    - { reason: AppArmor, says: "Cannot enforce AppArmor: AppArmor is not enabled on the host", diagnosis: apparmor }
    - reason: PodOSNotSupported
      says: Failed to admit pod as the OS field doesn't match node OS
      diagnosis: \bOS\b|PodOS
    - { reason: TopologyAffinityError, says: Resources cannot be allocated with Topology locality, diagnosis: topology }
    - reason: UnexpectedAdmissionError
      says: Allocate failed due to no healthy devices present; cannot allocate unhealthy devices example.com/gpu, which is unexpected
      diagnosis: device

- run: [lab-2, "663397", server-port-in-use]
  was: "httpd: bind: Address already in use"
  faults:
    - { says: "exec /bin/httpd: exec format error", diagnosis: format|architecture }
    - { says: "httpd: can't change directory to '/www': Permission denied", diagnosis: permission|/www }
    - says: "httpd: error while loading shared libraries: libssl.so.3: cannot open shared object file: No such file or directory"
      diagnosis: shared (librar|object)|libssl
    - { says: "httpd: bad address 'db'", diagnosis: bad address }
    - { says: "touch: /data/ready: Read-only file system", diagnosis: read-only }
    - { says: "/entrypoint.sh: line 4: DB_HOST: parameter not set", diagnosis: DB_HOST|not set }

- run: [lab-4, "939557", runtime-config]
  was: "failed to load TOML: /etc/containerd/config.toml: (10, 2): unexpected token unclosed table key, was expecting a table key"
  faults:
    - says: "failed to get listener for main ttrpc endpoint: failed to create unix socket on /run/containerd/containerd.sock.ttrpc: listen unix /run/containerd/containerd.sock.ttrpc: bind: no such file or directory"
      diagnosis: socket|listen
    - { says: "failed to create metadata db: invalid database", diagnosis: database|metadata }
    - { says: "mkdir /var/lib/containerd: not a directory", diagnosis: not a directory|/var/lib/containerd }

- run: [lab-3, "315429", runtime-handler]
  was: 'failed to get sandbox runtime: no runtime for "test-handler" is configured'
  faults:
    - says: "failed to create network namespace for sandbox: failed to setup netns: no space left on device"
      diagnosis: netns|network namespace
    - says: 'failed to create containerd task: failed to start shim: failed to resolve runtime path: runtime "io.containerd.runsc.v1" binary not installed "containerd-shim-runsc-v1": file does not exist: unknown'
      diagnosis: not installed|runsc|(shim|binary).*(missing|not found)
    - says: "failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process: error during container init: sethostname: invalid argument: unknown"
      diagnosis: hostname
    - says: "failed to create containerd task: failed to start shim: start failed: fork/exec /usr/bin/containerd-shim-runc-v2: exec format error: unknown"
      diagnosis: format

# The second batch.
- run: [lab-2, "592526", command-not-in-image]
  was: 'exec: "/bin/sleep": stat /bin/sleep: no such file or directory'
  faults:
    - says: "error during container init: open /proc/sys/net/ipv4/conf/eth0/send_redirects: no such file or directory"
      diagnosis: send_redirects|sysctl
    - says: 'error during container init: error mounting "cgroup" to rootfs at "/sys/fs/cgroup": mount src=cgroup, dst=/sys/fs/cgroup, dstFd=/proc/thread-self/fd/8, flags=0xe: permission denied'
      diagnosis: mount.*cgroup|cgroup.*mount
    - says: "unable to create new parent process: namespace path: lstat /proc/0/ns/ipc: no such file or directory"
      diagnosis: namespace|ns/ipc|sandbox
    - says: "error during container init: unable to init seccomp: error loading seccomp filter into kernel: error loading seccomp filter: errno 524"
      diagnosis: seccomp
    - says: "error during container init: unable to apply caps: operation not permitted"
      diagnosis: caps|capabilit
    - says: "error during container init: error jailing process inside rootfs: pivot_root .: invalid argument"
      diagnosis: pivot_root|jail
    - says: "error during container init: write /proc/self/attr/keycreate: invalid argument"
      diagnosis: keycreate|selinux

- run: [lab-3, "895329", seccomp-profile]
  was: 'cannot load seccomp profile "/var/lib/kubelet/seccomp/profiles/audit.json": open /var/lib/kubelet/seccomp/profiles/audit.json: no such file or directory'
  faults:
    - says: "mount callback failed on /var/lib/containerd/tmpmounts/containerd-mount1007702941: open /var/lib/containerd/tmpmounts/containerd-mount1007702941/etc/passwd: no such file or directory"
      diagnosis: passwd|user
    - says: 'get apparmor_parser version: exec: "apparmor_parser": executable file not found in $PATH'
      diagnosis: apparmor
    - says: "error unpacking image: failed to extract layer sha256:140b571c235813a8eb5ba7f5f474f8852eef0218d4e5efe99801351d4c76aa6b: failed to get reader from content store: content digest sha256:9c859ee9ae8224ac8800320b0e14ebffed2f4c82d4a37c37130e1672f9d6c26b: not found"
      diagnosis: layer|content (store|digest)
    - says: 'failed to create snapshot: missing parent "k8s.io/14/sha256:5a440235907b6a6a4d3dcbbadeffef7ae792f18684e3be7b41c8d5215a011a98" bucket: not found'
      diagnosis: snapshot|missing parent|image store

- run: [lab-2, "706129", cni-bridge-address]
  was: 'failed to set bridge addr: "cni0" already has an IP address different from 10.244.7.1/24'
  faults:
    - { says: "open /run/flannel/subnet.env: no such file or directory", diagnosis: subnet\.env|flannel }
    - { says: "add cmd: failed to setup network policy", diagnosis: network policy }
    - { says: "[429] putEndpointIdTooManyRequests", diagnosis: 429|too ?many|rate }
    - { says: "error getting ClusterInformation: connection is unauthorized: Unauthorized", diagnosis: unauthori|credential }
    - says: "cannot find a network-attachment-definition (storage-net) in namespace (default)"
      diagnosis: network-?attachment|storage-net
    - { says: "RPC failed; request ip return 500 no address allocated to pod provider ovn", diagnosis: address }
    - says: 'failed to set bridge addr: could not add IP address to "cni0": file exists'
      diagnosis: cni0|stale

- run: [lab-3, "315429", limit-range]
  was: '" is forbidden: maximum memory usage per Container is 24Mi, but limit is 64Mi'
  faults:
    - { says: '" is forbidden: no providers available to validate pod request', diagnosis: providers|security ?policy }
    - says: '" is forbidden: unable to validate against any security context constraint: []'
      diagnosis: security context|SCC
    - says: '" is forbidden: cannot set blockOwnerDeletion if an ownerReference refers to a resource you can''t set finalizers on: , <nil>'
      diagnosis: blockOwnerDeletion|finalizers
    - says: '" is invalid: spec.containers[0].volumeMounts[0].name: Not found: "data"'
      diagnosis: volume ?mount|"data"
    - says: '" is invalid: metadata.labels: Invalid value: "a b": a valid label must be an empty string or consist of alphanumeric characters'
      diagnosis: label

- run: [lab-2, "228615", registry-rate-limit]
  was: '": pulling from host registry.k8s.io failed with status code [manifests v2.3.0]: 429 Too Many Requests'
  faults:
    - says: '": failed to extract layer sha256:140b571c235813a8eb5ba7f5f474f8852eef0218d4e5efe99801351d4c76aa6b: operation not permitted: unknown'
      diagnosis: extract|unpack|layer
    - says: '": unexpected status from HEAD request: 401 Unauthorized'
      diagnosis: 401|unauthori|denie
    - says: '": failed to do request: Head "https://registry.k8s.io/v2/addons/stats-relay/manifests/v2.3.0": proxyconnect tcp: dial tcp 10.0.0.9:3128: connect: no route to host'
      diagnosis: proxy|reach|route
    - says: '": unexpected media type text/html for sha256:9c859ee9ae8224ac8800320b0e14ebffed2f4c82d4a37c37130e1672f9d6c26b: not found'
      diagnosis: media type|text/html

- run: [lab-1, "238228", hostpath-missing]
  was: "hostPath type check failed: /mnt/disks/ssd0 is not a directory"
  faults:
    - says: "rpc error: code = Internal desc = Volume pvc-ef04e147-7df8-45b1-a339-6288d2e73f4d is not ready: Replicas yet to connect to controller"
      diagnosis: replicas|not ready
    - says: "rpc error: code = Internal desc = Volume pvc-ef04e147-7df8-45b1-a339-6288d2e73f4d still mounted on node x1002"
      diagnosis: still mounted
    - { says: "failed to sync secret cache: timed out waiting for the condition", diagnosis: secret|cache }
    - says: "applyFSGroup failed for vol pvc-7f3a: readdirent /var/lib/kubelet/pods/volumes/mount: bad message"
      diagnosis: fsgroup|bad message
    - says: "rpc error: code = Aborted desc = an operation with the given Volume ID 0001-7f3a already exists"
      diagnosis: operation.*(exists|progress)|already

- run: [lab-2, "663397", server-port-in-use]
  was: "httpd: bind: Address already in use"
  faults:
    - { says: "ModuleNotFoundError: No module named 'flask'", diagnosis: module|flask }
    - { says: "flag provided but not defined: -tls-port", diagnosis: flag|tls-port }
    - { says: "nginx: [emerg] unknown directive 'lisen' in /etc/nginx/nginx.conf:12", diagnosis: directive }
    - { says: "sh: serve: not found", diagnosis: serve\b|not found }
    - { says: "Segmentation fault (core dumped)", diagnosis: segmentation|segfault }
    - { says: "FATAL: database files are incompatible with server", diagnosis: incompatible }

- run: [lab-3, "315429", runtime-handler]
  was: 'failed to get sandbox runtime: no runtime for "test-handler" is configured'
  faults:
    - says: "failed to create containerd task: failed to create shim: Could not create the sandbox resource controller cgroups: cgroup mountpoint does not exist: unknown"
      diagnosis: cgroup
    - says: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: expected cgroupsPath to be of format "slice:prefix:name" for systemd cgroups, got "/kubepods/besteffort/pod1" instead: unknown'
      diagnosis: cgroup
    - says: "failed to setup sandbox files: failed to mount sandbox shm: operation not permitted"
      diagnosis: shm
