# Cloning and merging the code under test.
version: 1
signatures:
  - id: merge-conflict
    title: The pull request does not merge
    finding: The pull request has a merge conflict
    pattern:
      - 'CONFLICT \([\w/ ]+\): '
      - Automatic merge failed
      - 'error: could not apply \w+\.\.\.'
      - would be overwritten by merge
      - refusing to merge unrelated histories
      - Merge conflict in \S+
      - "error: patch failed: "
      - Failed to merge in the changes
      - is not possible because you have unmerged files
    role: cause
    reach: job
    owner: change
    shows: build-failed
    explains: [build-failed, clone-failed]
    meaning: >-
      Git could not merge or apply a change. In a job's checkout, the pull request conflicts with its base branch, and
      nothing was built.
    next: Rebase the pull request and resolve the conflict.
    source: https://github.com/bitrise-steplib/steps-git-clone/issues/90
    matches: "CONFLICT (content): Merge conflict in go.mod"
    ignores: Merge made by the 'ort' strategy.

  - id: git-fetch-failed
    title: Git could not fetch
    finding: Fetching the repository failed on the network
    pattern:
      - "error: RPC failed"
      - "fatal: early EOF"
      - remote end hung up unexpectedly
      - "fatal: unable to access '(?!.*returned error: 40[134]).*"
      - invalid index-pack output
      - unexpected disconnect while reading sideband
      - Could not read from remote repository
      - "Error (?:cloning|fetching) remote repo "
      - "fatal: unable to (?:connect to|look up) "
      - "fatal: index-pack failed"
      - "fatal: clone of '[^']+' into submodule path"
      - bytes of body are still expected
      - "fatal: remote error: (?:Internal Server Error|GitLab is currently unable)"
      - "fatal: (?:read error: Connection reset|protocol error: bad (?:pack header|line length))"
      - "error: [Cc]ould not fetch (?:origin|upstream)"
    role: cause
    reach: job
    owner: infrastructure
    shows: build-failed
    explains: [build-failed, clone-failed]
    meaning: >-
      A git clone or fetch broke off, could not connect or was refused, because of the network, the git host or missing
      credentials.
    next: Check the host's status, and rerun.
    source: https://github.com/rapidsai/ucxx/pull/269
    matches:
      - "fatal: the remote end hung up unexpectedly"
      - "ERROR: Error fetching remote repo 'upstream'"
      - "fatal: protocol error: bad pack header"
    ignores:
      - From https://git.example/shop
      - "fatal: unable to access 'https://git.example/shop/': The requested URL returned error: 403"

  - id: git-ref-missing
    title: The branch, commit or repository does not exist
    finding: The job's git branch or repository does not exist
    pattern:
      - couldn't find remote ref
      - "fatal: reference is not a tree"
      - not something we can merge
      - Repository not found
      - not our ref
      - could not read Username for
      - Remote branch \S+ not found
      - "fatal: Could not parse object"
      - "fatal: repository '[^']+' not found"
      - did not match any file\(s\) known to git
      - unknown revision or path not in the working tree
    role: cause
    reach: job
    owner: test
    shows: build-failed
    explains: [build-failed, clone-failed]
    meaning: >-
      Git did not find the ref or repository, on the host or in the checkout. A branch was renamed, the pull request was
      force-pushed, the clone is shallow, or the repository is private.
    next: Check the job's base_ref and extra_refs.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/cmd/generic-autobumper/bumper/bumper.go
    matches:
      - "fatal: couldn't find remote ref master"
      - "fatal: repository 'https://example.com/shop/cart/' not found"
    ignores: "* branch main -> FETCH_HEAD"

  - id: git-ownership-refused
    title: Git distrusts the checkout's owner
    finding: Git refuses the checkout, which belongs to another user
    pattern:
      - detected dubious ownership in repository
      - 'fatal: unsafe repository \('
      - error obtaining VCS status
    role: cause
    reach: job
    owner: infrastructure
    shows: build-failed
    explains: [build-failed, make-failed]
    meaning: >-
      Git will not read a repository that another user owns, as a checkout mounted into a build container is. The go
      command then cannot stamp the build.
    next: Add the path to safe.directory in the build container, or build with -buildvcs=false.
    source: https://github.com/git/git/blob/v2.39.5/setup.c
    matches: "fatal: detected dubious ownership in repository at '/src/cart'"
    ignores: Initialized empty Git repository in /src/cart/.git/

  - id: clone-failed
    title: Prow could not check out the code
    pattern:
      - ^# FAILED!?$
      - "[Cc]loning the source code failed"
      - one or more of the records are in failed state
      - clone records? failed
      - Failed to clone refs
      - could not read clone log
    priority: -1
    role: symptom
    reach: job
    shows: build-failed
    meaning: clonerefs failed to clone, fetch or merge one of the job's repositories, so the job's command never ran.
    next: The failing git command is in clone-log.txt.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/pod-utils/clone/format.go
    matches: "# FAILED"
    ignores: "# Cloning example/shop at main"
