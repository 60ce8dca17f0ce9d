# Toolchains, modules, packages and downloads that a build needs.
version: 1
signatures:
  - id: go-version-mismatch
    title: The Go toolchain has the wrong version
    finding: The job's Go version is not the one that the module needs
    pattern:
      - requires go >= ?[\d.]+
      - 'note: module requires Go [\d.]+'
      - "invalid go version '[^']+': must match format"
      - "unknown directive: toolchain"
      - does not match go tool version
      - "Detected go version: "
      - Go language version \S+ used to build golangci-lint is lower
      - package \S+ is not in (?:GOROOT|std)
      - toolchain not available
      - requires newer Go version
      - Kubernetes requires go[\d.]+ or greater
      - requires go1\.\d+ or later
      - go\.mod file indicates go [\d.]+, but maximum
      - 'unknown (?:directive: (?:godebug|tool)|block type: (?:godebug|tool))\b'
      - "invalid toolchain: "
      - 'go: cannot find "go1[\w.]+" in PATH'
    role: cause
    reach: job
    owner: test
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: >-
      go.mod or a dependency needs a newer Go version than the toolchain in the job's image, or two Go installations are
      mixed.
    next: Update the job's image, or allow a toolchain download with GOTOOLCHAIN=auto.
    source: https://github.com/kubernetes-sigs/vsphere-csi-driver/pull/3105
    matches:
      - "go: go.mod requires go >= 1.24.0 (running go 1.23.4; GOTOOLCHAIN=local)"
      - "pkg/cart/cart.go:9:2: predeclared any requires go1.18 or later"
    ignores: go version go1.24.0 linux/amd64

  - id: go-get-outside-module
    title: go was run outside a module
    finding: The job's script runs go get outside a module; it needs go install
    pattern:
      - "'go get' is no longer supported outside a module"
      - go\.mod file not found in current directory
      - cannot find main module
    role: cause
    reach: job
    owner: test
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: The go command found no go.mod. Since Go 1.18, go get no longer installs tools outside a module.
    next: Change the script to go install with a version, or run it in the module's directory. A rerun will not help.
    source: https://github.com/golang/go/blob/go1.19.8/src/cmd/go/internal/modget/get.go
    matches: "go: go.mod file not found in current directory or any parent directory; see 'go help modules'"
    ignores: "go: found example.io/shop in example.io/shop v1.0.0"

  - id: go-module-download-failed
    title: A Go module could not be downloaded
    finding: A Go module download failed
    pattern:
      - '@v[\w.+-]+: reading https://.*'
      - /@v/\S+ (?=.*(?:dial tcp|timeout|connection re|stream error|EOF|[45]\d\d )).*
      - 'sum\.golang\.org/.*(?:dial tcp|timeout|connection re|stream error|EOF|: 5\d\d ).*'
      - unrecognized import path
      - "go: error loading module requirements"
      - ": invalid version: git (?:fetch|ls-remote)"
      - 'verifying (?:module|go\.mod): .*(?:reading https|Get "?https|invalid GOSUMDB).*'
      - 'go: download go[\d.]+: .*'
      - '@v[\w.+-]+: git (?:fetch|ls-remote) .*exit status'
      - reading https://(?:proxy\.golang\.org|goproxy\.)\S+ [45]\d\d.*
      - proxy\.golang\.org/.*(?:stream error|dial tcp|connection reset|handshake timeout|unexpected EOF).*
    role: cause
    reach: job
    owner: infrastructure
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: The go command could not download a module from the proxy or check it with the checksum database.
    next: For a network or 5xx error, rerun. For 404 or 410, check that the version exists.
    source: https://github.com/golang/go/issues/35516
    matches:
      - 'go: example.io/lib@v1.2.0: Get "https://proxy.example/example.io/lib/@v/v1.2.0.mod": dial tcp 192.0.2.1:443: i/o timeout'
    ignores: "go: downloading example.io/lib v1.2.0"

  - id: go-module-inconsistent
    title: go.mod, go.sum and vendor disagree
    finding: go.mod, go.sum or vendor is out of date
    pattern:
      - missing go\.sum entry
      - updates to go\.mod needed
      - inconsistent vendoring
      - no required module provides package
      - cannot find module providing package
      - "invalid version: unknown revision"
      - cannot find package "
      - errors parsing go\.mod
      - but not marked as explicit in vendor/modules\.txt
      - '@v?[\w.+-]+: unknown revision '
    role: cause
    reach: job
    owner: change
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: >-
      The module files do not match the code's imports, or name a version that does not exist, so the build stops.
    next: Run go mod tidy and update the vendor directory.
    source: https://github.com/golang/go/blob/go1.19.8/src/cmd/go/internal/modload/import.go
    matches: "go: updates to go.mod needed; to update it: go mod tidy"
    ignores: all modules verified

  - id: checksum-mismatch
    title: A download does not match its checksum
    finding: A download does not match its checksum
    pattern:
      - verifying \S+ checksum mismatch
      - computed checksums? did NOT match
      - Hash Sum mismatch
      - Checksum was \w+ but wanted
    role: cause
    reach: job
    shows: build-failed
    explains: [build-failed, cluster-not-up]
    meaning: The downloaded file or module differs from the recorded hash. It was cut short, or upstream replaced it.
    next: Rerun once; if it fails alike, compare the two and update the pin.
    source: https://github.com/golang/go/blob/go1.19.8/src/cmd/go/internal/modfetch/fetch.go
    matches: "verifying example.io/lib@v1.2.0: checksum mismatch"
    ignores: "kubectl.tar.gz: OK"

  - id: package-install-failed
    title: A system package could not be installed
    finding: Installing packages failed
    pattern:
      - NO_PUBKEY
      - EXPKEYSIG
      - "E: (?:Failed to fetch|Unable to locate package|Unable to fetch some|Could not get lock|The repository )"
      - does not have a Release file
      - Failed to download metadata for repo
      - has no installation candidate
      - unable to select packages
      - ^Err:\d+ (?=https?:)
      - "GPG error: "
      - Some index files failed to download
      - Could not retrieve mirrorlist
      - GPG check FAILED
      - Cannot find a valid baseurl for repo
      - No more mirrors to try
      - "Unable to find a match: "
      - Release file for \S+ is (?:expired|not valid yet)
      - Sub-process /usr/bin/dpkg returned an error code
      - you have held broken packages
      - "W: Failed to fetch "
      - "E: Version '[^']+' for '[^']+' was not found"
      - repomd\.xml (?:GPG )?signature
      - The following signatures (?:couldn't be verified|were invalid)
      - (?:temporary|network) error \((?:try again later|check Internet connection)
      - "E: Unable to correct problems"
      - "ERROR: unsatisfiable constraints"
      - No package \S+ available\.
      - "gpg: (?:keyserver receive failed|no valid OpenPGP data found)"
      - Cannot retrieve (?:repository metadata|metalink for repository)
      - One of the configured repositories failed
      - Failed to fetch https?://\S+(?:\.deb|Release|Packages)\b
      - Errors during downloading metadata for repository
      - Failed to synchronize cache for repo
      - \[Errno 14\] (?:HTTPS? Error|curl#|PYCURL)
    role: cause
    reach: job
    owner: infrastructure
    shows: build-failed
    explains: [build-failed, make-failed, cluster-not-up]
    meaning: >-
      apt, dnf or apk could not fetch or install a package: the repository's mirror is down, its signing key changed,
      the release or package is gone, or dependencies conflict.
    next: Rerun for a mirror error. For a key or a missing release, update the image or its sources.
    source: https://github.com/kubernetes/release/issues/2860
    matches:
      - "E: Failed to fetch http://mirror.example/pool/j/jq.deb  503  Service Unavailable"
      - "Error: Unable to find a match: libseccomp-devel"
      - Failed to fetch http://mirror.example/pool/jq.deb  404  Not Found
    ignores: Get:1 http://mirror.example stable InRelease

  - id: language-package-failed
    title: A Python or npm dependency is missing
    finding: A Python or npm dependency cannot be installed or imported
    pattern:
      - No matching distribution found for
      - "ModuleNotFoundError: No module named"
      - externally-managed-environment
      - npm (?:ERR!|error) code E(?!LIFECYCLE)
      - "ImportError: (?:No module named|cannot import name)"
    role: cause
    reach: job
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: pip or npm could not install a dependency, or a script imports a module that the image lacks.
    next: Check for a new release of the package, or a new interpreter in the image.
    source: https://github.com/pypa/pip/blob/6d30920578/src/pip/_internal/commands/index.py
    matches: "ModuleNotFoundError: No module named 'yaml'"
    ignores:
      - Successfully installed pyyaml-6.0
      - npm ERR! code ELIFECYCLE

  - id: download-failed
    title: A download failed
    finding: A file download failed
    pattern:
      - 'curl: \(22\) '
      - 'The requested URL returned error: \d+'
      - "gzip: stdin: not in gzip format"
      - API rate limit exceeded for
      - "ERROR (?:403: Forbidden|404: Not Found|429: Too Many|500: Internal|502: Bad Gateway|503: Service)"
      - Error downloading \[[^\]]+\].*(?:GET returned \d+|timed out|Unknown host)
      - "tar: Unexpected EOF in archive"
      - Failed to fetch component listing from server
    priority: -1
    role: cause
    reach: job
    owner: infrastructure
    shows: build-failed
    explains: [build-failed, make-failed, cluster-not-up]
    meaning: >-
      A download ended in an HTTP error or a broken connection, or left an error page or a partial file in place of the
      archive.
    next: For 404, check the version in the URL. For 429 or 5xx, rerun.
    source: https://github.com/curl/curl/blob/5c61e16869/lib/http.c
    matches: "curl: (22) The requested URL returned error: 404"
    ignores: HTTP request sent, awaiting response... 200 OK
