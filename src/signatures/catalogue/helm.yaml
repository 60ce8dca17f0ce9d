# Helm: fetching, rendering and installing charts.
version: 1
signatures:
  - id: helm-failed
    title: A Helm release failed
    pattern:
      - "Error: (?:INSTALLATION|UPGRADE) FAILED"
      - 'failed to install CRD \S+: '
      - unable to build kubernetes objects from release manifest
    priority: -2
    role: symptom
    reach: job
    shows: cluster-not-up
    meaning: Helm could not install the chart, or timed out waiting for its pods to be ready.
    next: For a timeout, look at the release's pods and their events.
    source: https://github.com/helm/helm/blob/e9b85e4de1/pkg/cmd/install.go
    matches:
      - "Error: INSTALLATION FAILED: context deadline exceeded"
      - "Error: failed to install CRD crds/a.yaml: 1 error occurred:"
    ignores: "STATUS: deployed"

  - id: helm-release-in-the-way
    title: An earlier Helm release blocks this one
    pattern:
      - another operation \(install/upgrade/rollback\) is in progress
      - cannot re-?use a name that is still in use
      - (?<=" )has no deployed releases
    role: cause
    reach: job
    owner: test
    explains: [cluster-not-up, test-failed]
    meaning: >-
      A release of this name exists already, or was left pending or failed by an earlier attempt, and Helm will not go
      over it.
    next: If the script retries, the first attempt has the real error. Otherwise read helm history for the release.
    source: https://github.com/helm/helm/blob/e9b85e4de1/pkg/action/action.go
    matches:
      - "Error: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress"
      - "Error: INSTALLATION FAILED: cannot re-use a name that is still in use"
    ignores: Release "web" does not exist. Installing it now.

  - id: helm-object-not-owned
    title: An object of the chart belongs to someone else
    pattern:
      - cannot be imported into the current release
      - "invalid ownership metadata; "
    role: cause
    reach: job
    owner: test
    explains: [cluster-not-up, test-failed]
    meaning: >-
      The chart would create an object that exists already, made by hand or by another release. Helm does not take such
      objects over.
    next: Find what installed the named object earlier in the job. Cluster-wide kinds collide across namespaces.
    source: https://github.com/helm/helm/blob/e9b85e4de1/pkg/action/validate.go
    matches: 'Error: INSTALLATION FAILED: ClusterRole "a" in namespace "" exists and cannot be imported into the current release: invalid ownership metadata; label validation error'
    ignores: imported into the current release

  - id: helm-template-failed
    title: A Helm chart does not render
    pattern: (?:execution|parse) error (?:at|in) \([^\s)]*templates/
    role: cause
    reach: job
    owner: change
    explains: [cluster-not-up, test-failed, build-failed]
    meaning: >-
      A template has a syntax error, or stopped on purpose because a value that it needs is missing. Nothing was
      applied.
    next: Run helm template with the job's values, and open the file and line in the brackets.
    source: https://github.com/helm/helm/blob/e9b85e4de1/pkg/engine/engine.go
    matches: "Error: execution error at (web/templates/deployment.yaml:12:4): image.tag is required"
    ignores: rendered web/templates/deployment.yaml

  - id: helm-chart-unavailable
    title: Helm could not get the chart
    pattern:
      - is not a valid chart repository or cannot be reached
      - not found in \S+ index\. \(try 'helm repo update'\)
      - found in Chart\.yaml, but missing in charts/ directory
    priority: -3
    role: symptom
    reach: job
    shows: build-failed
    meaning: >-
      The chart's repository did not answer or lacks that version, or the chart's dependencies were never downloaded.
    next: Check the repository's address and the version, and that helm repo update or helm dependency build ran first.
    source: https://github.com/helm/helm/blob/e9b85e4de1/pkg/repo/v1/chartrepo.go
    matches: 'Error: looks like "https://charts.example.com" is not a valid chart repository or cannot be reached: 404 Not Found'
    ignores: '"web" has been added to your repositories'

  - id: helm-hook-failed
    title: A hook of the Helm chart failed
    pattern:
      - "failed (?:pre|post)-install: "
      - "(?:pre|post)-upgrade hooks failed: "
    priority: -2
    role: symptom
    reach: job
    shows: cluster-not-up
    meaning: >-
      The chart runs a hook, usually a Job, before or after its objects are applied. It failed or did not finish in
      time, and that fails the release.
    next: Read the log and events of the hook's pod in the release's namespace.
    source: https://github.com/helm/helm/blob/e9b85e4de1/pkg/action/install.go
    matches: "Error: failed post-install: timed out waiting for the condition"
    ignores: running pre-install hooks
