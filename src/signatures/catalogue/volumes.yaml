# Mounting volumes on a node.
version: 1
signatures:
  - id: configmap-missing
    title: A ConfigMap that the pod needs is missing
    finding: ConfigMap[ {name}] is missing, so the pod cannot start
    pattern:
      - (?:MountVolume\.SetUp failed|Couldn't get configMap|projected volume).*configmaps? "(?<name>[^"]+)" not found
      - 'CreateContainerConfigError: .{0,4}configmaps? "(?<name>[^"]+)" not found'
      - 'Error: configmaps? "(?<name>[^"]+)" not found'
    role: cause
    reach: pod
    owner: test
    shows: object-missing
    explains: [volume-failed, container-not-started]
    within: 10m
    meaning: >-
      The pod mounts a ConfigMap as a volume or reads it into its environment, and the ConfigMap does not exist. The
      pod waits until it appears.
    next: "Search the API server's log for its name: it was never created, or was deleted too early."
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/configmap/configmap.go
    matches: 'MountVolume.SetUp failed for volume "conf" : configmap "settings" not found'
    ignores: MountVolume.SetUp succeeded for volume "conf"

  - id: secret-missing
    title: A Secret that the pod needs is missing
    finding: Secret[ {name}] is missing, so the pod cannot start
    pattern:
      - (?:MountVolume\.SetUp failed|could not mount the volume|Couldn't get secret|projected volume).*secrets? "(?<name>[^"]+)" not found
      - 'CreateContainerConfigError: .{0,4}secrets? "(?<name>[^"]+)" not found'
      - 'Error: secrets? "(?<name>[^"]+)" not found'
    role: cause
    reach: pod
    owner: test
    shows: object-missing
    explains: [volume-failed, container-not-started, job-stopped]
    within: 30m
    meaning: >-
      The pod mounts a Secret as a volume or reads it into its environment, and the Secret does not exist in its
      namespace. That is brief while a controller is still issuing a certificate.
    next: Check what should create the Secret, and in which namespace and cluster.
    source: https://github.com/kubernetes/test-infra/issues/20170
    matches: 'MountVolume.SetUp failed for volume "tls" : secret "serving-cert" not found'
    ignores: MountVolume.SetUp succeeded for volume "tls"

  - id: config-key-missing
    title: A key is missing from a ConfigMap or Secret
    finding: The key[ {key}] is missing from a ConfigMap or Secret[ ({name})]
    pattern:
      - '[Cc]ouldn''t find key (?<key>\S+) in (?:ConfigMap|Secret)(?: (?<name>[\w./-]+))?'
      - 'references non-existent (?:config|secret) key(?:: (?<key>[\w.-]+))?'
    role: cause
    reach: pod
    owner: test
    shows: object-missing
    explains: [volume-failed, container-not-started]
    meaning: The ConfigMap or Secret exists, but has no entry under the key that the pod's volume or environment names.
    next: Compare the pod's key with the object's data.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_pods.go
    matches: "Error: couldn't find key password in Secret shop/db"
    ignores: found key password in Secret shop/db

  - id: volume-cache-not-synced
    title: Kubelet's cache of a ConfigMap or Secret was not ready
    pattern:
      - "failed to sync (?:configmap|secret) cache: timed out"
      - object "[^"]*"/"[^"]*" not registered
    role: context
    reach: pod
    explains: [volume-wait-timeout]
    meaning: >-
      Kubelet tried to mount a volume before its watch of the object had synced, or after the pod was gone. It retries
      at once, and healthy pods show this too.
    next: It matters only if it repeats for one pod; then check kubelet's access to the API server.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/util/manager/watch_based_manager.go
    matches:
      - 'MountVolume.SetUp failed for volume "conf" : failed to sync configmap cache: timed out waiting for the condition'
    ignores: Caches populated for *v1.ConfigMap

  - id: volume-wait-timeout
    title: The pod timed out waiting for its volumes
    finding: The pod's volumes did not attach or mount[ on {node}]
    pattern:
      - Unable to (?:attach or )?mount volumes
      - timeout expired waiting for volumes to attach
      - (?<=unmounted volumes=\[[^\]]+)\], unattached volumes=\[
    priority: -1
    role: symptom
    reach: pod
    shows: volume-failed
    meaning: >-
      Kubelet waited two minutes for the pod's volumes to attach and mount, and will wait again. This line only lists
      them.
    next: Search earlier for the first unmounted volume's name, in FailedMount and FailedAttachVolume errors.
    source: https://github.com/fluid-cloudnative/fluid/issues/214
    matches:
      - "Unable to attach or mount volumes: unmounted volumes=[data], unattached volumes=[]: timed out waiting for the condition"
      - "unmounted volumes=[data], unattached volumes=[]: context deadline exceeded"
    ignores: '"All volumes are attached and mounted for pod"'

  - id: volume-mount-failed
    title: A volume failed to mount
    finding: A volume fails to mount[ on {node}]
    pattern:
      - (?:MountVolume|MapVolume)\.\w+ failed for volume
      - Error preparing data for projected volume
      - could not start because it could not mount the volume
      - 'MountVolume\.SetUp failed: '
      - Failed to find device path /dev/
      - Failed to add volume to desiredStateOfWorld
      - 'error processing PVC \S+ '
    priority: -1
    role: symptom
    reach: pod
    shows: volume-failed
    explains: [volume-wait-timeout]
    meaning: >-
      Kubelet or the volume's driver could not mount the volume, so the pod stays in ContainerCreating. Kubelet retries
      with growing delays.
    next: Read the end of the error, and for a CSI volume the node plugin's log.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/util/operationexecutor/operation_generator.go
    matches: 'MountVolume.MountDevice failed for volume "pv-1" : rpc error: code = Internal desc = staging failed'
    ignores: MountVolume.MountDevice succeeded for volume "pv-1"

  - id: volume-mount-event
    title: A pod's volume did not mount
    pattern: '(?:^|Warning\s+)FailedMount:? '
    literals: FailedMount
    priority: -2
    role: symptom
    shows: volume-failed
    meaning: >-
      The kubelet could not mount a volume, so the pod stays in ContainerCreating. This event's text does not give a
      known reason.
    next: Look for MountVolume errors about the pod in the kubelet's log.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/events/event.go
    matches: Warning  FailedMount  2m  kubelet  (combined from similar events)
    ignores: Normal  SuccessfulMountVolume  2m  kubelet

  - id: csi-driver-not-registered
    title: The CSI driver is not registered on the node
    finding: CSI driver[ {driver}] is not registered[ on {node}]
    pattern:
      - CSINode \S+ does not contain driver (?<driver>[\w.-]+)
      - (?:driver name (?<driver>\S+) )?not found in the list of registered CSI drivers
      - no topology key found on CSINode
    role: cause
    reach: pod
    owner: infrastructure
    shows: volume-failed
    explains: [volume-failed]
    meaning: >-
      Kubelet knows no CSI driver of this name. The driver's node plugin is not running here, has not registered yet,
      or was removed before its volumes.
    next: Check the driver's DaemonSet pod and its node-driver-registrar on this node.
    source: https://github.com/kubernetes-sigs/aws-efs-csi-driver/issues/180
    matches: driver name disk.csi.example not found in the list of registered CSI drivers
    ignores: "Register new plugin with name: disk.csi.example"

  - id: plugin-registration-failed
    title: A node plugin could not register with the kubelet
    pattern:
      - plugin registration failed with err
      - "RegisterPlugin error -- "
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      The kubelet found the socket of a CSI driver, device plugin or DRA driver, but the registration failed. The node
      cannot use that driver until a retry succeeds.
    next: Read the rest of the line, then the log of the driver's registrar on this node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/pluginmanager/operationexecutor/operation_generator.go
    matches: "RegisterPlugin error -- plugin registration failed with err: no driver name"
    ignores: OperationExecutor.RegisterPlugin started

  - id: csi-socket-down
    title: The CSI driver's socket does not answer
    finding: The CSI driver[ on {node}] is not running
    pattern:
      - 'csi\.sock: connect: (?:connection refused|no such file)'
      - 'Still connecting(?: to |" address=")unix://'
      - Lost connection to CSI driver
    role: cause
    reach: pod
    owner: infrastructure
    shows: volume-failed
    explains: [volume-failed]
    meaning: >-
      Nothing listens on the CSI driver's socket, so the driver's container has crashed, is restarting or was deleted.
    next: Read the driver container's log and its restart count.
    source: https://github.com/kubernetes-csi/csi-lib-utils/blob/4dbcbf1a3e/connection/connection.go
    matches:
      - "dial unix /var/lib/kubelet/plugins/disk/csi.sock: connect: connection refused"
      - '"Still connecting" address="unix:///csi/csi.sock"'
    ignores: Connecting to unix:///csi/csi.sock

  - id: mount-command-failed
    title: The mount command failed
    finding: The mount command fails[ on {node}]
    pattern:
      - 'mount failed: exit status \d+'
      - wrong fs type, bad option, bad superblock
      - unknown filesystem type
      - mount\(2\) system call failed
      - 'mount\.nfs4?: (?!trying |timeout set |prog \d)\w+'
    role: cause
    reach: pod
    owner: infrastructure
    shows: volume-failed
    explains: [volume-failed]
    meaning: >-
      mount returned an error for the volume: the device or export is missing or unreachable, the filesystem is
      damaged, or the node lacks its helper or module.
    next: Read the "Output:" part of the error, and the kernel log at that time.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/mount-utils/mount_linux.go
    matches: "mount failed: exit status 32"
    ignores:
      - Mounting cmd (mount) with arguments (-t ext4 /dev/sdb /mnt)
      - "mount.nfs: trying text-based options 'vers=4.2'"

  - id: hostpath-invalid
    title: A hostPath is missing or of the wrong type
    finding: The pod's hostPath fails its type check[ on {node}]
    pattern: hostPath type check failed
    role: cause
    reach: pod
    owner: test
    shows: volume-failed
    explains: [volume-failed]
    meaning: >-
      The path that the pod mounts from the node is absent, or is not the kind of file that the volume's type demands.
    next: Check the path on this node image. HostPathType tests provoke this on purpose.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/hostpath/host_path.go
    matches: "hostPath type check failed: /run/agent.sock is not a socket file"
    ignores: hostPath volume /run/agent.sock mounted

  - id: subpath-failed
    title: A volume's subPath cannot be prepared
    finding: The container's subPath mount cannot be prepared
    pattern: failed to (?:prepare|create) subPath (?:directory )?for volumeMount
    priority: -1
    role: cause
    reach: pod
    shows: volume-failed
    explains: [container-not-started]
    meaning: >-
      Kubelet could not create or bind-mount the subPath. It leaves the volume through a symlink, vanished, or sits on
      a read-only or stale mount.
    next: Kubelet's log has the underlying error just before this one.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_pods.go
    matches: 'Error: failed to prepare subPath for volumeMount "data" of container "app"'
    ignores: Bound SubPath /var/lib/kubelet/pods/u1/volumes/data/a

  - id: volume-unmount-failed
    title: A volume failed to unmount
    finding: A volume fails to unmount[ on {node}]
    pattern:
      - UnmountVolume\.(?:TearDown|NewUnmounter|UnmountDevice) failed
      - UnmountDevice failed
      - "umount: .*target is busy"
    priority: -1
    role: symptom
    reach: pod
    shows: pod-not-stopping
    explains: [pod-not-stopping]
    meaning: Kubelet could not unmount the volume, so the pod stays Terminating and the volume cannot be detached.
    next: Check that the CSI driver still runs, and what keeps the mount busy.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/util/operationexecutor/operation_generator.go
    matches: 'UnmountVolume.TearDown failed for volume "data" : rpc error: code = Internal'
    ignores: UnmountVolume.TearDown succeeded for volume "data"

  - id: volume-ownership-slow
    title: Changing a volume's ownership is slow
    finding: Applying fsGroup to a large volume delays the pod
    pattern: Setting volume ownership for .*(?:could be slow|taking longer than expected)
    role: cause
    reach: pod
    shows: volume-failed
    explains: [volume-wait-timeout]
    meaning: >-
      Kubelet is changing the group of every file in the volume for fsGroup, and the mount waits until it is done.
    next: Set fsGroupChangePolicy to OnRootMismatch.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/volume_linux.go
    matches: Setting volume ownership for /var/lib/kubelet/pods/u1/volumes/data is taking longer than expected
    ignores: Skipping permission and ownership change for volume

  - id: stale-mount
    title: A network or FUSE mount is dead
    finding: A dead NFS or FUSE mount[ on {node}] blocks access
    pattern:
      - "[Ss]tale (?:NFS )?file handle"
      - '(?<=/[^\s/]*:? ?: )[Tt]ransport endpoint is not connected'
      - 'nfs: server \S+ not responding'
    role: cause
    reach: node
    owner: infrastructure
    shows: volume-failed
    explains: [volume-failed, pod-not-stopping, container-not-started]
    meaning: The server or FUSE daemon behind a mounted volume has gone away, so calls on the mount fail or hang.
    next: See whether the NFS server or the driver's pod was deleted before its clients.
    source: https://github.com/torvalds/linux/blob/v6.1/net/sunrpc/clnt.c
    matches: "nfs: server 10.1.0.9 not responding, still trying"
    ignores:
      - "nfs: server 10.1.0.9 OK"
      - "shutdown() failed (107: Transport endpoint is not connected)"

  - id: volume-format-failed
    title: The volume's filesystem could not be made or checked
    pattern:
      - format of disk "[^"]+" failed
      - "formatting disk failed: "
      - '''fsck'' found errors on device \S+ but could not correct them'
    priority: 1
    role: cause
    reach: pod
    owner: infrastructure
    shows: volume-failed
    explains: [volume-failed]
    meaning: >-
      mkfs or fsck failed on the attached device. The device is not there yet, is read-only or damaged, or the tool is
      missing from the driver's image.
    next: Read the tool's output in the error, and the kernel's lines for that device.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/mount-utils/mount_linux.go
    matches: 'MountVolume.MountDevice failed for volume "data" : format of disk "/dev/sdb" failed: type:("ext4")'
    ignores: Disk "/dev/sdb" appears to be unformatted, attempting to format

  - id: volume-unmount-wait
    title: A finished pod's volumes are still mounted
    pattern: '(?<!un)mounted volumes=\[[^\]]*\]: '
    priority: -1
    role: symptom
    reach: pod
    shows: pod-not-stopping
    meaning: >-
      Kubelet waited for the volumes of a stopped pod to be unmounted, and gave up for now. The pod stays Terminating.
    next: Search for UnmountVolume errors with the pod's uid.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/volumemanager/volume_manager.go
    matches: '"Error syncing pod, skipping" err="mounted volumes=[data]: context deadline exceeded"'
    ignores: "unmounted volumes=[data]: context deadline exceeded"

  - id: volume-absent-at-start
    title: A container's volume was not there when it started
    pattern:
      - (?:Mount|Block volume) cannot be satisfied for (?:the )?container
      - cannot find volume "[^"]+" to (?:mount|pass) into container
    role: symptom
    reach: pod
    shows: container-not-started
    meaning: >-
      Kubelet was about to create the container, and its volume was not among those mounted. Usually the pod was being
      deleted, or kubelet had just restarted.
    next: Check whether the pod was deleted at that moment, then the volume's mount and unmount lines.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet_pods.go
    matches: cannot find volume "data" to mount into container "main"
    ignores: found volume "data" for container "main"

  - id: volume-mode-mismatch
    title: A pod uses a block volume as a filesystem, or the reverse
    pattern: has volumeMode \w+, but is specified in volume(?:Mounts|Devices)
    role: symptom
    reach: pod
    shows: volume-failed
    meaning: >-
      A Block volume belongs under volumeDevices and a Filesystem volume under volumeMounts, and this pod has it the
      other way. The storage e2e suite does this on purpose in one test.
    next: Compare the claim's volumeMode with the container's spec.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/volumemanager/populator/desired_state_of_world_populator.go
    matches: volume data has volumeMode Block, but is specified in volumeMounts
    ignores: volume data has volumeMode Block

  - id: volume-selinux-conflict
    title: Two pods need one volume with different SELinux labels
    pattern:
      - "conflicting SELinux labels of volume "
      - is mounted twice with different SELinux labels
    role: symptom
    reach: pod
    shows: volume-failed
    meaning: >-
      A volume that is mounted with an SELinux context can carry only one label on a node, so the second user cannot
      start until the first has gone.
    next: Give the pods the same seLinuxOptions, or set seLinuxChangePolicy to Recursive.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/volumemanager/cache/desired_state_of_world.go
    matches: 'conflicting SELinux labels of volume pv-1: "s0:c1" and "s0:c2"'
    ignores: SELinux label of volume pv-1 is "s0:c1"

  - id: volume-plugin-unknown
    title: No volume plugin handles this volume
    pattern: no volume plugin matched
    priority: -2
    role: symptom
    reach: pod
    meaning: >-
      The volume's type is not built into this component. In-tree drivers that were removed give this, as does a volume
      with no plugin for the step asked of it, such as deleting or provisioning.
    next: Check the volume's source or the class's provisioner, and whether a CSI driver should serve it.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/plugins.go
    matches: failed to get Plugin from volumeSpec for volume "data" err=no volume plugin matched
    ignores: Loaded volume plugin "kubernetes.io/csi"

  - id: volume-reconstruction-failed
    title: A restarted kubelet could not make sense of a volume on disk
    pattern:
      - reconstructVolume\.New\w+ failed for volume
      - Cannot get volumes from disk, skip sync states
      - Could not construct volume information
    priority: -3
    role: context
    reach: node
    meaning: >-
      After a restart kubelet rebuilds its list of mounts from the pod directories, and one could not be read back. It
      tries to clean that one up.
    next: If a pod stays Terminating, look for leftovers under its directory in /var/lib/kubelet/pods.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/volumemanager/reconciler/reconstruct_common.go
    matches: reconstructVolume.NewMounter failed for volume "data"
    ignores: Volume reconstruction finished
