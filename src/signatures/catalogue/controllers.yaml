# Controllers, and the objects that they manage.
version: 1
signatures:
  - id: controller-create-failed
    title: A controller cannot create its pods
    pattern:
      - FailedCreate:? +(?:\S+ +)*?Error creating
      - reason="FailedCreate"
      - create Pod \S+ in StatefulSet \S+ failed
    priority: -2
    role: symptom
    reach: pod
    shows: request-denied
    meaning: A ReplicaSet, Job, DaemonSet or StatefulSet tried to create a pod, and the API server refused.
    next: The wrapped error names the admission plugin, quota or webhook.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/controller_utils.go
    matches: 'FailedCreate: Error creating: pods "web-" is forbidden: no such priority class'
    ignores: "SuccessfulCreate: Created pod: web-1"

  - id: rollout-stalled
    title: A rollout made no progress
    pattern:
      - ProgressDeadlineExceeded
      - exceeded its progress deadline
      - ReplicaSet "[^"]+" has timed out progressing
    role: symptom
    reach: pod
    shows: wait-timed-out
    meaning: The Deployment's new pods did not become available before its progress deadline timed out.
    next: "Look at the newest ReplicaSet's pods: pending, pulling, crashing or not ready."
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/kubectl/pkg/polymorphichelpers/rollout_status.go
    matches: 'error: deployment "web" exceeded its progress deadline'
    ignores: deployment "web" successfully rolled out

  - id: job-backoff-exceeded
    title: A Job's pods failed too often
    pattern:
      - BackoffLimitExceeded
      - Job has reached the specified backoff limit
    role: symptom
    reach: pod
    shows: container-died
    meaning: The Job's pods failed more times than its backoffLimit, so it is marked failed and not retried.
    next: Read the log and exit code of one of its pods.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/job/job_controller.go
    matches: "BackoffLimitExceeded: Job has reached the specified backoff limit"
    ignores: "Completed: Job completed"

  - id: namespace-stuck
    title: A namespace is stuck terminating
    finding: A namespace cannot finish deleting
    pattern:
      - Some content in the namespace has finalizers remaining
      - "Couldn't delete ns: "
      - namespace \S+ was not deleted with limit
      - NamespaceDeletion(?:Discovery|Content)Failure.*True
    role: symptom
    reach: pod
    shows: teardown-failed
    meaning: >-
      The namespace cannot be deleted while objects with finalizers or terminating pods remain, or while an API group
      cannot be listed.
    next: Its conditions name what is left. Check that the finalizer's controller still runs.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/controller/namespace/deletion/status_condition_utils.go
    matches: "Some content in the namespace has finalizers remaining: example.io/cleanup in 2 resource instances"
    ignores: Destroying namespace "shop" for this suite.

  - id: kind-not-served
    title: The API server does not serve this kind
    finding: "The API server does not serve[ {kind}]: its CRD or version is missing"
    pattern:
      - no matches for kind "(?<kind>[^"]+)"
      - the server doesn't have a resource type
      - ensure CRDs are installed first
      - if kind is a CRD, it should be installed before
      - failed to list \S+ the server could not find the requested resource
      - "creation error: the server could not find the requested resource"
      - 'Error from server \(NotFound\): .*the server could not find the requested resource'
    unless: Skipping .*(?:setup|controller).*no matches for kind
    priority: -1
    role: cause
    reach: pod
    shows: object-missing
    explains: [cache-sync-timeout, cluster-not-up, test-failed, container-died]
    meaning: >-
      The resource type is unknown to the API server: its CRD is not installed or was just deleted, or the API version
      is removed or disabled.
    next: Check the order in which CRDs are applied, and the version against this Kubernetes release.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apimachinery/pkg/api/meta/errors.go
    matches: no matches for kind "Widget" in version "example.io/v1"
    ignores:
      - Registered kind "Widget"
      - Skipping the widget controller error="no matches for kind "Widget" in version "v1""

  - id: object-invalid
    title: The API server rejects the object as invalid
    finding: The API server rejects an invalid object
    pattern:
      - '" is invalid: \[?[\w.\[\]-]+: (?:Invalid value|Required value|Forbidden|Unsupported value|Too long|Duplicate value)'
      - "strict decoding error: "
      - "error validating data: "
    priority: -1
    role: cause
    reach: pod
    shows: request-denied
    explains: [test-failed, cluster-not-up]
    meaning: "The object failed validation: a field is missing, unknown, immutable or has a bad value."
    next: The message names the field. Check for a disabled feature gate or version skew.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apimachinery/pkg/runtime/error.go
    matches: 'Deployment.apps "web" is invalid: spec.selector: Invalid value: field is immutable'
    ignores: Deployment "web" is valid

  - id: apply-conflict
    title: Server-side apply met another field manager
    finding: Server-side apply conflicts with another field manager
    pattern: 'Apply failed with \d+ conflicts?: '
    role: cause
    reach: pod
    owner: test
    explains: [test-failed]
    meaning: >-
      Another manager owns a field that this apply tries to change. Unlike an update conflict, a retry fails the same
      way.
    next: Drop the field, or force the apply.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apimachinery/pkg/util/managedfields/internal/conflict.go
    matches: 'Apply failed with 1 conflict: conflict with "helm" using apps/v1: .spec.replicas'
    ignores: deployment.apps/web serverside-applied
