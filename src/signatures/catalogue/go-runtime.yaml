# Crashes that the Go runtime reports, in components and tests alike.
version: 1
signatures:
  - id: go-nil-dereference
    title: A Go program dereferenced nil
    finding: "[{component} ]panicked on a nil pointer[ on {node}]"
    pattern:
      - invalid memory address or nil pointer dereference
      - assignment to entry in nil map
      - '\[signal SIGSEGV: segmentation violation code=0x1 addr=0x[0-9a-f]{1,3} '
    role: cause
    reach: node
    owner: product
    shows: component-down
    explains:
      - component-down
      - container-died
      - unit-failed
      - heartbeat-lost
      - test-failed
      - runtime-unavailable
      - api-unreachable
    within: 10m
    meaning: >-
      The program hit a nil pointer or nil map and panicked. It is a bug in the code, and a crash unless the panic was
      recovered.
    next: The first frame below the runtime's own is the faulty line. Check what changed there lately.
    source: https://github.com/cilium/cilium/issues/13813
    matches: "panic: runtime error: invalid memory address or nil pointer dereference"
    ignores: returning nil pointer for an empty list

  - id: go-index-out-of-range
    title: A Go program indexed out of range
    finding: "[{component} ]panicked with an index out of range[ on {node}]"
    pattern: "runtime error: (?:index|slice bounds) out of range"
    role: cause
    reach: node
    owner: product
    shows: component-down
    explains: [component-down, container-died, unit-failed, heartbeat-lost, test-failed]
    within: 10m
    meaning: >-
      The code read past the end of a slice and crashed with a panic, usually because it assumed that a list is not
      empty.
    next: Open the top frame of the stack, and see which input had that length.
    source: https://github.com/kubernetes/kubernetes/issues/88779
    matches: "panic: runtime error: index out of range [2] with length 2"
    ignores: "value out of range: 300"

  - id: go-concurrent-map
    title: Goroutines used a map at the same time
    finding: "[{component} ]crashed on concurrent map access[ on {node}]"
    pattern: "fatal error: concurrent map "
    role: cause
    reach: node
    owner: product
    shows: component-down
    explains: [component-down, container-died, unit-failed, heartbeat-lost, test-failed, api-unreachable]
    within: 10m
    meaning: >-
      Two goroutines accessed one map without a lock, and the Go runtime ended the process. This crash is a data race
      and cannot be recovered.
    next: The first goroutine's stack shows the map. Run its tests with -race.
    source: https://github.com/kubernetes/kubernetes/issues/128638
    matches: "fatal error: concurrent map iteration and map write"
    ignores: "concurrent map syncs: 5"

  - id: go-deadlock
    title: A Go program deadlocked or overflowed its stack
    finding: "[{component} ]crashed on a deadlock or endless recursion"
    pattern:
      - all goroutines are asleep - deadlock
      - "fatal error: stack overflow"
      - goroutine stack exceeds
      - "fatal error: sync: "
    role: cause
    reach: node
    owner: product
    shows: component-down
    explains: [component-down, container-died, test-failed]
    meaning: >-
      The Go runtime crashed the process, because every goroutine was blocked, a lock was misused or a recursion never
      ended.
    next: Read the goroutine dump below for the lock or the repeating frames.
    source: https://github.com/golang/go/blob/go1.19.8/src/runtime/proc.go
    matches: "fatal error: all goroutines are asleep - deadlock!"
    ignores: deadlock detection enabled

  - id: go-panic
    title: A Go program panicked
    finding: "[{component} ]panicked[ on {node}]"
    pattern:
      - Observed a panic
      - "http2?: panic serving"
      - apiserver panic'd on
      - \[PANICKED\]
      - Test Panicked
      - "Recovered from panic: "
      - "fatal error: (?:found bad pointer in Go heap|found pointer to free object|invalid pointer found on stack|checkptr: )"
      - '(?:^|[\]>:|] )\s*panic: \S'
    unless:
      - abort Handler|killing connection/stream
      - 'panic: Timed out after [\d.]+s'
    priority: -1
    role: cause
    reach: node
    owner: product
    shows: component-down
    explains: [component-down, container-died, unit-failed, heartbeat-lost, test-failed]
    within: 10m
    meaning: The code panicked. Unless a handler recovered it, the process crashed and its stack trace follows.
    next: Read the panic's value and the first frame outside the runtime.
    source: https://github.com/kubernetes/kubernetes/issues/88779
    matches:
      - "panic: close of closed channel"
      - "web-1 | panic: close of closed channel"
    ignores:
      - "Observed a panic: net/http: abort Handler"
      - "panic: Timed out after 60.001s."

  - id: data-race
    title: The race detector found a data race
    finding: The race detector found a data race
    pattern:
      - "WARNING: DATA RACE"
      - race detected during execution of test
      - Found \d+ data race\(s\)
      - Previous (?:read|write) (?:at 0x\w+ )?by (?:main )?goroutine
      - ^(?:Read|Write) at 0x\w+ by (?:main )?goroutine
      - race detected outside of test execution
    role: cause
    reach: job
    owner: product
    shows: test-failed
    explains: [test-failed]
    meaning: >-
      Two goroutines accessed the same memory concurrently, at least one writing. The race is real even if a rerun
      passes.
    next: Compare the two stacks in the report. The test that is blamed may only have been running at the time.
    source: https://github.com/kubernetes/kubernetes/issues/103246
    matches:
      - "WARNING: DATA RACE"
      - "Read at 0x00c000012340 by goroutine 7:"
    ignores: go test -race ./...

  - id: goroutine-leak
    title: Goroutines outlived the test
    finding: A test leaked goroutines
    pattern:
      - found unexpected goroutines
      - Log in goroutine after \S+ has completed
      - '"EtcdMain goroutine check" err='
    role: cause
    reach: job
    owner: test
    shows: test-failed
    explains: [test-failed]
    meaning: A goroutine was still running after its test ended, because something was not stopped or waited for.
    next: The "created by" frame shows who started it.
    source: https://github.com/uber-go/goleak/blob/2b7fd8a0d2/leaks.go
    matches: "found unexpected goroutines:"
    ignores: started 4 goroutines
