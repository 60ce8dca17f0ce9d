version: 1
signatures:
  - id: sandbox-deadline
    title: Sandbox creation timed out
    finding: Sandbox creation[ for {pod}] hung past its deadline[ on {node}]
    pattern: (?:RunPodSandbox from runtime service failed|Failed to create (?:pod )?sandbox).*DeadlineExceeded
    role: cause
    shows: sandbox-failed
    explains: [sandbox-name-reserved]
    meaning: The runtime did not finish the pod's sandbox before kubelet's deadline, and may still be working on it.
    next: Find the first RunPodSandbox for this pod in the runtime's log, then look for a slow disk or CNI plugin.
    source: https://github.com/containerd/containerd/issues/9947
    matches: '"RunPodSandbox from runtime service failed" err="rpc error: code = DeadlineExceeded"'
    ignores: RunPodSandbox returns sandbox id
  - id: sandbox-name-reserved
    title: Sandbox name is reserved by an earlier request
    pattern: failed to reserve sandbox name
    shows: sandbox-failed
    meaning: This is a retry. An earlier request for the same sandbox still runs in the runtime and holds the name.
    next: Follow the id after "is reserved for" to the first attempt.
    source: https://github.com/containerd/containerd/issues/4604
    matches: failed to reserve sandbox name "web_shop_1_0"
    ignores: releasing sandbox name
