# Go tests and Ginkgo.
version: 1
signatures:
  - id: go-test-timeout
    title: go test hit its timeout
    finding: go test timed out[ after {limit}]
    pattern:
      - 'panic: test timed out after (?<limit>\S+)'
      - \*\*\* Test killed.*ran too long
      - "-- Test timed out at "
      - '//\S+ +TIMEOUT in '
    role: cause
    reach: job
    shows: test-failed
    explains: [test-failed, make-failed]
    meaning: >-
      The package's tests ran past the timeout of go test or Bazel, so one of them hangs or the whole package is too
      slow. A panic here is only how Go dumps the stacks.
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
    unless: server-side throttling
    role: cause
    reach: pod
    explains: [wait-timed-out, leader-lost]
    meaning: >-
      Requests wait ten seconds or more in the client's own rate limiter, so it works far behind. The API server is not
      the bottleneck.
    next: Raise its QPS and burst, or find the loop that makes so many requests.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/client-go/rest/request.go
    matches: Waited for 48.2s due to client-side throttling, not priority and fairness
    ignores:
      - 'FLAG: --kube-api-qps="20"'
      - '"Waited before sending request" delay="12s" reason="retries: 1, retry-after: 1s - retry-reason: due to server-side throttling"'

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

  - id: ginkgo-process-lost
    title: One of Ginkgo's parallel processes never reported back
    finding: One of Ginkgo's parallel test processes died before it reported its results
    pattern:
      - Ginkgo parallel process disappeared
      - Ginkgo timed out waiting for all parallel procs
    priority: -1
    role: symptom
    reach: job
    shows: test-failed
    meaning: A test process was killed, crashed or called exit, so the spec that it was running has no result.
    next: Read "Exit result of proc" and each process's output, further down. A kill is most often for lack of memory.
    source: https://github.com/onsi/ginkgo/blob/09bbf5fe63/ginkgo/internal/run.go
    matches: Ginkgo timed out waiting for all parallel procs to report back
    ignores: Running in parallel across 6 processes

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
