# Measurements of ClusterLoader2.
version: 1
signatures:
  - id: pod-startup-slo
    title: Pod start-up latency is over its limit
    finding: Pod start-up latency missed its SLO
    pattern:
      - too high latency \d+\w* percentile
      - "[Tt]oo high pod startup latency"
    role: symptom
    reach: job
    owner: product
    shows: test-failed
    meaning: ClusterLoader2 measured a pod start-up latency percentile above the SLO's threshold.
    next: See which phase grew (schedule, run or watch), and compare commits from the first bad run.
    facts: [run.latency]
    source: https://github.com/kubernetes/perf-tests/blob/4b3415444f/clusterloader2/pkg/measurement/util/latency_metric.go
    matches: "pod startup: too high latency 99th percentile: got 7.2s expected: 5s"
    ignores: pod startup latency is within the threshold

  - id: api-latency-slo
    title: API call latency is over its limit
    finding: API call latency missed its SLO
    pattern:
      - "[Tt]here should be no high-latency requests"
      - WARNING Top latency metric
    role: symptom
    reach: job
    owner: product
    shows: test-failed
    meaning: ClusterLoader2 found API calls whose 99th percentile latency is above the SLO.
    next: Note the resource and verb, then check etcd and the API server's CPU at their peak.
    facts: [run.latency]
    source: https://github.com/kubernetes/kubernetes/issues/136649
    matches:
      - "top latency metric: there should be no high-latency requests, but: [got: pods LIST perc99: 41s; expected perc99 <= 30s]"
    ignores: "Top latency metric: pods LIST perc99: 2s"

  - id: scale-constraint-violated
    title: A scale test's measurement is out of bounds
    finding: A ClusterLoader2 measurement is out of bounds
    pattern:
      - 'scheduler throughput: actual throughput \S+ lower than'
      - "resource constraints: .*is using"
      - restart counts violation
      - '\d+ objects timed out: '
    role: symptom
    reach: job
    owner: product
    shows: test-failed
    meaning: A ClusterLoader2 measurement of throughput, resource use, restarts or running pods missed its threshold.
    next: Plot the measurement over recent runs to tell a regression from a limit that is too tight.
    facts: [run.memory]
    source: https://github.com/kubernetes/perf-tests/blob/4b3415444f/clusterloader2/pkg/measurement/common/scheduling_throughput.go
    matches: "scheduler throughput: actual throughput 61.2 lower than threshold 100.0"
    ignores: "scheduler throughput: 140.5"

  - id: scale-measurement-failed
    title: A scale test's measurement failed
    pattern: 'measurement call \w+ - \S+ error: '
    priority: -2
    role: symptom
    reach: job
    shows: test-failed
    meaning: >-
      ClusterLoader2 could not start or gather the named measurement, or found it outside its SLO, which fails the test.
    next: >-
      Read the rest of the line. If it could not scrape or query, check Prometheus and the control plane at that time.
    source: https://github.com/kubernetes/perf-tests/blob/4b3415444f/clusterloader2/pkg/measurement/measurement_executor.go
    matches: "[measurement call TestMetrics - TestMetrics error: unexpected end of input]"
    ignores: Step "Collecting measurements" ended

  - id: scale-master-unknown
    title: ClusterLoader cannot find the control-plane node
    pattern: "Getting master (?:name|internal ip) error: "
    priority: -3
    role: context
    reach: cluster
    meaning: >-
      ClusterLoader looks for a master among the Nodes and found none, as on any managed cluster. It goes on without the
      measurements that need one.
    next: Pass the master's name and address as flags if you need those measurements.
    source: https://github.com/kubernetes/perf-tests/issues/875
    matches: "Getting master name error: master node not found"
    ignores: "Using master name: control-plane"
