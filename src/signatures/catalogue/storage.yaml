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
      - 'Error processing "csi-\w+": failed to attach'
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
      - 'Error processing "csi-\w+": failed to detach'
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
      - resize volume "[^"]+" by resizer "[^"]+" failed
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

  - id: snapshot-failed
    title: A volume snapshot was not taken
    pattern:
      - "[Ff]ailed to (?:take snapshot of the volume|create snapshot content with error|check and update snapshot content)"
      - Snapshot(?:Content)?(?:Creation|CheckandUpdate)Failed
      - VolumeSnapshot \S+ is not ready within
    priority: -1
    role: symptom
    reach: pod
    meaning: >-
      The snapshot controller or the CSI driver could not make the VolumeSnapshot ready, so claims that restore from it
      stay Pending.
    next: Read the error in the VolumeSnapshotContent's status, and the log of the csi-snapshotter sidecar.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/storage/utils/snapshot.go
    matches: VolumeSnapshot snap-1 is not ready within 5m0s
    ignores: VolumeSnapshot snap-1 found and is ready

  - id: provisioning-retried
    title: The provisioner retries a claim or volume
    pattern: (?:Retrying|Giving up) syncing (?:claim|volume) "
    priority: -3
    role: context
    meaning: >-
      The external provisioner failed to create or delete a volume, and counts its attempts. The reason is on the line
      next to this one.
    next: Read the "error syncing" line for the same claim.
    source: https://github.com/kubernetes-sigs/aws-ebs-csi-driver/issues/1073
    matches: Retrying syncing claim "u1", failure 2
    ignores: Started syncing claim "u1"

  - id: csi-call-failed
    title: A CSI driver answered a call with an error
    pattern: "GRPC error: rpc error: code = "
    priority: -3
    role: context
    meaning: >-
      The driver refused or failed a request from kubelet or a sidecar, which will retry. Aborted only means that an
      earlier call for the volume still runs.
    next: Find the "GRPC call" line before it, which names the operation and the volume.
    source: https://github.com/kubernetes-csi/csi-driver-nfs/blob/d3b27c00/pkg/nfs/utils.go
    matches: "GRPC error: rpc error: code = Internal desc = volume 1 is locked"
    ignores: "GRPC error: <nil>"

  - id: claim-lost
    title: A claim has lost its volume
    pattern:
      - Bound claim has lost (?:its|reference to) PersistentVolume
      - Two claims are bound to the same volume
    priority: -1
    role: symptom
    reach: pod
    meaning: >-
      The claim was bound, but its PersistentVolume was deleted or now belongs to another claim. Tests that delete the
      volume first cause this on purpose.
    next: Search the API server's log for the deletion or update of that volume.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/volume/persistentvolume/pv_controller.go
    matches: Bound claim has lost its PersistentVolume. Data on the volume is lost!
    ignores: claim is bound to its PersistentVolume
