# Errors of kubectl itself, as scripts meet them.
version: 1
signatures:
  - id: kubectl-nothing-to-wait-for
    title: kubectl found nothing to wait for
    pattern: "error: no matching resources found"
    priority: -1
    role: symptom
    reach: job
    meaning: kubectl wait fails at once when its selector matches no object. The pods usually have not been created yet.
    next: Wait for the Deployment or DaemonSet itself. If its pods never appear, read its events.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/kubectl/pkg/cmd/wait/wait.go
    matches: "error: no matching resources found"
    ignores: pod/web condition met

  - id: kubectl-container-ambiguous
    title: A request did not say which container it means
    pattern: "a container name must be specified for pod "
    priority: -1
    role: symptom
    reach: job
    meaning: The pod has several containers, and the request for a log or a command named none.
    next: Pass -c, or --all-containers for logs. An injected sidecar can be the surprise.
    source: https://github.com/antrea-io/antrea/issues/832
    matches: "error: a container name must be specified for pod web, choose one of: [app proxy]"
    ignores: container name is app

  - id: kubectl-drain-failed
    title: kubectl could not drain a node
    pattern: 'error: unable to drain node "'
    priority: -3
    role: symptom
    reach: node
    meaning: >-
      Some pods on the node could not be evicted, or kubectl would not evict them without a flag. The node stays
      cordoned.
    next: The error lists those pods and the reason for each.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/kubectl/pkg/cmd/drain/drain.go
    matches: 'error: unable to drain node "worker-1" due to error: cannot delete Pods with local storage'
    ignores: node/worker-1 drained
