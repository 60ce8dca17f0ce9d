# Pulling images.
version: 1
signatures:
  - id: image-not-found
    title: The image or tag does not exist
    finding: Image[ {image}] does not exist in its registry
    pattern:
      - 'failed to resolve (?:reference|image)(?: "(?<image>[^"]+)")?.*: not found'
      - PullImage "(?<image>[^"]+)" failed.*code = NotFound
      - 'code = NotFound desc = failed to pull and unpack image(?: "(?<image>[^"]+)")?'
      - manifest for (?<image>\S+) not found
      - manifest unknown
      - MANIFEST_UNKNOWN
      - "name unknown: "
      - was deleted or has expired
      - 'Error: image \S+ not found'
      - Failed to fetch "[^"]+" from request
      - 'failed to solve: .*\S:[\w.-]+: not found'
      - repository [^\s']+ not found
      - (?:/manifests/|pulling from host).*404 Not Found
      - repository name not known to registry
      - Requested image not found
      - code = NotFound desc = failed to (?:resolve|pull) image
      - Status 404 trying to pull repository
      - "NAME_UNKNOWN: "
      - '(?<=(?:docker|gcr|quay|ghcr|k8s)\.io/[\w./-]+:[\w.-]+): not found'
      - not found in repository \S+
    # containerd ends this in "not found" too, when a proxy or a login page answers for the registry.
    unless: unexpected media type
    role: cause
    reach: pod
    shows: image-failed
    explains: [image-failed, image-backoff]
    within: 30m
    meaning: >-
      The registry answered that this image tag is not found. It does not exist: it was never pushed or promoted, was
      deleted, or is misspelt. The pull will keep failing.
    next: Check the tag in the manifest against the registry, and the job that should have pushed the missing image.
    source: https://github.com/kubernetes-csi/external-resizer/issues/585
    matches:
      - 'failed to resolve reference "registry.example/app:v9": registry.example/app:v9: not found'
      - "reading manifest v9 in registry.example/app: manifest unknown"
      - "ERROR: quay.io/shop/web:9: not found"
    ignores:
      - PullImage "registry.example/app:v9" returns image reference "sha256:ab12"
      - "fatal: repository 'https://example.com/shop/cart/' not found"

  - id: image-rate-limited
    title: The registry rate-limits pulls
    finding: The registry is rate-limiting image pulls
    pattern:
      - toomanyrequests
      - reached your (?:unauthenticated )?pull rate limit
      - (?:/manifests/|/blobs/|pulling from host|failed to pull).*429 Too Many Requests
      - too many requests to registry
      - TOOMANYREQUESTS
      - error parsing HTTP 429 response body
    role: cause
    reach: pod
    owner: infrastructure
    shows: image-failed
    explains: [image-failed, image-backoff, build-failed]
    within: 30m
    meaning: >-
      The registry throttled the pull with 429 Too Many Requests. Docker Hub's rate limit counts all anonymous pulls
      from one address.
    next: Use a mirror or authenticate. A rerun may pass.
    source: https://github.com/kubernetes-sigs/headlamp/issues/2417
    matches:
      - "toomanyrequests: Rate exceeded"
      - "rpc error: code = Unknown desc = too many requests to registry"
    ignores: pull rate is 12 MB/s

  - id: image-unauthorised
    title: The registry refuses the pull
    finding: The registry denies access to the image
    pattern:
      - pull access denied
      - no basic auth credentials
      - "unauthorized: (?:authentication required|access to the requested|incorrect)"
      - requested access to the resource is denied
      - insufficient_scope
      - unable to retrieve auth token
      - (?:failed to authorize|pulling from host|failed to resolve reference|failed to pull).*(?:401 Unauthorized|403 Forbidden)
      - "(?:from daemon|desc =|reading manifest .*):? (?:unauthorized|denied): "
      - 'denied: Permission "[\w.]+" denied'
      - "server message: .*authorization failed"
      - "[Ff]ailed to fetch (?:anonymous|oauth) token.*(?:401|403)"
      - Your authorization token has expired
      - "unauthorized: (?:You don't have the needed permissions|Please login)"
      - "denied: (?:Unauthenticated request|access forbidden)"
      - Status 40[13] trying to pull repository
      - (?:/manifests/|/blobs/)\S+ (?:401 Unauthorized|403 Forbidden)
      - unauthorized to access repository
      - "(?:UNAUTHORIZED: authentication required|DENIED: (?:Permission|requested access|access forbidden))"
      - may require 'docker login'
      - error getting credentials - err
      - 'denied: Permission denied for "'
      - invalid username/password
      - token auth attempt for registry.*(?:401|403)
      - "failed to fetch oauth token: (?:unauthorized|denied)"
    role: cause
    reach: pod
    owner: infrastructure
    shows: image-failed
    explains: [image-failed, image-backoff, build-failed]
    within: 30m
    meaning: >-
      The registry rejected the node's or the job's credentials, or wants some. Many registries answer the same for a
      repository that does not exist.
    next: Check the image name, then the pull secret or the node's authentication to the registry.
    source: https://github.com/kubernetes/kubernetes/issues/110678
    matches:
      - "failed to authorize: failed to fetch anonymous token: unexpected status: 403 Forbidden"
      - "unauthorized: unauthorized to access repository: shop/web, action: pull"
    ignores:
      - using credentials from pull secret regcred
      - "authorization failed: the user may not open this basket"

  - id: registry-unreachable
    title: The registry cannot be reached
    finding: The image registry cannot be reached[ from {node}]
    pattern:
      - (?:failed to do request|pinging (?:container|docker) registry).*(?:dial tcp|timeout|connection re|EOF|no such host).*
      - '(?:Error response from daemon|error pulling image configuration): .*(?:Get|Head) "?https?://.*(?:dial tcp|[Tt]imeout|EOF).*'
      - "(?:failed to pull and unpack image|failed to copy: ).*(?:connection reset|unexpected EOF|i/o timeout)"
      - Could not reach any registry endpoint
      - unable to ping registry endpoint
      - (?:Error while pulling image|Failed to pull image|ErrImagePull).*(?:dial tcp|TLS handshake timeout|waiting for connection).*
      - "[Ff]ailed to fetch (?:anonymous|oauth) token.*(?:dial tcp|timeout|EOF|connection re).*"
      - '(?<=https://[^\s/]+/v2/"?: )(?:dial tcp|net/http: |context deadline exceeded|proxyconnect).*'
      - '/v2/\S+(?:/manifests/|/blobs/)\S+ (?:dial tcp|read tcp|net/http: |proxyconnect|context deadline exceeded|EOF).*'
      - '/v1/_ping\S* (?:dial tcp|net/http: ).*'
      - 'download failed after attempts=\d+: .*(?:dial tcp|timeout|EOF|connection re).*'
      - '\[ERROR ImagePull\]: .*(?:dial tcp|[Tt]imeout|waiting for connection|deadline exceeded).*'
    role: cause
    reach: pod
    owner: infrastructure
    shows: image-failed
    explains: [image-failed, image-backoff, build-failed]
    within: 30m
    meaning: >-
      The pull failed on the network: the registry's name did not resolve in DNS, or the connection was refused, reset
      or timed out.
    next: If one node is affected, check its DNS, proxy and route out. If many jobs are, the registry is down.
    source: https://github.com/kubernetes/kubeadm/issues/2936
    matches:
      - 'failed to do request: Head "https://registry.example/v2/app/manifests/v1": dial tcp 192.0.2.9:443: i/o timeout'
      - 'Failed to pull image "shop/web": Get https://registry.example/v1/: dial tcp 192.0.2.9:443: network is unreachable'
      - "Get https://registry.example/v2/: dial tcp: lookup registry.example: no such host"
      - 'Head "https://r.example/v2/web/manifests/1": dial tcp 10.0.0.9:443: i/o timeout'
    ignores: do request url="https://registry.example/v2/app/manifests/v1"

  - id: registry-server-error
    title: The registry returns a server error
    finding: The image registry is failing with server errors
    pattern:
      - (?:/manifests/|/blobs/|pulling from host|failed to pull).*(?:500 Internal Server|502 Bad Gateway|503 Service Un|504 Gateway)
      - 'received unexpected HTTP status: 5\d\d'
      - 'Server error: 5\d\d trying to fetch'
    role: cause
    reach: pod
    owner: infrastructure
    shows: image-failed
    explains: [image-failed, image-backoff, build-failed]
    within: 30m
    meaning: The registry or its CDN answered the pull with a 5xx error. That is an outage on its side.
    next: Check the registry's status and other jobs at the same time, then rerun.
    source: https://github.com/distribution/distribution/blob/v2.8.2/registry/client/errors.go
    matches: "received unexpected HTTP status: 503 Service Unavailable"
    ignores: fetch response received status="200 OK"

  - id: image-pull-timeout
    title: The image pull timed out
    finding: Pulling the image timed out[ on {node}]
    pattern:
      - (?:failed to pull and unpack image|Failed to pull image|PullImage .*failed).*(?:context canceled|deadline exceeded)
      - cancel pulling image \S+ because of no progress
    unless: failed to do request
    role: cause
    reach: pod
    owner: infrastructure
    shows: image-failed
    explains: [image-failed, image-backoff]
    within: 30m
    meaning: >-
      The pull was cancelled or made no progress before its timeout. The image is large, the registry or disk is slow,
      or the pod was deleted meanwhile.
    next: Compare with the pull times of other images on this node.
    source: https://github.com/containerd/containerd/blob/301026e58c/internal/cri/server/images/image_pull.go
    matches: 'failed to pull and unpack image "registry.example/app:v1": failed to copy: context canceled'
    ignores: Successfully pulled image "registry.example/app:v1" in 2.1s

  - id: image-wrong-platform
    title: The image has no build for this platform
    finding: The image has no build for the node's architecture or OS
    pattern:
      - no match for platform in manifest
      - no matching manifest for
      - no image found in (?:manifest list|image index) for
    # containerd gives this the code and the last words of a missing image.
    priority: 1
    role: cause
    reach: pod
    shows: image-failed
    explains: [image-failed, image-backoff]
    within: 30m
    meaning: >-
      The image exists, but its manifest list has no entry for the node's architecture or operating system version.
    next: Publish the missing platform, or keep the pod off these nodes.
    source: https://github.com/containerd/containerd/blob/301026e58c/core/images/handlers.go
    matches: 'code = NotFound desc = failed to pull and unpack image "app:v1": no match for platform in manifest: not found'
    ignores: selected platform linux/arm64 from manifest

  - id: image-name-invalid
    title: The image name is malformed
    finding: The image name is not a valid reference
    pattern:
      - InvalidImageName
      - invalid reference format
      - couldn't parse image (?:reference|name)
    role: cause
    reach: pod
    owner: test
    shows: image-failed
    explains: [image-failed]
    meaning: The image reference is invalid. An empty variable, a capital letter or a + in the tag is typical.
    next: Look at how the manifest or script builds the name.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/util/parsers/parsers.go
    matches: 'Failed to apply default image tag "app:": couldn''t parse image name "app:": invalid reference format'
    ignores: Container image "app:v1" already present on machine

  - id: image-never-pulled
    title: The image is absent and may not be pulled
    finding: The image is not on the node[ {node}], and its pull policy is Never
    pattern:
      - ErrImageNeverPull
      - is not present with pull policy of Never
    role: cause
    reach: pod
    owner: test
    shows: image-failed
    explains: [image-failed]
    meaning: The pod's pull policy is Never, and the image is missing from this node.
    next: Check the step that loads images into the nodes, and that it used the same tag.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/images/image_manager.go
    matches: Container image "app:dev" is not present with pull policy of Never
    ignores: Container image "app:dev" already present on machine

  - id: image-removed
    title: An image is removed from the node
    finding: Image {image} was removed[ from {node}]
    pattern: 'ImageDelete event (?:&ImageDelete\{Name:|name:")(?!sha256:)(?<image>[^,"}]+)'
    role: context
    reach: pod
    explains: [image-never-pulled]
    within: 30m
    meaning: >-
      The runtime deleted this image, most often for kubelet's image garbage collection. One that was loaded into the
      node cannot be pulled again.
    next: Look for "Removing image" in kubelet's log, and check imageGCHighThresholdPercent and imageMaximumGCAge.
    source: https://github.com/containerd/containerd/blob/v1.6.20/pkg/cri/server/events.go
    matches: "ImageDelete event &ImageDelete{Name:localhost/shop:dev,XXX_unrecognized:[],}"
    ignores: "ImageDelete event &ImageDelete{Name:sha256:ab12,XXX_unrecognized:[],}"

  - id: image-absent-locally
    title: The image is not on this machine
    finding: Image[ {image}] was not built or pulled before it was needed
    pattern:
      - 'image: "(?<image>[^"]+)" not present locally'
      - 'Error response from daemon: No such image: (?<image>\S+)'
    priority: -1
    role: symptom
    reach: job
    shows: image-failed
    explains: [kind-failed, make-failed]
    meaning: >-
      A step wanted to load, tag or run an image that does not exist in the local store. Its build or pull failed, or
      gave it another tag.
    next: Look above for the step that should have built or pulled it, and compare the tags.
    source: https://github.com/kubernetes-sigs/kind/blob/fed268827e/pkg/cmd/kind/load/docker-image/docker-image.go
    matches: 'ERROR: image: "shop/web:dev" not present locally'
    ignores: 'Image: "shop/web:dev" with ID "sha256:ab12" found to be already present on all nodes.'

  - id: image-corrupt
    title: An image layer cannot be unpacked
    finding: An image layer cannot be unpacked[ on {node}]
    pattern:
      - failed to extract layer
      - failed to register layer
      - unexpected commit (?:digest|size)
      - "[Ss]chema 1 image.*(?:no longer supported|deprecated and disabled)"
    priority: -1
    role: cause
    reach: pod
    owner: infrastructure
    shows: image-failed
    explains: [image-failed, image-backoff]
    meaning: >-
      A layer of the image failed its digest check or could not be extracted to disk, or the image is in the old schema
      1 format, which containerd 2 refuses.
    next: Check the node's disk, and any mirror or proxy between it and the registry.
    source: https://github.com/containerd/containerd/blob/301026e58c/core/unpack/unpacker.go
    matches:
      - "failed to extract layer sha256:ab12: archive/tar: invalid tar header"
      - Pulling Schema 1 images have been deprecated and disabled by default since containerd v2.0.
    ignores: layer unpacked duration=1.2s

  - id: image-pull-qps
    title: Kubelet's own pull limit was hit
    finding: kubelet[ on {node}] throttled its image pulls
    pattern: pull QPS exceeded
    role: cause
    reach: pod
    owner: infrastructure
    shows: image-failed
    explains: [image-backoff]
    meaning: >-
      Kubelet refused the pull because more started at once than its registryPullQPS rate limit allows. It retries
      after a back-off.
    next: Raise registryPullQPS and registryBurst, or preload the images.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/images/helpers.go
    matches: 'Failed to pull image "app:v1": pull QPS exceeded'
    ignores: 'FLAG: --registry-qps="5"'

  - id: image-pull-failed
    title: An image pull failed
    finding: The image cannot be pulled[ on {node}]
    pattern:
      - Failed to pull image
      - ErrImagePull
      - PullImage .*from image service failed
      - failed to pull and unpack image
      - Pull image "[^"]+" failed
      - could not start because it could not pull
      - image can't be pulled
      - failed to pull image
    priority: -2
    role: symptom
    reach: pod
    shows: image-failed
    explains: [image-backoff]
    within: 30m
    meaning: The runtime could not pull the image, so the container cannot start. Kubelet retries with growing delays.
    next: Read the end of the first pull error for this image; it holds the registry's answer.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/images/image_manager.go
    matches: "Failed: Error: ErrImagePull"
    ignores: Pulling image "registry.example/app:v1"

  - id: image-backoff
    title: Kubelet is backing off from pulling an image
    finding: The image cannot be pulled[ on {node}]
    pattern:
      - ImagePullBackOff
      - Back-off pulling image
      - trying and failing to pull image
    priority: -1
    role: symptom
    reach: pod
    shows: image-failed
    meaning: An earlier pull of this image failed, and kubelet waits before the next try. This line does not say why.
    next: Find the first "Failed to pull image" for the same image.
    source: https://github.com/hjacobs/kube-ops-view/issues/176
    matches: 'BackOff: Back-off pulling image "registry.example/app:v1"'
    ignores: "BackOff: Back-off restarting failed container app"

  - id: image-removal-failed
    title: Kubelet could not clean up images
    pattern:
      - Image garbage collection failed multiple times in a row
      - ImageGCFailed
      - RemoveImage .*from image service failed
    unless: unable to find data|invalid capacity 0
    priority: -2
    role: symptom
    reach: node
    meaning: >-
      Image garbage collection failed, because the runtime did not answer or would not delete an image. If that goes on,
      the node's disk fills.
    next: Read the wrapped error, and watch for disk pressure on the node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet.go
    matches: '"Image garbage collection failed multiple times in a row" err="image is in use"'
    ignores: '"Image garbage collection succeeded"'
