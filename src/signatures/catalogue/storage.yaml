# Provisioning, attaching and resizing persistent volumes.
version: 1
signatures:
  - id: claim-awaits-static-volume
    title: A claim of a class with no provisioner has no volume yet
    pattern: "no volume plugin matched name: kubernetes\\.io/no-provisioner"
    role: symptom
    reach: pod
    shows: volume-failed
    meaning: >-
      The class makes no volumes, so the claim waits for one that exists. The controller also says this once when it
      sees a claim just before the volume that was made for it.
    next: Check that a volume of this class fits the claim, and that the controller manager kept running.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/plugins.go
    matches: "ProvisioningFailed: no volume plugin matched name: kubernetes.io/no-provisioner"
    ignores: "provisioner: kubernetes.io/no-provisioner"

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

  - id: claim-not-bound
    title: kubelet has a pod whose claim is not bound
    pattern: 'error processing PVC \S+ PVC is not bound'
    role: symptom
    reach: pod
    shows: volume-failed
    meaning: The scheduler gives a pod a node only once its claims are bound, so this pod got its node in another way.
    next: Read the claim's events, and see whether the pod's spec sets nodeName.
    source: https://kubernetes.io/docs/concepts/storage/storage-classes/#volume-binding-mode
    matches: "error processing PVC shop/data: PVC is not bound"
    ignores: "error processing PVC shop/data: PVC is being deleted"

  - id: claim-awaits-consumer
    title: A claim waits for the scheduler to place its first pod
    finding: A claim is not bound, as it still waits for the scheduler to place its first consumer
    pattern: waiting for first consumer to be created before binding
    role: context
    reach: pod
    explains: [claim-not-bound]
    meaning: >-
      Normal for a StorageClass that binds with WaitForFirstConsumer. Only the scheduler starts that binding, so a pod
      with a nodeName waits for ever.
    next: If the pod sets nodeName, use a node selector instead.
    source: https://kubernetes.io/docs/concepts/storage/storage-classes/#volume-binding-mode
    matches: "WaitForFirstConsumer: waiting for first consumer to be created before binding"
    ignores: waiting for a volume to be created by the external provisioner

  - id: storage-class-missing
    title: The claim has no usable StorageClass
    finding: The claim has no usable StorageClass[, as {name} does not exist]
    pattern:
      - storageclass\.storage\.k8s\.io "(?<name>[^"]+)" not found
      - no persistent volumes available for this claim and no storage class is set
    role: cause
    # A claim on a volume that was made for it needs no class.
    inconclusive: true
    reach: pod
    owner: test
    shows: object-missing
    explains: [volume-failed, unschedulable-volume]
    meaning: >-
      The PersistentVolumeClaim names a StorageClass that is missing, or names none in a cluster with no default, so no
      volume is made.
    next: Check the cluster's storage classes. If the test made a volume, see which claim that is bound to.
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
      - 'Error processing "csi-\w+": failed to detach'
      - "detach azure disk(?:: disk .*not found| failure)"
      - attacherDetacher\.DetachVolume failed to start
    priority: -1
    role: symptom
    reach: pod
    shows: volume-failed
    explains: [volume-attached-elsewhere, teardown-failed]
    meaning: The storage driver could not detach or delete the disk, so it cannot move to another node and may leak.
    next: Check whether its node still exists, and read the CSI controller's log.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/util/operationexecutor/operation_generator.go
    matches:
      - 'DetachVolume.Detach failed for volume "pv-1" : rpc error: code = Internal'
      - detach azure disk failure, disk not found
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

  - id: volume-force-detached
    title: A volume was detached while it may still be mounted
    pattern:
      - maxWaitForUnmountDuration (?:\S+ )?expired, force detaching
      - node has out-of-service taint, force detaching
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      The node never confirmed that it had unmounted the volume, and after six minutes, or at once for a node marked out
      of service, the controller detached it anyway. A pod that needs it elsewhere has waited that long.
    next: "Find why kubelet on that node did not unmount: the node was down, or the unmount kept failing."
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/volume/attachdetach/reconciler/reconciler.go
    matches: "attacherDetacher.DetachVolume started: this volume is not safe to detach, but maxWaitForUnmountDuration expired, force detaching"
    ignores: attacherDetacher.DetachVolume started

  - id: attach-node-unmanaged
    title: The attach controller passes over a pod
    pattern: it is scheduled to node which is not managed by the controller
    role: context
    reach: pod
    meaning: The pod's Node does not exist, has only just registered, or attaches its volumes itself.
    next: If the pod stays Pending, check that its Node exists.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/volume/attachdetach/util/util.go
    matches: '"Skipping processing of pod, it is scheduled to node which is not managed by the controller" node="node-a"'
    ignores: '"Skipping processing of pod, it has no volumes" pod="shop/web"'

  - id: volume-detach-waiting
    title: A volume waits to be unmounted before it is detached
    pattern:
      - Cannot detach volume because it is still mounted
      - the node still contains \d+ volumes in its list of volumes to attach
    priority: -3
    role: context
    reach: pod
    explains: [volume-wait-timeout]
    meaning: >-
      The controller keeps the volume on its node for as long as the node or its pods are recorded as using it. That
      normally takes seconds after the pod ends.
    next: If it goes on for minutes, look for unmount errors in that node's kubelet log.
    source: https://github.com/kubernetes/kubernetes/issues/117042
    matches: Cannot detach volume because it is still mounted for volume "pvc-1"
    ignores: DetachVolume.Detach succeeded for volume "pvc-1"

  - id: volume-attachment-unverified
    title: The controller could not confirm which volumes are attached
    pattern:
      - VerifyVolumesAreAttached failed for volumes
      - VolumesAreAttached failed for checking on node
    priority: -3
    role: context
    reach: node
    meaning: >-
      The periodic comparison of the controller's records with the storage backend failed for a node. The records stay
      as they were.
    next: If the node is gone, expect it to stop. Otherwise read the driver's error.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/volume/util/operationexecutor/operation_executor.go
    matches: VerifyVolumesAreAttached failed for volumes [a], node "worker-1" with error gone
    ignores: VerifyVolumesAreAttached determined volume "a" is attached

  - id: claim-volume-mismatch
    title: A claim cannot have the volume that it names
    pattern:
      - (?<=volume "[^"]+" )already bound to a different claim
      - Cannot bind to requested volume "
    priority: -1
    role: symptom
    reach: pod
    shows: volume-failed
    explains: [unschedulable-volume]
    meaning: >-
      The claim asks for one PersistentVolume by name, and that volume is taken or differs in size, class or mode. The
      claim stays Pending.
    next: Compare the two objects, above all the volume's claimRef.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/volume/persistentvolume/pv_controller.go
    matches: volume "pv-1" already bound to a different claim.
    ignores: volume "pv-1" bound to claim "shop/data"

  - id: volume-resize-waiting
    title: A claim waits for a CSI resizer
    finding: The claim waits for an external resizer to expand its volume
    pattern: waiting for an external controller to expand this PVC
    role: context
    reach: pod
    shows: not-reconciled
    explains: [not-reconciled]
    meaning: A larger size was handed to the driver's resizer. Every expansion of a CSI volume shows this once.
    next: If the claim keeps its size, check the resizer sidecar in the driver's controller pod.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/volume/expand/expand_controller.go
    matches: "ExternalExpanding: waiting for an external controller to expand this PVC"
    ignores: "VolumeResizeSuccessful: Resize volume succeeded"
