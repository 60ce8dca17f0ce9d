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
    role: cause
    reach: node
    owner: infrastructure
    explains: [container-not-started, sandbox-failed, image-failed]
    meaning: >-
      A layer, snapshot or blob that the runtime's metadata lists is missing or cannot be mounted. An unclean shutdown,
      a full disk, a partial image import or overlay on overlay does this.
    next: Remove and pull the image again, and check the filesystem under the runtime's root.
    source: https://github.com/containerd/containerd/blob/301026e58c/core/metadata/snapshot.go
    matches: "failed to create containerd container: parent snapshot sha256:ab12 does not exist: not found"
    ignores: prepare snapshot key=ab12
