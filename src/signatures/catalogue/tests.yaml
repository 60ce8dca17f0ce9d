# Go tests, Ginkgo and the e2e framework.
version: 1
signatures:
  - id: go-test-timeout
    title: go test hit its timeout
    finding: go test timed out[ after {limit}]
    pattern:
      - 'panic: test timed out after (?<limit>\S+)'
      - \*\*\* Test killed.*ran too long
      - Test timed out after \d+ seconds
      - "-- Test timed out at "
      - 'TIMEOUT: //\S+'
      - '//\S+ +TIMEOUT in '
    role: cause
    reach: job
    shows: test-failed
    explains: [test-failed, make-failed]
    meaning: >-
      The package's tests ran past go test's timeout, so one of them hangs or the whole package is too slow. The panic
      is only how Go dumps the stacks.
    next: See "running tests:" below, and where that test's goroutine is blocked.
    source: https://github.com/kubernetes/kubernetes/issues/91110
    matches: "panic: test timed out after 10m0s"
    ignores: go test -timeout 10m ./...

  - id: go-test-failed
    title: A Go test failed
    pattern:
      - '--- FAIL: \S+'
      - ^FAIL\s+\S+\s+[\d.]+s
      - '//\S+ +FAILED in '
      - '=== FAIL: \S+'
      - '^DONE \d+ tests?,(?: \d+ skipped,)? \d+ failures? in'
    priority: -2
    role: symptom
    reach: job
    shows: test-failed
    meaning: go test reports that this test or subtest failed.
    next: Its own messages carry a _test.go line number, below this line or above it with -v.
    source: https://github.com/kubernetes/kubernetes/issues/99845
    matches:
      - "--- FAIL: TestCartTotal (0.02s)"
      - "=== FAIL: pkg/store TestGet (0.02s)"
    ignores: "--- PASS: TestCartTotal (0.02s)"

  - id: spec-failed
    title: Ginkgo reports a failed spec
    pattern:
      - • Failure (?:in Spec|\[)
      - FAIL! -- \d+ Passed
      - \[(?:FAIL|Fail)\] [\[A-Z]
      - '\[FAILED\] '
      - '^fail \[\S+\.go:\d+\]: '
      - Test Suite Failed
      - There were failures detected in the following suites
      - 'Summarizing \d+ Failures?:'
    priority: -3
    role: symptom
    reach: job
    meaning: Ginkgo reports that a test failed. The assertion and its time are in the spec's own block.
    next: Search upwards for the spec's name, and read its [FAILED] line.
    source: https://github.com/onsi/ginkgo/blob/09bbf5fe63/reporters/default_reporter.go
    matches:
      - "[FAIL] [sig-node] Pods [It] should start"
      - "[FAIL] Basket [It] should add up"
      - "[FAILED] the object has been modified; please apply your changes to the latest version"
    ignores: SUCCESS! -- 12 Passed | 0 Failed

  - id: pod-wait-gave-up
    title: A test gave up waiting for its pod
    pattern:
      - "[Tt]imed out (?:while )?waiting for (?:pod|service|daemon ?set|deployment|node)"
      - Told to stop trying after
      - pod ran to completion
      - "[Tt]imeout (?:while )?waiting for (?:all )?pods? "
      - Only \d+ pods started out of \d+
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

  - id: eventually-timed-out
    title: An assertion timed out waiting for its condition
    pattern:
      - Timed out after [\d.]+s\.
      - The (?:function|matcher) passed to Eventually (?:failed at|returned the following error)
    priority: -2
    role: symptom
    reach: pod
    shows: wait-timed-out
    meaning: >-
      A Gomega Eventually polled until its timeout, and the condition never held. It says what the test saw last, not
      why.
    next: Take the pod or object from the steps above, and follow it into the component logs.
    source: https://github.com/kubernetes-sigs/kueue/issues/3212
    matches:
      - "[FAILED] Timed out after 60.000s."
      - "The function passed to Eventually failed at /src/e2e/web_test.go:40 with:"
    ignores: Waiting up to 60s for the pod

  - id: consistently-failed
    title: A condition that had to hold stopped holding
    pattern:
      - Failed after [\d.]+s\.
      - The (?:function|matcher) passed to Consistently (?:failed at|returned the following error)
    priority: -2
    role: symptom
    reach: pod
    shows: test-failed
    meaning: A Gomega Consistently assertion saw the state change when it should have stayed the same.
    next: Find what changed the object at that moment.
    source: https://github.com/onsi/gomega/blob/2beb9fbdc7/internal/async_assertion.go
    matches: "[FAILED] Failed after 2.104s."
    ignores: Passed after 2.104s

  - id: wait-timed-out-generic
    title: A wait gave up
    pattern: timed out waiting for the condition
    priority: -3
    role: symptom
    reach: pod
    shows: wait-timed-out
    meaning: >-
      A polling loop or kubectl wait reached its timeout. The message never says why the condition did not come true.
    next: Find what was being waited for in the lines above, and follow that object.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apimachinery/pkg/util/wait/error.go
    matches: "error: timed out waiting for the condition on pods/web"
    ignores: pod/web condition met

  - id: rate-limiter-wait-failed
    title: A wait's deadline passed inside the client
    pattern:
      - client rate limiter Wait returned an error
      - 'rate: Wait\(n=\d+\) would exceed context deadline'
    priority: -2
    role: symptom
    reach: pod
    shows: wait-timed-out
    meaning: >-
      The caller's context timed out before the next request could be sent. It is nearly always a poll reaching its
      timeout, and not throttling.
    next: Treat it as a timeout of whatever was being polled.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/client-go/rest/request.go
    matches: "client rate limiter Wait returned an error: context deadline exceeded"
    ignores: client rate limiter set to 50 QPS

  - id: client-throttled-long
    title: The client throttles itself heavily
    finding: "[{component} ]is held back by its own client rate limit"
    pattern:
      - due to client-side throttling
      - Throttling request took
      - Waited before sending request
    priority: -1
    role: cause
    reach: pod
    explains: [wait-timed-out, leader-lost]
    meaning: >-
      Requests wait ten seconds or more in the client's own rate limiter, so it works far behind. The API server is not
      the bottleneck.
    next: Raise its QPS and burst, or find the loop that makes so many requests.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/client-go/rest/request.go
    matches: Waited for 48.2s due to client-side throttling, not priority and fairness
    ignores: 'FLAG: --kube-api-qps="20"'

  - id: assertion-mismatch
    title: A test's assertion did not hold
    pattern:
      - 'Error:\s+(?:Not equal: |Received unexpected error|Should be (?:true|false)|Condition never satisfied)'
      - \(-want,? ?\+got\)
      - \[FAILED\] (?:Expected|Unexpected error)
      - ^\s*(?:Unexpected error:|Expected error:|Expected success, but got an error)
      - Error Trace:\s+\S+\.go:\d+
      - '<bool>: (?:false\s+to be true|true\s+to be false)'
      - Expected (?:an error to have occurred|failure, but got no error)
      - Error:\s+(?:An error is expected but got nil|Expected nil, but got|Should (?:NOT )?be empty|Expected value not to be nil)
      - \(- ?expected, ?\+ ?actual\)
    priority: -3
    role: symptom
    reach: pod
    shows: test-failed
    meaning: >-
      The test got an error or another value than it expected, and failed on that assertion. The condition that it
      checked did not hold.
    next: Read the difference below, and the source line that it names.
    source: https://github.com/onsi/gomega/blob/2beb9fbdc7/matchers/succeed_matcher.go
    matches:
      - "cart_test.go:41: unexpected total (-want +got):"
      - "Expected an error to have occurred.  Got:"
    ignores: "cart_test.go:41: total matches"

  - id: suite-timeout
    title: Ginkgo's time ran out
    finding: The Ginkgo suite or spec hit its timeout
    pattern:
      - A (?:suite|spec|node) timeout occurred
      - Suite Timeout Elapsed
      - Ginkgo timed out waiting for all parallel procs
      - Interrupted by Timeout
      - \[TIMEDOUT\]
    priority: -1
    role: symptom
    reach: job
    shows: wait-timed-out
    meaning: The suite or one spec timed out. At a suite timeout, the spec that was running may be innocent.
    next: Look for the specs that took longest, and read the progress report for where this one waited.
    source: https://github.com/onsi/ginkgo/blob/09bbf5fe63/internal/suite.go
    matches: "[TIMEDOUT] A suite timeout occurred"
    ignores: Ginkgo ran 1 suite in 4m

  - id: test-interrupted
    title: The test was interrupted
    pattern: Interrupted by (?:User|Other Ginkgo Process)
    priority: -1
    role: symptom
    reach: job
    shows: job-stopped
    meaning: >-
      Ginkgo got a signal, in CI usually from the job's timeout, or another process failed under fail-fast. The
      interrupted spec did not fail by itself.
    next: Look for the timeout or the first real failure.
    source: https://github.com/onsi/ginkgo/blob/09bbf5fe63/internal/interrupt_handler/interrupt_handler.go
    matches: "[INTERRUPTED] Interrupted by User"
    ignores: Will run 12 of 400 specs

  - id: suite-setup-failed
    title: The suite's set-up failed
    finding: The suite's set-up failed, so no test ran
    pattern:
      - A BeforeSuite node failed so all tests were skipped
      - \[(?:Synchronized)?BeforeSuite\] \[FAILED\]
      - BeforeSuite on Node 1 failed
    priority: -2
    role: symptom
    reach: job
    shows: test-failed
    meaning: BeforeSuite failed, so no test ran. Each parallel process reports the same failure.
    next: Read the first process's message; it usually waits for nodes or system pods.
    source: https://github.com/onsi/ginkgo/blob/09bbf5fe63/reporters/default_reporter.go
    matches: FAIL! -- A BeforeSuite node failed so all tests were skipped.
    ignores: "[SynchronizedBeforeSuite] PASSED [0.2 seconds]"

  - id: focused-specs
    title: Specs were left focused
    finding: A focused spec (FIt or FDescribe) was committed
    pattern: Detected Programmatic Focus
    role: cause
    reach: job
    owner: change
    shows: test-failed
    explains: [test-failed]
    meaning: >-
      An FIt, FDescribe or Focus decorator is in the code, so Ginkgo ran only those specs and fails the run on purpose.
    next: Run ginkgo unfocus.
    source: https://github.com/onsi/ginkgo/blob/09bbf5fe63/ginkgo/run/run_command.go
    matches: Detected Programmatic Focus - setting exit status to 197
    ignores: "Running with focus: Conformance"

  - id: e2e-nodes-not-ready
    title: The e2e framework found nodes that are not ready
    pattern:
      - All nodes should be ready after test
      - there are currently no ready, schedulable nodes
      - "Not ready nodes: "
      - Unschedulable nodes= ?[1-9]
    priority: -1
    role: symptom
    reach: job
    shows: wait-timed-out
    meaning: >-
      The framework checks the nodes around each test, and some were NotReady. One sick node fails many unrelated tests
      this way.
    next: Find when the named node went NotReady, and why.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/node/resource.go
    matches: 'All nodes should be ready after test, Not ready nodes: ", worker-1"'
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

  - id: envtest-start-failed
    title: envtest's control plane did not start
    finding: envtest could not start etcd or the API server
    pattern:
      - unable to start control plane itself
      - timeout waiting for process \S+ to (?:start|stop)
      - failed to start the controlplane
    role: cause
    reach: job
    owner: test
    explains: [test-failed, suite-setup-failed]
    meaning: The test's local etcd or kube-apiserver binary is missing, or did not start or stop before its timeout.
    next: Check KUBEBUILDER_ASSETS, and the job's CPU.
    source: https://github.com/kubernetes-sigs/controller-runtime/blob/86a0d40e04/pkg/envtest/server.go
    matches: "unable to start control plane itself: failed to start the controlplane. retried 5 times"
    ignores: starting control plane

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
    priority: -2
    role: symptom
    reach: pod
    shows: wait-timed-out
    meaning: >-
      The test kept connecting to a Service's name, cluster IP, node port or load balancer, and no backend answered in
      time.
    next: Check that the backends were Ready and listed in an EndpointSlice, then kube-proxy's log on the client's node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/service/jig.go
    matches: service is not reachable within 2m0s timeout on endpoint web:80 over TCP protocol
    ignores: service is reachable on endpoint web:80

  - id: e2e-wrong-backends
    title: A network test heard from the wrong set of pods
    pattern:
      - did not find expected responses\.\.\.
      - received unexpected responses\.\.\.
      - "[Ff]ailed to find expected endpoints"
      - Affinity should(?:n't)? hold but did
      - Had \d+ wrong results in reachability matrix
    priority: -2
    role: symptom
    reach: pod
    shows: test-failed
    meaning: >-
      The test compares the pods that answered with those that should have. One was unreachable, or traffic went where a
      Service or policy should not have sent it.
    next: >-
      Compare the answers with the expected ones, and read kube-proxy's and the network plugin's logs on the odd pod's
      node.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/network/utils.go
    matches: "[FAILED] failed dialing endpoint, did not find expected responses... "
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
    priority: -2
    role: symptom
    reach: pod
    shows: test-failed
    meaning: >-
      The pod finished, or its container exited, in a way that the test did not expect. The node may also have rejected
      or evicted it.
    next: Read the reason and exit code in the pod's status, then the container's log.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/test/e2e/framework/pod/wait.go
    matches: The phase of Pod web is Failed which is unexpected.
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

  - id: mock-call-unexpected
    title: A mock was not called as the test expected
    pattern:
      - Unexpected call to \*\w+\.
      - missing call\(s\) to \*\w+\.
      - "mock: (?:I don't know what to return|Unexpected Method Call)"
    priority: -2
    role: symptom
    reach: job
    shows: test-failed
    meaning: The code under test called a mock in a way that the test did not declare, or left out a declared call.
    next: >-
      Compare the call with the test's expectations. If it fails only sometimes, look for a goroutine that outlives the
      test.
    source: https://github.com/uber-go/mock/blob/121b19ba1d/gomock/controller.go
    matches: "controller.go:97: missing call(s) to *mocks.MockStore.Get(is equal to a)"
    ignores: expected call to Get was made

  - id: test-tempdir-busy
    title: A test's temporary directory could not be removed
    pattern: "TempDir RemoveAll cleanup: "
    priority: -2
    role: symptom
    reach: job
    shows: test-failed
    meaning: >-
      Go fails a test whose t.TempDir cannot be removed. Something that the test started was still writing there, or
      holds a mount.
    next: Make the test wait for its goroutines and servers before it returns.
    source: https://github.com/golang/go/blob/master/src/testing/testing.go
    matches: "testing.go:1232: TempDir RemoveAll cleanup: unlinkat /tmp/TestA1/001: directory not empty"
    ignores: using TempDir /tmp/TestA1/001
