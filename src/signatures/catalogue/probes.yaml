# Liveness, readiness and startup probes.
version: 1
signatures:
  - id: probe-liveness-failed
    title: A liveness probe failed
    finding: A container fails its liveness probe[ on {node}]
    pattern:
      - Liveness probe (?:for .* )?(?:failed|errored)
      - Probe failed" probeType="Liveness"
      - Probe errored".* probeType="Liveness"
      - Liveness probe status=failure
      - "Liveness probe error: "
    priority: 1
    role: symptom
    reach: pod
    shows: pod-not-ready
    explains: [probe-restart, container-died]
    within: 2m
    meaning: >-
      The container did not pass its liveness health check. After enough failures in a row, kubelet kills and restarts
      it.
    next: >-
      A refused connection means that it is not listening, a timeout that it is stuck or starved, and a status code
      that it reports itself unhealthy.
    source: https://github.com/openshift/cluster-kube-apiserver-operator/pull/1057
    matches: '"Probe failed" probeType="Liveness" pod="shop/web" output="HTTP probe failed with statuscode: 500"'
    ignores: '"Probe succeeded" probeType="Liveness" pod="shop/web"'

  - id: probe-readiness-failed
    title: A readiness probe failed
    finding: The pod fails its readiness probe[ on {node}]
    pattern:
      - Readiness probe (?:for .* )?(?:failed|errored)
      - Probe failed" probeType="Readiness"
      - Probe errored".* probeType="Readiness"
      - Readiness probe status=failure
    priority: 1
    role: symptom
    reach: pod
    shows: pod-not-ready
    explains: [connection-failed, webhook-failed]
    within: 2m
    meaning: >-
      The container did not pass its readiness health check, so the pod is not ready and gets no Service traffic. A few
      failures are usual while it starts or stops.
    next: If the pod never becomes ready, read the container's own log.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/prober/prober.go
    matches:
      - 'Unhealthy: Readiness probe failed: Get "http://10.1.0.5:8080/": dial tcp 10.1.0.5:8080: connect: connection refused'
    ignores: '"Probe succeeded" probeType="Readiness" pod="shop/web"'

  - id: probe-startup-failed
    title: A startup probe failed
    finding: A container does not pass its startup probe[ on {node}]
    pattern:
      - Startup probe (?:for .* )?(?:failed|errored)
      - Probe failed" probeType="Startup"
      - Probe errored".* probeType="Startup"
    priority: 1
    role: symptom
    reach: pod
    shows: pod-not-ready
    explains: [probe-restart]
    within: 5m
    meaning: >-
      The container has not passed its startup health check yet. Failures are expected until it is up, and it is
      restarted if they reach the threshold.
    next: Compare its start-up time with failureThreshold times periodSeconds.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/prober/prober.go
    matches: "Unhealthy: Startup probe failed: HTTP probe failed with statuscode: 503"
    ignores: '"Probe succeeded" probeType="Startup" pod="shop/web"'

  - id: probe-http-failed
    title: An HTTP probe got an error status
    pattern: 'HTTP probe failed with statuscode: \d+'
    priority: -1
    role: symptom
    shows: pod-not-ready
    meaning: >-
      The container answered the kubelet's health probe with a status outside 200 to 399. The line does not say whether
      it was a liveness, readiness or startup probe.
    next: Read the container's log at this time, and the pod's Unhealthy events for the kind of probe.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/probe/http/http.go
    matches: "HTTP probe failed with statuscode: 503"
    ignores: "HTTP probe succeeded with statuscode: 200"

  - id: probe-restart
    title: Kubelet restarts a container that failed its probe
    finding: kubelet killed a container that failed its liveness or startup probe
    pattern:
      - failed (?:liveness|startup) probe, will be restarted
      - failed liveness probe\.+ Container will be killed
      - is unhealthy, it will be killed and re-created
    role: cause
    reach: pod
    shows: container-died
    explains: [container-died, crash-loop, connection-failed, component-down]
    meaning: The container failed its liveness or startup probe too many times, so kubelet kills it and starts it again.
    next: Read the probe failures before this, and the container's log at that time.
    facts: [pod.probes, pod.exits, pod.command, pod.output]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kuberuntime/kuberuntime_container.go
    matches: "Killing: Container app failed liveness probe, will be restarted"
    ignores: "Killing: Stopping container app"

  - id: exec-timeout
    title: A command in a container timed out
    pattern:
      - ExecSync (?:cmd from runtime service|for "\w+") failed.*(?:DeadlineExceeded|timeout \S+ exceeded)
      - "failed to exec in container: timeout"
    role: symptom
    reach: pod
    shows: pod-not-ready
    meaning: >-
      An exec probe or hook did not finish within its timeout. The command is slow, or the node or the runtime is
      overloaded.
    next: If many pods on the node show it together, look at the node's load.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/cri-client/pkg/remote_runtime.go
    matches:
      - '"ExecSync cmd from runtime service failed" err="rpc error: code = DeadlineExceeded desc = timeout 1s exceeded"'
    ignores: ExecSync for "ab12" returns with exit code 0

  - id: probe-redirect-ignored
    title: An HTTP probe was redirected and counted as passed
    pattern: Probe terminated redirects
    role: context
    reach: pod
    meaning: >-
      The endpoint answered with a redirect that kubelet does not follow, to another host. The probe passes with a
      warning, though nothing was checked.
    next: Point the probe at a path that answers by itself.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/probe/http/http.go
    matches: "Readiness probe warning: Probe terminated redirects, Response body: moved"
    ignores: Probe succeeded
