# The runtime's store of image layers, and the filesystem under it.
version: 1
signatures:
  - id: snapshot-broken
    title: The runtime's image store is inconsistent
    finding: The image store[ on {node}] is corrupt or cannot be mounted
    pattern:
      - parent snapshot \S+ does not exist
      - failed to mount rootfs component
      - layer not known
      - error creating overlay mount
      - "failed to create snapshot: missing parent"
      - 'content digest sha256:\w+: not found'
      - 'missing parent (?:"[^"]*" )?bucket: not found'
      - 'failed to stat parent: stat \S+ no such file or directory'
    role: cause
    reach: node
    owner: infrastructure
    explains: [container-not-started, sandbox-failed, image-failed]
    meaning: >-
      A layer, snapshot or blob that the runtime's metadata lists is missing or cannot be mounted. An unclean shutdown,
      a full disk, a partial image import or overlay on overlay does this.
    next: Remove and pull the image again, and check the filesystem under the runtime's root.
    source: https://github.com/containerd/containerd/blob/301026e58c/core/metadata/snapshot.go
    matches:
      - "failed to create containerd container: parent snapshot sha256:ab12 does not exist: not found"
      - "failed to prepare extraction layer: failed to create active: missing parent bucket: not found"
      - 'failed to pull and unpack image "a": failed to stat parent: stat /var/lib/containerd/snapshots/112/fs: no such file or directory'
    ignores: prepare snapshot key=ab12

  - id: overlay-unsupported
    title: The filesystem under the runtime cannot hold overlay mounts
    pattern:
      - "overlayfs: filesystem on '[^']+' not supported as upperdir"
      - "'overlay2?' is not supported over \\w+"
      - does not support d_type\. If the backing filesystem is xfs
    role: cause
    reach: node
    owner: infrastructure
    explains: [image-failed, container-not-started, sandbox-failed, component-down]
    meaning: >-
      Image layers are stacked with overlayfs, which refuses the filesystem that holds the runtime's root. Usually that
      is itself an overlay, as in a container with no volume there.
    next: Mount a volume on /var/lib/containerd or /var/lib/docker, or choose the native snapshotter.
    source: https://github.com/containerd/containerd/blob/301026e58c/plugins/snapshots/overlay/overlay.go
    matches:
      - "overlayfs: filesystem on '/var/lib/containerd/snapshots/10/fs' not supported as upperdir"
      - "'overlay2' is not supported over overlayfs"
    ignores: "overlayfs: mounted filesystem on '/var/lib/containerd'"

  - id: snapshotter-not-loaded
    title: containerd lacks the snapshotter that was asked for
    finding: containerd's snapshotter[ {snapshotter}] was not loaded[ on {node}]
    pattern: 'snapshotter not loaded: (?<snapshotter>[\w.-]+)'
    role: cause
    reach: node
    owner: infrastructure
    explains: [image-failed, container-not-started, sandbox-failed]
    meaning: >-
      A request named a snapshotter that containerd skipped at start or does not know, so no image can be unpacked with
      it.
    next: Find that plugin among containerd's first lines for the reason, and check the name in the config.
    source: https://github.com/containerd/containerd/blob/301026e58/plugins/services/snapshots/service.go
    matches: "failed to stat snapshot sha256:ab12: snapshotter not loaded: overlayfs: invalid argument"
    ignores: loading plugin "io.containerd.snapshotter.v1.overlayfs"

  - id: snapshot-mount-refused
    title: The kernel refused to mount an image's layers
    pattern: 'failed to mount \S*/containerd-mount\d+: invalid argument'
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      containerd mounts a snapshot for a moment to unpack or read it, and the kernel rejected that mount. An overlay on
      top of another overlay is the usual reason.
    next: The kernel log has an "overlayfs:" line with the reason at the same time.
    source: https://github.com/containerd/containerd/issues/4350
    matches: "failed to mount /tmp/containerd-mount550114294: invalid argument"
    ignores: mounted /tmp/containerd-mount550114294

  - id: snapshot-temp-mount-left
    title: containerd could not clean up a temporary mount
    pattern:
      - failed to remove mount temp dir
      - 'failed to unmount \S*/containerd-mount\d+: '
    priority: -1
    role: context
    reach: node
    meaning: >-
      A directory where containerd had briefly mounted a snapshot could not be released. Another process, such as a
      scanner, often holds it. A failed unmount also fails the pull or the creation that needed it.
    next: See whether a pull or a container failed at that moment, and who else reads containerd's directories.
    source: https://github.com/containerd/containerd/blob/301026e58/core/mount/temp.go
    matches: 'failed to remove mount temp dir error="remove /var/lib/containerd/tmpmounts/containerd-mount8: device or resource busy"'
    ignores: removed mount temp dir

  - id: snapshot-usage-unknown
    title: containerd could not measure a snapshot
    pattern: "Failed to get usage for snapshot "
    priority: -3
    role: context
    reach: node
    meaning: >-
      The periodic count of disk use skipped one snapshot. Once, it was removed during the count. If the same one
      repeats, its directory is gone while its record remains.
    next: If it repeats, expect pulls of that layer to fail, and remove the image.
    source: https://github.com/containerd/containerd/issues/2457
    matches: 'Failed to get usage for snapshot "extract-1 sha256:ab12" error="lstat /var/lib/containerd/snapshots/62/fs: no such file or directory"'
    ignores: Got usage for snapshot "a"

  - id: image-inspect-failed
    title: Kubelet could not ask the runtime about an image
    pattern:
      - ImageInspectError
      - Failed to inspect image "
    priority: -2
    role: symptom
    reach: pod
    shows: image-failed
    meaning: >-
      Before it pulls or starts anything, kubelet asks whether the image is on the node, and got an error. The runtime
      is down, or its record of the image is damaged.
    next: If other images work, remove this one from the node and pull it again.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/images/image_manager.go
    matches: 'Failed to inspect image "web:1": rpc error: code = Unknown'
    ignores: Container image "web:1" already present on machine

  - id: image-record-incomplete
    title: CRI-O found an image without its manifest
    pattern: locating item named "manifest[^"]*" for image with ID
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      The image store lists an image whose manifest file is absent. That is brief while the image is being written or
      removed; if it lasts, the store is damaged.
    next: If the same id repeats, remove that image from the node.
    source: https://github.com/cri-o/cri-o/blob/f954a17e50/vendor/go.podman.io/storage/store.go
    matches: '"Failed to list images" err="error locating item named \"manifest\" for image with ID \"96f4\": file does not exist"'
    ignores: located item named "manifest"
