# Provisioning, attaching and resizing persistent volumes.
version: 1
signatures:
  - id: provisioning-failed
    title: A volume could not be provisioned
    finding: The volume cannot be provisioned
    pattern:
      - "[Ff]ailed to provision volume with StorageClass"
      - ProvisioningFailed
    priority: -1
    role: cause
    reach: pod
    owner: infrastructure
    shows: volume-failed
    explains: [volume-failed, unschedulable-volume, bind-failed]
    within: 10m
    meaning: >-
      The storage driver failed to create the volume for a PersistentVolumeClaim, so the claim stays Pending and its
      pod is not scheduled.
    next: Read the CSI controller's log for the backend's error.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/volume/events/event.go
    matches: 'ProvisioningFailed: failed to provision volume with StorageClass "fast": rpc error: code = Internal'
    ignores: "ProvisioningSucceeded: Successfully provisioned volume pvc-1"

  - id: storage-class-missing
    title: The claim has no usable StorageClass
    finding: The claim's StorageClass[ {name}] does not exist
    pattern:
      - storageclass\.storage\.k8s\.io "(?<name>[^"]+)" not found
      - no persistent volumes available for this claim and no storage class is set
    role: cause
    reach: pod
    owner: test
    shows: object-missing
    explains: [volume-failed, unschedulable-volume]
    meaning: >-
      The PersistentVolumeClaim names a StorageClass that is missing, or names none in a cluster with no default, so no
      volume is made.
    next: Check the cluster's storage classes. Tests with pre-provisioned volumes show this until they bind.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/volume/persistentvolume/pv_controller.go
    matches: 'ProvisioningFailed: storageclass.storage.k8s.io "fast" not found'
    ignores: storageclass.storage.k8s.io/fast created

  - id: provisioner-awaited
    title: The claim waits for an external provisioner
    pattern: aiting for a volume to be created,? either by (?:the )?external provisioner
    role: context
    reach: pod
    explains: [unschedulable-volume]
    meaning: >-
      The volume claim was handed to a CSI provisioner. Every dynamic volume shows this once; if it repeats, the
      provisioner is not running.
    next: If the claim stays Pending, check the driver's controller pod.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/volume/persistentvolume/pv_controller.go
    matches:
      - "ExternalProvisioning: Waiting for a volume to be created either by the external provisioner 'disk.csi.example' or manually"
    ignores: "WaitForFirstConsumer: waiting for first consumer to be created before binding"

  - id: volume-attach-failed
    title: A volume failed to attach
    finding: The volume cannot be attached to its node
    pattern:
      - FailedAttachVolume
      - timed out waiting for external-attacher
      - attacher\.Attach .*failed
      - has no NodeID annotation
      - (?:Failed to|Could not) attach volume "
      - Error attaching (?:EBS )?volume
      - attachment timeout for volume
      - AttachVolume\.\w+ failed for volume
      - unknown Attach error
    priority: -1
    role: cause
    reach: pod
    owner: infrastructure
    shows: volume-failed
    explains: [volume-wait-timeout, volume-failed]
    within: 15m
    meaning: The storage driver did not attach the disk to the pod's node, so the volume cannot be mounted.
    next: Read the VolumeAttachment's status and the CSI controller's log, and check the node's disk limit.
    source: https://github.com/kubernetes-sigs/gcp-compute-persistent-disk-csi-driver/issues/574
    matches: 'AttachVolume.Attach failed for volume "pv-1" : rpc error: code = Internal'
    ignores: AttachVolume.Attach succeeded for volume "pv-1"

  - id: volume-attach-pending
    title: Kubelet is waiting for the volume to be attached
    pattern:
      - has not (?:yet )?been added to the list of VolumesInUse
      - "[Vv]olume not attached according to node status"
    role: context
    reach: pod
    explains: [volume-wait-timeout]
    meaning: >-
      Kubelet mounts a disk only after its Node's status lists it as in use and attached. Every attachable volume shows
      this for some seconds.
    next: >-
      If it repeats for minutes, read the attach errors in the controller manager's and the external attacher's logs.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/util/operationexecutor/operation_generator.go
    matches: Volume not attached according to node status for volume "data"
    ignores: Controller attach succeeded for volume "data"

  - id: volume-attached-elsewhere
    title: The volume is still attached to another node
    finding: The volume is still attached to another node
    pattern:
      - Multi-Attach error for volume
      - VolumeInUse
      - RESOURCE_IN_USE_BY_ANOTHER_RESOURCE.*disk
      - "[Aa]ttach.*The disk resource '[^']+' is already being used by"
    role: cause
    reach: pod
    owner: infrastructure
    shows: volume-failed
    explains: [volume-wait-timeout, volume-attach-failed]
    within: 10m
    meaning: >-
      A ReadWriteOnce disk can attach to one node at a time, and the previous node has not released it. After a node
      dies that takes six minutes.
    next: Find the earlier pod, and why its unmount or detach is not done.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/volume/attachdetach/reconciler/reconciler.go
    matches:
      - 'FailedAttachVolume: Multi-Attach error for volume "pv-1" Volume is already exclusively attached to one node'
    ignores: Volume "pv-1" attached to node worker-1

  - id: volume-detach-failed
    title: A volume failed to detach or delete
    pattern:
      - DetachVolume\.Detach failed for volume
      - VolumeFailedDelete
    priority: -1
    role: symptom
    reach: pod
    shows: volume-failed
    explains: [volume-attached-elsewhere, teardown-failed]
    meaning: The storage driver could not detach or delete the disk, so it cannot move to another node and may leak.
    next: Check whether its node still exists, and read the CSI controller's log.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/util/operationexecutor/operation_generator.go
    matches: 'DetachVolume.Detach failed for volume "pv-1" : rpc error: code = Internal'
    ignores: DetachVolume.Detach succeeded for volume "pv-1"

  - id: volume-resize-failed
    title: A volume could not be expanded
    finding: The volume cannot be expanded
    pattern:
      - VolumeResizeFailed
      - FileSystemResizeFailed
      - NodeExpandVolume failed
    priority: -1
    role: cause
    reach: pod
    owner: infrastructure
    shows: volume-failed
    explains: [volume-failed]
    meaning: Growing the volume or its filesystem failed in the storage driver.
    next: Read the resizer sidecar's log, or the node plugin's for the filesystem step.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/events/event.go
    matches: 'VolumeResizeFailed: resize volume "pv-1" by resizer failed'
    ignores: "VolumeResizeSuccessful: Resize volume succeeded"

  - id: volume-operation-pending
    title: The driver is still busy with this volume
    pattern: '[Aa]n operation with the given Volume(?: ID)? \S+ already exists'
    role: symptom
    reach: pod
    shows: volume-failed
    meaning: >-
      This is a retry. An earlier CSI call for the same volume timed out for its caller, but still runs in the driver.
    next: Find the first call for this volume in the driver's log, and what it waits for.
    source: https://github.com/kubernetes-csi/csi-driver-smb/issues/444
    matches: "rpc error: code = Aborted desc = An operation with the given Volume ID vol-1 already exists"
    ignores: Volume vol-1 already exists with the same size
