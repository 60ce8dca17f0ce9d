# Helm: fetching, rendering and installing charts.
version: 1
signatures:
  - id: helm-failed
    title: A Helm release failed
    pattern: "Error: (?:INSTALLATION|UPGRADE) FAILED"
    priority: -2
    role: symptom
    reach: job
    shows: cluster-not-up
    meaning: Helm could not install the chart, or timed out waiting for its pods to be ready.
    next: For a timeout, look at the release's pods and their events.
    source: https://github.com/helm/helm/blob/e9b85e4de1/pkg/cmd/install.go
    matches: "Error: INSTALLATION FAILED: context deadline exceeded"
    ignores: "STATUS: deployed"
