# What the shared helpers of Kubernetes' e2e and node e2e suites report.
version: 1
signatures:
  - id: pod-wait-gave-up
    title: A test gave up waiting for its pod
    pattern:
      - "[Tt]imed out (?:while )?waiting for (?:pod|service|daemon ?set|deployment|node)"
      - Told to stop trying after
      - pod ran to completion
      - "[Tt]imeout (?:while )?waiting for (?:all )?pods? "
      - '[Oo]nly \d+ pods started out of \d+'
      - 'Timed out after \S+ waiting for '
      - 'expected pod "[^"]+" success: '
      - '[Gg]ave up after waiting \S+ for pod'
      - "[Gg]ave up waiting for pod"
      - Gave up waiting \S+ for \d+ pods
      - expected pod to be [\w ,]+, got instead
      - "[Ee]rror while waiting for (?:pods? |replication controller )"
      - failed to wait for pods (?:running|responding)
      - "Pod did not start running: "
      - 'pod "[^"]+" (?:was not deleted|is not Running): '
    priority: -2
    role: symptom
    reach: pod
    shows: wait-timed-out
    meaning: >-
      The e2e framework timed out waiting for a pod or another object to reach a state, or saw that the condition never
      could hold.
    next: Read the events that are dumped after the failure, then the kubelet log of the pod's node.
    source: https://github.com/onsi/gomega/blob/2beb9fbdc7/internal/async_assertion.go
    matches:
      - 'expected pod "web" success: Gave up after waiting 5m0s for pod "web" to be "Succeeded or Failed"'
      - gave up waiting for pod 'web' to be 'running' after 5m0s
      - "expected pod to be running and ready, got instead:"
    ignores: Waiting up to 5m0s for pod "web" to be "running"

  - id: e2e-nodes-not-ready
    title: The e2e framework found nodes that are not ready
    pattern:
      - All nodes should be ready after test
      - there are currently no ready, schedulable nodes
      - "Not ready nodes: "
      - Unschedulable nodes= ?[1-9]
      - "checking for ready nodes: (?:client rate limiter|context deadline|timed out)"
    priority: -1
    role: symptom
    reach: job
    shows: wait-timed-out
    meaning: >-
      The framework checks the nodes around each test, and some were NotReady. One sick node fails many unrelated tests
      this way.
    next: Find when the named node went NotReady, and why.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/node/resource.go
    matches:
      - 'All nodes should be ready after test, Not ready nodes: ", worker-1"'
      - "checking for ready nodes: client rate limiter Wait returned an error: context deadline exceeded"
    ignores: Waiting up to 7m0s for all (but 0) nodes to be ready

  - id: e2e-system-pods-not-ready
    title: System pods were not ready before the tests
    pattern:
      - Error waiting for all pods to be running and ready
      - are NOT in RUNNING and READY state
    priority: -1
    role: symptom
    reach: job
    shows: wait-timed-out
    meaning: >-
      The suite waits for the pods in kube-system before it starts, and timed out with some not running and ready.
    next: Follow the pods in the table below to their nodes.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/e2e.go
    matches: "Error waiting for all pods to be running and ready: 1 / 12 pods are not ready"
    ignores: 12 / 12 pods in namespace 'kube-system' are running and ready

  - id: e2e-node-tainted
    title: The suite waits for a node that is ready, but tainted
    finding: The suite cannot start, as nodes keep the taint {taint}
    pattern: '-> Node \S+ \[\[\[ Ready=true, .*?\{(?<taint>[\w./-]+) \S* No(?:Schedule|Execute)(?!.*NonblockingTaints=\S*\k<taint>)'
    role: cause
    inconclusive: true
    reach: cluster
    explains: [suite-timeout, node-not-ready]
    meaning: >-
      Before any test, the suite waits until the nodes take pods. It overlooks only the taints in --non-blocking-taints.
    next: See which controller should remove the taint. The cloud controller manager removes "uninitialized".
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/node/wait.go
    matches: "-> Node a [[[ Ready=true, Network(available)=false, Taints=[{shop/busy true NoSchedule <nil>}], NonblockingTaints= ]]]"
    ignores: "-> Node a [[[ Ready=true, Network(available)=false, Taints=[{node-role.kubernetes.io/control-plane  NoSchedule <nil>}], NonblockingTaints=node-role.kubernetes.io/control-plane ]]]"

  - id: e2e-namespace-not-prepared
    title: A test's new namespace never got its service account
    finding: kube-controller-manager made no default service account for the test's namespace in time
    pattern: 'wait for service account "default" in namespace "[^"]+": (?:timed out|context deadline)'
    role: symptom
    reach: job
    shows: wait-timed-out
    meaning: >-
      The framework waits for this before a test begins, so the test itself never ran. The controller manager makes the
      account within a second if it is working.
    next: Check whether kube-controller-manager was running, and held its lease, at this time.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/util.go
    matches: 'wait for service account "default" in namespace "pods-12": timed out waiting for the condition'
    ignores: Waiting for a default service account to be provisioned in namespace

  - id: node-e2e-services-failed
    title: The node e2e suite could not start kubelet or its services
    finding: The node e2e suite could not start kubelet, etcd or the API server
    pattern:
      - failed to start internal services
      - failed to run start command for server "
      - should be able to start node services
      - e2e service readiness check timeout
    role: symptom
    reach: job
    shows: cluster-not-up
    explains: [suite-setup-failed]
    meaning: >-
      A node e2e run starts etcd, an API server and kubelet on the machine itself. One did not come up, so no test ran.
    next: >-
      Read the end of that machine's services.log and kubelet.log. A rejected flag or feature gate is the usual reason.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e_node/services/services.go
    matches: "failed to start internal services: exit status 1"
    ignores: Node services started. Running tests...

  - id: e2e-service-unreachable
    title: A test could not reach its Service
    pattern:
      - '[Ss]ervice is not reachable (?:within \S+ timeout on|on following) endpoint'
      - (?:Could not|Failed to) reach (?:HTTP|UDP) service through
      - "service verification failed for: "
      - Failed to connect to backend \d
      - connection to the Service \S+ within \S+ should be succeeded
    priority: -2
    role: symptom
    reach: pod
    shows: connection-failed
    meaning: >-
      The test kept connecting to a Service's name, cluster IP, node port or load balancer, and no backend answered in
      time.
    next: Check that the backends were Ready and listed in an EndpointSlice, then kube-proxy's log on the client's node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/service/jig.go
    matches:
      - service is not reachable within 2m0s timeout on endpoint web:80 over TCP protocol
      - "FAIL: Failed to connect to backend 1"
    ignores: service is reachable on endpoint web:80

  - id: e2e-wrong-backends
    title: A network test heard from the wrong set of pods
    pattern:
      - did not find expected responses\.\.\.
      - received unexpected responses\.\.\.
      - "[Ff]ailed to find expected endpoints"
      - Affinity should(?:n't)? hold but did
      - Had \d+ wrong results in reachability matrix
      - failed, +\d+ out of \d+ connections failed
    priority: -2
    role: symptom
    reach: pod
    shows: connection-failed
    meaning: >-
      The test compares the pods that answered with those that should have. One was unreachable, or traffic went where a
      Service or policy should not have sent it.
    next: >-
      Compare the answers with the expected ones, and read kube-proxy's and the network plugin's logs on the odd pod's
      node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/network/utils.go
    matches:
      - "[FAILED] failed dialing endpoint, did not find expected responses... "
      - "[FAILED] failed,  1 out of 2 connections failed"
    ignores: found all expected endpoints

  - id: e2e-endpoints-wait
    title: A test's Service never listed the expected endpoints
    pattern:
      - Failed to get endpoints for \S+/
      - no subset of available IP address found for the endpoint
      - failed to validate endpoints? (?:slices )?for service
    priority: -2
    role: symptom
    reach: pod
    shows: wait-timed-out
    meaning: The Service's endpoints did not come to match its pods. A pod is listed only once it is Ready.
    next: Check the backend pods' readiness first, then the EndpointSlice controller in the controller manager's log.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/service/jig.go
    matches: no subset of available IP address found for the endpoint web within timeout 2m0s
    ignores: found 2 endpoints for shop/web

  - id: e2e-claim-wait
    title: A test's volume claim was never bound
    pattern:
      - (?<=PersistentVolume(?:Claims?)? (?:\[[^\]]*\]|\S+)) not (?:all )?in phase (?=\w+ within)
      - PVC? "[^"]+" did not become Bound
    priority: -2
    role: symptom
    reach: pod
    shows: wait-timed-out
    meaning: >-
      The claim or its volume did not reach the awaited phase. Usually nothing provisioned the volume, or the claim
      waits for a pod that is not scheduled.
    next: Read the claim's events, then the log of the driver's provisioner.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/pv/pv.go
    matches: PersistentVolumeClaims [data] not all in phase Bound within 5m0s
    ignores: PersistentVolumeClaim data found and phase=Bound

  - id: e2e-volume-lingers
    title: A test's volume was not deleted in time
    pattern:
      - PersistentVolume \S+ still exists within
      - error waiting volume attachment \S+ to terminate
    priority: -2
    role: symptom
    reach: pod
    shows: wait-timed-out
    meaning: >-
      The volume or its attachment outlived the test's clean-up. It is still mounted or attached, or the driver was
      removed before it could delete it.
    next: Search the logs of kubelet, the attacher and the provisioner for the volume's name.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/pv/pv.go
    matches: PersistentVolume pvc-1 still exists within 5m0s
    ignores: PersistentVolume pvc-1 was removed

  - id: e2e-workload-wait
    title: A test's workload never reached the expected state
    pattern:
      - error waiting for deployment \S+ (?:status|revision|\(got)
      - Failed waiting for (?:pods to enter running|state update|stateful ?set status)
      - replicaset "[^"]+" never (?:became ready|had desired number)
      - error waiting for daemon pods? to
      - Expected daemon set to reach state where
      - timeout waiting \S+ for (?:\d+ replicas|pods size to be)
      - failed to ensure job completion
      - job failed while waiting for its completion
      - 'Failed to scale statefulset to \d+ in '
    priority: -2
    role: symptom
    reach: pod
    shows: wait-timed-out
    meaning: >-
      A Deployment, StatefulSet, DaemonSet or Job did not get the replicas or the status that the test waited for. Most
      often one of its pods is stuck.
    next: >-
      Find the pod that is not ready in the dump after the failure. If all are ready, read the controller manager's log.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/utils/deployment.go
    matches:
      - 'error waiting for deployment "web" status to match expectation: deployment status: v1.DeploymentStatus{Replicas:3}'
      - timeout waiting 15m0s for 3 replicas
      - "Failed to scale statefulset to 0 in 10m0s. Remaining pods:"
    ignores: Waiting for deployment "web" to complete

  - id: e2e-node-wait
    title: A test waited in vain for nodes to change
    pattern:
      - Node \S+ failed to enter (?:Not)?Ready state
      - timeout waiting \S+ for (?:cluster size|node instance group size|number of ready nodes) to be
    priority: -2
    role: symptom
    reach: job
    shows: wait-timed-out
    meaning: A disruptive test stopped, restarted or resized nodes, and they did not reach the expected state or number.
    next: Check that the test's SSH or cloud command worked, then read the node's journal.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/node/wait.go
    matches: timeout waiting 10m0s for number of ready nodes to be 4
    ignores: Waiting for ready nodes 4, current ready 3

  - id: e2e-pod-ended-badly
    title: A test's pod ended in the wrong state
    pattern:
      - The phase of Pod \S+ is \w+ which is unexpected
      - Expected pod to reach phase "\w+", got final phase
      - 'pod "[^"]+" failed with status: '
      - container unexpected exit code \d+
      - pod failed permanently
      - '(?<=pod "[^"]+" )failed with reason: "'
      - to be terminated with reason "[^"]*", got reason
    priority: -2
    role: symptom
    reach: pod
    shows: test-failed
    meaning: >-
      The pod finished, or its container exited, in a way that the test did not expect. The node may also have rejected
      or evicted it.
    next: Read the reason and exit code in the pod's status, then the container's log.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/pod/wait.go
    matches:
      - The phase of Pod web is Failed which is unexpected.
      - 'pod "web" failed with reason: "Evicted", message: ""'
    ignores: The phase of Pod web is Pending, waiting for it to be Running (with Ready = true)

  - id: e2e-output-mismatch
    title: A test's container printed something else than expected
    pattern:
      - expected ".*" in container output
      - failed to match regexp ".*" in output
      - expected log not found in container
    priority: -2
    role: symptom
    reach: pod
    shows: test-failed
    meaning: >-
      The test read its container's log and missed the text that it looks for. An empty output means that the log was
      read too early or was lost.
    next: Compare the two texts. If the output is empty, read kubelet's and the runtime's lines for that container.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/pod/output/output.go
    matches: 'expected "mode: 0644" in container output: Expected'
    ignores: Trying to get logs from node worker-1 pod web container main

  - id: e2e-kubectl-failed
    title: A kubectl command of the test failed
    pattern:
      - 'error running (?:&\{)?\S*/kubectl '
      - RunHostCmd still failed after
    priority: -3
    role: symptom
    reach: job
    meaning: The e2e framework ran kubectl, and it exited with an error. Tests that poll print this at each try.
    next: Read the stderr part of the message, which holds the error of kubectl or of the command in the pod.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/pod/output/output.go
    matches: "error running /usr/bin/kubectl --namespace=shop get pods:"
    ignores: Running '/usr/bin/kubectl --namespace=shop get pods'

  - id: e2e-webhook-not-active
    title: A test's webhook did not take effect
    pattern: '(?<!STEP: )(?:^|: |\] )waiting for webhook configuration to be ready'
    priority: -2
    role: symptom
    reach: job
    meaning: >-
      The test sends marker requests until its new webhook rejects one, and none was rejected. The API server probably
      cannot reach the webhook's pod.
    next: Search the API server's log for "Failed calling webhook" at this time.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/apimachinery/webhook.go
    matches: "[FAILED] waiting for webhook configuration to be ready: context deadline exceeded"
    ignores: "INFO: Waiting for webhook configuration to be ready..."

  - id: e2e-kubelet-silent
    title: A node test got no answer from kubelet
    pattern: Failed to get successful response from /configz
    priority: -2
    role: symptom
    reach: job
    meaning: >-
      Node tests restart kubelet with another configuration and then query it. It did not answer, so an earlier test may
      have left it stopped or unable to start.
    next: Find the first test that failed in this way, and read the end of kubelet's log before it.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e_node/kubeletconfig/kubeletconfig.go
    matches: "[FAILED] Failed to get successful response from /configz: context deadline exceeded"
    ignores: Got a successful response from /configz

  - id: node-e2e-host-failed
    title: The node test suite failed on a machine
    pattern:
      - Failure Finished (?:Test Suite on Host|Host .*Test Suite)
      - 'Failure: \d+ errors encountered'
    priority: -3
    role: symptom
    reach: job
    meaning: "The remote runner sums up its machines: on at least one, the suite failed or never ran."
    next: Read that host's block, between START TEST and FINISH TEST.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e_node/remote/run_remote_suite.go
    matches: Failure Finished Test Suite on Host vm-1
    ignores: Success Finished Test Suite on Host vm-1

  - id: node-e2e-machine-failed
    title: The machine for the node tests did not come up
    pattern:
      - "[Uu]nable to create gce instance with running docker daemon"
      - not running (?:docker/)?containerd/crio daemon
    priority: -2
    role: symptom
    reach: job
    shows: cluster-not-up
    meaning: >-
      The runner could not create its machine, log in to it, or find a container runtime running there. No test ran on
      that image.
    next: Read the end of the error, then the machine's serial console output.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e_node/remote/gce/gce_runner.go
    matches: unable to create gce instance with running docker daemon for image cos.  instance vm-1 not in state RUNNING
    ignores: Creating instance vm-1

  - id: e2e-restart-count
    title: A container restarted more or less often than the test expected
    pattern:
      - 'expected number of restarts: \d+, found restarts: \d+'
      - "unexpected number of restarts for container "
    priority: -2
    role: symptom
    reach: pod
    shows: test-failed
    meaning: >-
      The test counts a container's restarts, to check probes or a resize, and found another number. On a slow node a
      probe can time out and restart a healthy container.
    next: Search kubelet's log for the pod's probe failures and for why it killed the container.
    source: https://github.com/kubernetes/kubernetes/issues/106566
    matches: "pod shop/web - expected number of restarts: 0, found restarts: 1"
    ignores: Initial restart count of pod web is 0

  - id: e2e-node-condition
    title: The e2e framework sees a node in another state than it wants
    pattern: Condition \w+ of node \S+ is (?:true|false) instead of (?:true|false)
    priority: -3
    role: context
    reach: node
    meaning: >-
      The framework polls a node's conditions, and prints this at each try that does not match. Disruptive tests expect
      it for a while.
    next: The reason and message on the line come from the node. See how long it went on.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/integration/framework/util.go
    matches: "Condition Ready of node worker-1 is true instead of false. Reason: KubeletReady"
    ignores: Condition Ready of node worker-1 is true

  - id: e2e-logs-not-fetched
    title: The e2e framework could not fetch a pod's log
    pattern:
      - 'Unable to fetch \S+/\S+/\S+ logs: '
      - Failed to get logs from node "
      - 'failed to get logs from \S+ for \S+: '
    priority: -3
    role: context
    reach: pod
    meaning: >-
      The request for a container's log failed. In the dump after a failure this follows from the pod never starting; a
      test that checks the log fails on it.
    next: See whether the container ran, and whether its node's kubelet answered.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/pod/resource.go
    matches: "Unable to fetch shop/web/app logs: the server rejected our request for an unknown reason (get pods web)"
    ignores: Trying to get logs from node worker-1 pod web container app

  - id: e2e-poll-unanswered
    title: One try of a network test got no answer
    pattern:
      - "Unable to reach the following endpoints of service "
      - 'Waiting for responses: map\[[^\]]'
    priority: -3
    role: context
    reach: pod
    meaning: >-
      The test keeps asking until each backend has answered, and lists those still missing. A few rounds are normal
      while rules are programmed.
    next: If the same backends stay in the list, check their node's kube-proxy and network plugin.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/network/service.go
    matches: "Waiting for responses: map[netserver-0:{}]"
    ignores: "Waiting for responses: map[]"

  - id: e2e-websocket-nil
    title: The e2e framework logs an error that is nil
    pattern: "unexpected error trying to use websockets for pod exec: <nil>"
    role: noise
    meaning: "Harmless: some releases print this after every exec that worked."
    next: The test's failure lies elsewhere.
    source: https://github.com/kubernetes-sigs/cluster-api/issues/12579
    matches: "unexpected error trying to use websockets for pod exec: <nil>"
    ignores: "unexpected error trying to use websockets for pod exec: EOF"

  - id: e2e-command-hung
    title: A kubectl command of the test never returned
    pattern: timed out waiting for command (?:&\{)?\S*kubectl
    priority: -2
    role: symptom
    reach: pod
    shows: wait-timed-out
    meaning: >-
      The framework killed kubectl at the test's deadline. An exec, attach or delete was still waiting for the pod.
    next: Read the output that it had printed, and the pod's state at that time.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/kubectl/builder.go
    matches: "timed out waiting for command /usr/bin/kubectl exec web -- true:"
    ignores: Running '/usr/bin/kubectl exec web -- true'

  - id: e2e-metrics-unavailable
    title: A test could not read a component's metrics
    pattern: Error getting c-m metrics
    priority: -3
    role: symptom
    reach: cluster
    meaning: >-
      A storage test reads the controller manager's metrics through the API server, and that failed. Managed control
      planes do not expose them.
    next: Check that the controller manager's pod is visible and listens on an address that the proxy can reach.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/storage/volume_metrics.go
    matches: "Error getting c-m metrics : the server could not find the requested resource"
    ignores: Grabbing c-m metrics
