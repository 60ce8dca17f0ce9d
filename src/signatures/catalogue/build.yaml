# Compiling and verifying code.
version: 1
signatures:
  - id: compile-error
    title: Go code does not compile
    finding: Compile error in {file}
    pattern:
      - '(?<![\w./-])(?<file>[\w./-]+\.go):\d+(?::\d+)?: (?:undefined: |cannot use |syntax error: |missing return|invalid operation: )'
      - '(?<![\w./-])(?<file>[\w./-]+\.go):\d+:\d+: (?:too many|not enough) (?:arguments|return values)'
      - '(?<![\w./-])(?<file>[\w./-]+\.go):\d+:\d+: .*(?:declared (?:and|but) not used|imported (?:as \w+ )?and not used|redeclared in this)'
      - '(?<![\w./-])(?<file>[\w./-]+\.go):\d+:\d+: .*(?:undefined \(type |does not implement|unknown field |assignment mismatch)'
      - import cycle not allowed
      - build constraints exclude all Go files
      - '(?<![\w./-])(?<file>[\w./-]+\.go):\d+:\d+: (?:could not import|cannot convert|cannot assign|invalid argument: |no new variables|undeclared name)'
      - '(?<![\w./-])(?<file>[\w./-]+\.go):\d+:\d+: .*(?:format %\S+ has arg .* of wrong type|call needs \d+ args? but has|non-constant format string)'
      - '(?<![\w./-])(?<file>[\w./-]+\.go):\d+(?::\d+)?: (?:imported and not used|too many errors|invalid composite literal|multiple-value |cannot refer to unexported|cannot range over|cannot call non-function|cannot infer |use of internal package)'
      - '(?<![\w./-])(?<file>[\w./-]+\.go):\d+: .*(?:declared (?:and|but) not used|undefined \(type |arguments in call to|redeclared in this)'
      - '(?<![\w./-])(?<file>[\w./-]+\.go):\d+:\d+: (?:missing '','' before|expected (?:declaration|operand|''package'')|duplicate (?:case|method|key|field)|missing function body|invalid recursive type|not enough type arguments)'
      - "compilepkg: error running subcommand"
    role: cause
    reach: job
    owner: change
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: >-
      The Go compiler rejected this line, so the build failed. An undefined name often means a stale branch, a
      dependency bump or a missing build tag.
    next: Build the same commit, merged with its base, for the same platform. A rerun will not help.
    source: https://github.com/kubernetes/kubernetes/issues/96085
    matches:
      - "pkg/cart/cart.go:41:9: undefined: newTotal"
      - "pkg/cart/cart.go:41: c.Total undefined (type *Cart has no field or method Total)"
      - "pkg/shop/cart.go:7:1: expected declaration, found '<<'"
    ignores: "cart_test.go:41: total is undefined for an empty cart"

  - id: link-failed
    title: Linking or cgo failed
    finding: Linking failed
    pattern:
      - '/link: running \S+ failed: exit status'
      - ld returned \d+ exit status
      - undefined reference to [`']
      - 'cgo: C compiler "[^"]+" not found'
      - 'fatal error: \S+\.h: No such file or directory'
    role: cause
    reach: job
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: >-
      The C compiler or linker failed in a cgo build: a header, a library or the cross toolchain is missing from the
      image.
    next: Read the tool's own lines next to this one, and check CGO_ENABLED and the image's packages.
    source: https://github.com/golang/go/blob/go1.19.8/src/cmd/link/internal/ld/lib.go
    matches: "collect2: error: ld returned 1 exit status"
    ignores: "link: running gcc"

  - id: python-wrapper-failed
    title: A Python wrapper passes on a command's failure
    pattern: "CalledProcessError: Command .*returned non-zero exit status"
    priority: -3
    role: symptom
    reach: job
    meaning: >-
      A scenario or bootstrap script ends in a traceback because a command that it ran failed. The traceback itself
      says nothing about why.
    next: Look above the traceback for that command's own error.
    source: https://github.com/kubernetes/kubernetes/issues/82533
    matches: "subprocess.CalledProcessError: Command '('kubetest',)' returned non-zero exit status 1"
    ignores: "Traceback (most recent call last):"

  - id: package-build-failed
    title: A package's tests could not be built
    pattern:
      - FAIL\s+\S+ \[(?:build|setup) failed\]
      - 'Failed to compile \S+:'
    priority: -1
    role: symptom
    reach: job
    owner: change
    shows: build-failed
    meaning: go test could not compile or vet this package, so none of its tests ran.
    next: "The compiler's errors are above, under a line that starts with # and the package's name."
    source: https://github.com/onsi/ginkgo/blob/09bbf5fe63/ginkgo/build/build_command.go
    matches: FAIL example.io/shop/cart [build failed]
    ignores: FAIL example.io/shop/cart 0.41s

  - id: make-failed
    title: A make target or script failed
    pattern:
      - 'make(?:\[\d+\])?: \*\*\* .*Error \d+'
      - '!!! (?:\[[\d :]+\] )?(?:Call tree:|Error in \S+)'
      - recipe for target '[^']+' failed
      - 'make(?:\[\d+\])?: \*\*\* Waiting for unfinished jobs'
      - Error in \S+:\d+\. '.*' exited with status \d+
      - 'make(?:\[\d+\])?: \*\*\* .*\] (?:Terminated|Interrupt|Aborted|Hangup)'
      - '!!! \[[\d :]+\] +\d+: \S+:\d+ '
    priority: -2
    role: symptom
    reach: job
    shows: build-failed
    meaning: make or a build script reports that a command under it failed. It is only a wrapper.
    next: Read above it for the first error.
    source: https://github.com/kubernetes/kubernetes/issues/115675
    matches:
      - "make[1]: *** [Makefile:12: test] Error 2"
      - "Makefile:12: recipe for target 'unit' failed"
      - "!!! [0304 10:00:01]  1: hack/lib/golang.sh:51 build_some(...)"
    ignores: "make[1]: Leaving directory '/src'"

  - id: make-target-missing
    title: make has no such target
    finding: The Makefile has no target[ {target}]
    pattern: No rule to make target [`'](?<target>[^']+)'
    role: cause
    reach: job
    owner: test
    shows: build-failed
    explains: [build-failed]
    meaning: The job calls a make target or needs a file that this branch does not have.
    next: Compare the job's command with the branch's Makefile, and check its working directory.
    source: https://git.savannah.gnu.org/cgit/make.git/tree/src/remake.c?h=4.3
    matches: "make: *** No rule to make target 'test-e2e'.  Stop."
    ignores: "make: Nothing to be done for 'all'."

  - id: tool-missing
    title: A script's command is not installed
    finding: The command[ {command}] is not installed in the job's image
    pattern: '(?<![\w./-])(?<command>[\w./-]+): [Cc]ommand not found'
    priority: -1
    role: cause
    reach: job
    owner: test
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: A shell script ran a command that is missing from the image or the PATH.
    next: Check for a recent change of the job's image or environment. A rerun will not help.
    source: https://git.savannah.gnu.org/cgit/bash.git/tree/execute_cmd.c?h=bash-5.2
    matches: "./hack/test.sh: line 12: ginkgo: command not found"
    ignores: "command found: /usr/bin/ginkgo"

  - id: variable-unset
    title: A script used a variable that is not set
    finding: The variable[ {name}] is not set for a script
    pattern: '(?:\b(?<name>\w+))?: unbound variable'
    priority: -1
    role: cause
    reach: job
    shows: build-failed
    explains: [build-failed, make-failed, cluster-not-up]
    meaning: The shell script runs with nounset, and stopped at a variable that neither the job nor the script has set.
    next: Compare the job's env and presets with what the script expects on this branch.
    source: https://git.savannah.gnu.org/cgit/bash.git/tree/subst.c?h=bash-5.2
    matches: "./hack/up.sh: line 12: ZONE: unbound variable"
    ignores: ZONE is bound to a variable

  - id: compiler-killed
    title: The compiler or linker was killed
    finding: The compiler was killed, most likely for lack of memory
    pattern:
      - "/(?:compile|link|vet|cgo|asm): signal: killed"
      - Killed signal terminated program
      - 'running \S+ failed: signal: killed'
      - "go tool (?:compile|link): signal: killed"
      - "internal compiler error: Killed"
      - ld terminated with signal 9
    role: cause
    reach: job
    owner: infrastructure
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: A build tool got SIGKILL, which in CI nearly always means that the job ran out of memory (OOM).
    next: Raise the job's memory limit, or lower the build's parallelism with -p or GOMAXPROCS.
    source: https://github.com/kubernetes-sigs/kueue/issues/15401
    matches:
      - "example.io/shop: /usr/local/go/pkg/tool/linux_arm64/link: signal: killed"
      - "go tool link: signal: killed"
      - "collect2: fatal error: ld terminated with signal 9 [Killed]"
    ignores: /usr/local/go/pkg/tool/linux_arm64/link -o shop

  - id: process-killed
    title: A command was killed
    pattern:
      - "signal: killed"
      - 'line \d+: +\d+ Killed {2}'
      - exit (?:status|code):? 137\b
      - \] (?:Killed|Error 137)
    priority: -2
    role: symptom
    reach: job
    explains: [build-failed, test-failed]
    meaning: >-
      A command ended on SIGKILL. The OOM killer took it for lack of memory, or its caller killed it at a timeout.
    next: Check the job's memory use and the command's deadline.
    source: https://github.com/kubernetes-sigs/kueue/issues/15401
    matches: "command failed: signal: killed"
    ignores: "signal: interrupt"

  - id: generated-code-stale
    title: Generated or vendored files are out of date
    finding: Generated or vendored files need to be updated
    pattern:
      - Vendor Verify failed
      - (?:[Pp]lease run|[Rr]un):? ['"`]?(?:\./)?hack/update-[\w-]+\.sh
      - " (?:is|are) out of date[.,:]? .{0,20}(?:[Rr]un|regenerate)"
      - Generated files need to be updated
      - Your vendored results are different
      - "[Gg]enerated (?:files|code|docs|manifests) (?:is|are) out of date"
      - '[Pp]lease run [''"`]?(?:make (?:generate|manifests|update)|go mod (?:tidy|vendor)|go generate)'
      - "[Gg]enerated (?:files|code|docs|manifests) (?:is|are) (?:not up[ -]to[ -]date|stale)"
      - go module files are out of date
      - go\.(?:mod|sum) is not tidy
      - Unexpected dirty working directory
    role: cause
    reach: job
    owner: change
    shows: build-failed
    explains: [build-failed, make-failed, verify-failed]
    meaning: >-
      A verify script regenerated code, docs or the vendor directory and got something other than what is committed.
    next: Run the update script that it names, and commit the result.
    source: https://github.com/kubernetes/kubernetes/pull/99634
    matches:
      - api/openapi is out of date. Please run hack/update-codegen.sh
      - Please run 'make generate' and commit the result
    ignores: Generated files are up to date.

  - id: verify-failed
    title: A verify script or linter failed
    finding: A verify or lint check failed
    pattern:
      - FAILED {1,8}(?:hack/)?verify-[\w-]+
      - needs to be run on the following files
      - "[Bb]oilerplate header is wrong"
      - File is not (?:properly formatted|`?gofmt)
      - Godeps Verify failed
    priority: -1
    role: symptom
    reach: job
    owner: change
    shows: build-failed
    meaning: A static check of formatting, lint, headers or generated files failed on the change.
    next: Run the same verify script locally, and fix or regenerate what it lists.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/hack/verify-boilerplate.sh
    matches: FAILED   verify-gofmt.sh 12s
    ignores: SUCCESS  verify-gofmt.sh 12s

  - id: shellcheck-finding
    title: ShellCheck objects to a shell script
    finding: ShellCheck reports {code} in a shell script
    pattern:
      - '(?:\^|\^--) (?<code>SC\d{4})(?: \((?:info|style|warning|error)\))?: '
      - ':\d+:\d+: (?:note|warning|error): .* \[(?<code>SC\d{4})\]'
    literals:
      - ^ SC
      - -- SC
      - " [SC1"
      - " [SC2"
      - " [SC3"
    role: cause
    reach: job
    owner: change
    shows: build-failed
    explains: [build-failed, make-failed, verify-failed]
    meaning: >-
      The shell linter found a problem in the line above, and the verify step fails on any finding, even one at info or
      style level.
    next: >-
      Fix the script as the finding says, or disable the code with a comment that gives the reason. A rerun will not
      help.
    source: https://github.com/koalaman/shellcheck/blob/764802b7c0/src/ShellCheck/Formatter/TTY.hs
    matches:
      - "^----^ SC2154 (warning): target is referenced but not assigned."
      - "^-- SC2164: Use 'cd ... || exit' in case cd fails."
      - "hack/up.sh:12:5: warning: port appears unused. [SC2034]"
    ignores: "# shellcheck disable=SC2034"

  - id: go-lint-finding
    title: A Go linter objects to a line
    finding: The {linter} linter rejects {file}
    pattern:
      - '(?<![\w./-])(?<file>[\w./-]+\.go):\d+(?::\d+)?: .* \((?<linter>errcheck|staticcheck|govet|unused|ineffassign|revive|gocritic|gosec|misspell|typecheck|gofmt|gofumpt|goimports|ginkgolinter|logcheck|unparam|unconvert|nolintlint|errorlint|forbidigo|depguard|modernize|kubeapilinter)\)'
      - '(?<![\w./-])(?<file>[\w./-]+\.go):\d+(?::\d+)?: .*(?:literal uses unkeyed fields|passes lock by value|copies lock value)'
    priority: -1
    role: cause
    reach: job
    owner: change
    shows: build-failed
    explains: [build-failed, make-failed, verify-failed]
    meaning: golangci-lint reports a finding of the linter in brackets, so the verify step fails.
    next: >-
      Run the repository's lint target on the same commit. If the file is not in the change, the linter was upgraded.
    source: https://github.com/golangci/golangci-lint/blob/6fb5dee388/test/run_test.go
    matches: "pkg/cart/cart.go:41:9: Error return value of `f.Close` is not checked (errcheck)"
    ignores: "cart_test.go:41: the basket is empty (expected)"

  - id: image-build-failed
    title: Building a container image failed
    pattern:
      - "failed to solve: "
      - executor failed running \[
      - The command '.*' returned a non-zero code
      - "did not complete successfully: exit code"
    priority: -2
    role: symptom
    reach: job
    shows: build-failed
    meaning: A step of a docker or buildx build failed. This line is the build's summary.
    next: Read the output of the numbered step above it.
    source: https://github.com/moby/moby/blob/b985e2313a/daemon/builder/dockerfile/dispatchers.go
    matches: 'ERROR: failed to solve: process "/bin/sh -c make" did not complete successfully: exit code: 2'
    ignores: exporting to image done

  - id: shared-library-missing
    title: A binary needs a library that is not there
    finding: A binary needs a shared library or glibc that is missing
    pattern:
      - error while loading shared libraries
      - version `GLIBC_[\d.]+' not found
      - "symbol lookup error: "
    role: cause
    reach: pod
    explains: [container-died, component-down, build-failed, container-not-started]
    meaning: The binary was linked against a newer glibc or another shared library than this system has.
    next: Build it statically, or on a base image as old as the target.
    source: https://github.com/containers/podman/blob/v4.3.1/troubleshooting.md
    matches: "/usr/bin/agent: /lib/libc.so.6: version `GLIBC_2.34' not found"
    ignores: "ldconfig: cache updated"

  - id: cloud-build-step-failed
    title: A Cloud Build step failed
    pattern: 'ERROR: build step \d+ "[^"]+" failed'
    priority: -2
    role: symptom
    reach: job
    shows: build-failed
    meaning: >-
      The job runs its build in Google Cloud Build, and one step's container exited with an error. This line only names
      the step.
    next: Read the step's own output above it.
    source: https://github.com/kubernetes-sigs/kube-agentic-networking/issues/245
    matches: 'ERROR: build step 1 "gcr.io/shop/builder" failed: step exited with non-zero status: 2'
    ignores: "Finished Step #1"

  - id: image-push-failed
    title: An image could not be pushed
    pattern:
      - '(?:ERROR|error|failed to solve): failed to push [\w.-]+[:/]\S+'
      - (?:Error pushing|unable to push) image to \S+
    priority: 1
    role: cause
    reach: job
    owner: infrastructure
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: >-
      The image was built, and the upload to the registry failed. The job's account may not write there, its token
      expired during a long build, or the registry was in trouble.
    next: For 401 or 403, check the image's name and the job's account. For 5xx or a broken connection, rerun.
    source: https://github.com/kubernetes-sigs/kube-agentic-networking/issues/245
    matches: "ERROR: failed to push registry.example/shop/web:v1: failed to authorize: 403 Forbidden"
    ignores: "error: failed to push some refs to 'origin'"

  - id: script-permission-denied
    title: A script was refused a file
    pattern:
      - '\.sh: line \d+: \S+: Permission denied'
      - '(?:bash|/bin/sh|make(?:\[\d+\])?): (?:\d+: )?\S+: Permission denied'
      - '(?:mkdir|rm|cp|mv|touch): cannot [\w ]+ \S+: Permission denied'
    priority: -2
    role: symptom
    reach: job
    meaning: >-
      The shell could not run or write the file. It lacks the executable bit, or belongs to another user, such as root
      from a container.
    next: Check the file's mode in git, and the user that the job runs as.
    source: https://github.com/kubernetes/kubernetes/issues/27289
    matches: "hack/run.sh: line 3: ./tools/gen.sh: Permission denied"
    ignores: "prow@10.0.0.1: Permission denied (password)"

  - id: script-file-missing
    title: A script names a file that does not exist
    pattern:
      - '\.sh: line \d+: (?:cd: )?\S+: No such file or directory'
      - '(?:cp|mv): cannot stat \S+: No such file or directory'
      - 'error: the path "(?=[^"]+" does not exist)'
    priority: -3
    role: symptom
    reach: job
    meaning: >-
      A script ran, read or copied a path that is not there. An earlier step did not produce it, it was moved, or the
      working directory is wrong.
    next: Check whether the script stopped here. If so, find the step or the commit that should have supplied the path.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/cli-runtime/pkg/resource/builder.go
    matches: "hack/run.sh: line 9: _output/bin/web: No such file or directory"
    ignores: "hack/run.sh: line 9: done"

  - id: script-syntax-error
    title: A shell script does not parse
    pattern:
      - 'line \d+: (?:syntax error near unexpected token|syntax error: unexpected|unexpected EOF while looking for matching)'
      - 'Syntax error: (?="[^"]+" unexpected)'
    role: cause
    reach: job
    owner: change
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: The shell could not parse a script. It has a quoting or bracket mistake, or is a downloaded error page.
    next: Open the script at that line. Check recent changes to it and to the job's arguments.
    source: https://git.savannah.gnu.org/cgit/bash.git/tree/parse.y?h=bash-5.2
    matches: "hack/run.sh: line 12: syntax error near unexpected token `fi'"
    ignores: "hack/run.sh: line 12: checking syntax"

  - id: go-build-files-lost
    title: Go's build files vanished during the build
    pattern: 'open \S*/go-build\S*: no such file or directory'
    priority: 1
    role: cause
    reach: job
    owner: infrastructure
    shows: build-failed
    explains: [build-failed, package-build-failed, make-failed]
    meaning: >-
      A file in Go's build cache or work directory was deleted while the compiler needed it. The source is not at fault.
    next: Look for a step or a parallel job that cleans the same cache or temporary directory.
    source: https://github.com/golang/go/blob/go1.19.8/src/cmd/go/internal/cache/cache.go
    matches:
      - "go build example.com/web: open /tmp/go-build1/b12/importcfg: no such file or directory"
      - "cart.go:3:2: could not import fmt (open /root/.cache/go-build/ab/ab12-d: no such file or directory)"
    ignores: WORK=/tmp/go-build1

  - id: bazel-failed
    title: A Bazel build failed
    pattern:
      - Analysis of target '[^']+' failed; build aborted
      - Build did NOT complete successfully
      - Target //\S+ failed to build
      - Server (?:presumed dead|terminated abruptly)
    priority: -2
    role: symptom
    reach: job
    shows: build-failed
    meaning: Bazel could not fetch, analyse or build a target, or its server died. This line is its summary.
    next: Read the first line above that starts with ERROR. If the server died, check the pod's memory.
    source: https://github.com/kubernetes/kubernetes/issues/45133
    matches: "FAILED: Build did NOT complete successfully (12 packages loaded)"
    ignores: "INFO: Build completed successfully, 12 total actions"

  - id: bazel-cache-lost-blob
    title: Bazel's remote cache lost a file
    pattern: Failed to fetch blobs because they do not exist remotely
    role: cause
    reach: job
    owner: infrastructure
    shows: build-failed
    explains: [build-failed]
    meaning: >-
      The remote cache listed an output and had evicted it by the time that Bazel asked for it. The source is not at
      fault.
    next: Run the job again. If it recurs, check the cache's size, and --experimental_remote_cache_eviction_retries.
    source: https://github.com/bazelbuild/bazel/issues/22822
    matches: "Linking app failed: Failed to fetch blobs because they do not exist remotely.: Missing digest: ab12/40"
    ignores: "INFO: 40 processes: 38 remote cache hit, 2 internal."

  - id: python-traceback
    title: A Python script raised an exception
    pattern: 'Traceback \(most recent call last\):'
    priority: -3
    role: symptom
    reach: job
    meaning: >-
      A Python program, such as a scenario script or a cloud tool, printed the stack of an exception. A script that
      wraps other commands does that whenever one fails.
    next: Read the last line of the traceback. If it is a CalledProcessError, look above for that command's output.
    source: https://github.com/kubernetes/test-infra/pull/5113
    matches: "Traceback (most recent call last):"
    ignores: Traceback is disabled
