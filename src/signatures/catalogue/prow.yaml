# Prow's own pod, its utilities and Boskos.
version: 1
signatures:
  - id: prow-job-timeout
    title: The job ran past its timeout
    finding: The job hit its[ {limit}] timeout
    pattern:
      - Process did not finish before (?<limit>\S+) timeout
      - (?:Abort|Interrupt) after (?<limit>\S+) timeout during
      - Build timed out \(after
      - kubetest --timeout triggered
    role: symptom
    reach: job
    shows: job-stopped
    explains: [prow-grace-expired, prow-process-failed, test-interrupted]
    meaning: >-
      The job's command was still running at Prow's time limit and was interrupted. Something hung or got slower; a
      timeout alone does not prove an infrastructure fault.
    next: See what was running last, and compare each step's duration with a passing run.
    source: https://github.com/kubernetes/test-infra/pull/33790
    matches: Process did not finish before 1h30m0s timeout
    ignores: Process gracefully exited before 15s grace period

  - id: prow-grace-expired
    title: The job was killed after its grace period
    pattern: Process did not exit before \S+ grace period
    role: symptom
    reach: job
    shows: job-stopped
    meaning: >-
      After a timeout or an abort, the command did not exit within the grace period and was killed. Artifacts may be
      missing and cloud resources may have leaked.
    next: The timeout or interrupt above this line is the event to explain.
    source: https://github.com/kubernetes/test-infra/issues/25311
    matches: Process did not exit before 15s grace period
    ignores: Process gracefully exited before 15s grace period

  - id: prow-exited-in-grace
    title: The test stopped within its grace period
    pattern: Process gracefully exited before \S+ grace period
    role: context
    reach: job
    meaning: Prow had told the test to stop, after a timeout or an interrupt, and it did so before it had to be killed.
    next: The entrypoint's previous line says why the test was told to stop.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/entrypoint/run.go
    matches: Process gracefully exited before 15s grace period
    ignores: Process exited with code 0

  - id: prow-interrupted
    title: The job's pod was told to stop
    finding: The job was interrupted from outside
    pattern:
      - Entrypoint received interrupt
      - 'Received an interrupt: \w+, cancelling'
      - Process interrupted with signal \w+, (?:cancelling|exiting)
    role: symptom
    reach: job
    owner: infrastructure
    shows: job-stopped
    explains: [prow-grace-expired, prow-process-failed, test-interrupted]
    meaning: >-
      The job's pod got a termination signal: the run was aborted or replaced by a newer one, or its pod was evicted or
      deleted.
    next: Read prowjob.json's description and podinfo.json's events.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/entrypoint/run.go
    matches: "Entrypoint received interrupt: terminated"
    ignores: Entrypoint started

  - id: prow-process-failed
    title: The job's command exited with an error
    pattern:
      - Error executing test process
      - "wrapped process failed: exit status"
    priority: -2
    role: symptom
    reach: job
    meaning: Prow's entrypoint reports that the job's command failed. Every failed job ends with this wrapper.
    next: Look earlier in the build log for the first error.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/entrypoint/run.go
    matches: 'Error executing test process error="wrapped process failed: exit status 2"'
    ignores: Executing test process

  - id: prow-command-missing
    title: The job's command could not be started
    finding: The job's command cannot be started
    pattern: "could not start the process: "
    role: cause
    reach: job
    owner: test
    shows: job-stopped
    explains: [prow-process-failed]
    meaning: The command in the job's definition is not in the image or the checkout, or is not executable.
    next: Check the job's command, image and working directory.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/entrypoint/run.go
    matches: "could not start the process: fork/exec ./hack/e2e.sh: permission denied"
    ignores: starting the process

  - id: prow-pod-pending
    title: The job's pod never started
    finding: The job's pod stayed Pending, so no test ran
    pattern:
      - Pod pending timeout
      - "pod pending for more than "
      - didn't start running within \d
    role: symptom
    reach: job
    owner: infrastructure
    shows: job-stopped
    meaning: >-
      The job's pod was scheduled but stayed pending and never started, so no test ran. An image pull, a mount, the
      sandbox or cloning held it up in the build cluster's infrastructure.
    next: Read the events in podinfo.json, then rerun.
    source: https://github.com/kubernetes/kubernetes/issues/108795
    matches: "Job execution failed: Pod pending timeout."
    ignores: "Job execution failed: Pod scheduling timeout."

  - id: prow-pod-unscheduled
    title: The job's pod was never scheduled
    finding: The build cluster had no node for the job's pod
    pattern: Pod scheduling timeout
    role: symptom
    reach: job
    owner: infrastructure
    shows: job-stopped
    meaning: >-
      No node of the build cluster took the job's pod in time, so it stayed pending and never started. The cluster lacks
      capacity, or the job's requests fit no node.
    next: Read the FailedScheduling event in podinfo.json.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/plank/reconciler.go
    matches: "Job execution failed: Pod scheduling timeout."
    ignores: "Job execution failed: Pod pending timeout."

  - id: prow-pod-deleted
    title: The job's pod was deleted
    finding: The job's pod was deleted while it ran
    pattern:
      - Pod got deleted unexpectedly
      - Pod was deleted unexpectedly
      - was deleted without completing after
    role: symptom
    reach: job
    owner: infrastructure
    shows: job-stopped
    meaning: >-
      Something other than Prow deleted or evicted the job's pod, usually because its build node went away. That is an
      infrastructure fault.
    next: Check podinfo.json for the node and its events, then rerun.
    source: https://github.com/kubernetes/kubernetes/issues/106380
    matches: "Job execution failed: Pod got deleted unexpectedly"
    ignores: "Job execution failed: Job failed."

  - id: prow-pod-evicted
    title: The job's pod was evicted
    finding: The build cluster evicted the job's pod
    pattern:
      - Job pod was evicted by the cluster
      - Job pod reached max revivals
    role: symptom
    reach: job
    owner: infrastructure
    shows: job-stopped
    meaning: >-
      The build cluster's infrastructure evicted or lost the job's pod, for node pressure, a drain or a preemption.
    next: The pod's status in podinfo.json names the resource or the node.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/plank/reconciler.go
    matches: Job pod was evicted by the cluster.
    ignores: Job triggered.

  - id: prow-pod-oom
    title: The job's pod ran out of memory
    finding: The job's pod was OOM-killed
    pattern: Job pod was OOM killed by the cluster
    role: cause
    reach: job
    owner: test
    shows: job-stopped
    explains: [job-stopped]
    meaning: A container of the job's own pod went over its memory limit and was OOM-killed.
    next: Raise the job's memory limit, or lower its parallelism.
    facts: [pod.exits, pod.limits]
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/plank/reconciler.go
    matches: Job pod was OOM killed by the cluster.
    ignores: Job pod was evicted by the cluster.

  - id: prow-pod-overran
    title: The job's pod ran past Prow's own cap
    finding: The job's pod outlived Prow's running timeout
    pattern: Pod running timeout
    role: symptom
    reach: job
    owner: infrastructure
    shows: job-stopped
    meaning: >-
      The pod ran past plank's limit for any pod, which is far above the job's own timeout. Its sidecar or its node is
      stuck.
    next: Check the containers' states in podinfo.json.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/plank/reconciler.go
    matches: Pod running timeout.
    ignores: Pod pending timeout.

  - id: prow-pod-refused
    title: The job's pod could not be created
    finding: The build cluster refused the job's pod
    pattern:
      - "Pod can not be created: "
      - Job cannot be (?:processed|started)
      - "Terminal error: .*cluster"
    priority: -1
    role: cause
    reach: job
    owner: infrastructure
    shows: job-stopped
    explains: [job-stopped]
    meaning: >-
      Prow could not create the job's pod, so it never started: its spec is invalid, admission refused it or the build
      cluster is unknown.
    next: Fix the job's definition as the message says. A rerun will not help.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/plank/reconciler.go
    matches: "Pod can not be created: create pod failed: spec.containers[0].image: Required value"
    ignores: Pod created for job

  - id: prow-init-not-ready
    title: The job's pod is stuck in its init containers
    finding: The job's pod never got past its init containers
    pattern: 'Init container \S+ not ready: '
    role: symptom
    reach: job
    owner: infrastructure
    shows: job-stopped
    meaning: An init container of the job's pod, such as clonerefs, never finished, so the test container never started.
    next: Read the events in podinfo.json for a sandbox, image or mount error.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/spyglass/lenses/metadata/lens.go
    matches: 'Init container initupload not ready: (state: waiting, reason: "PodInitializing", message: "")'
    ignores: Init container initupload finished

  - id: prow-aborted
    title: The run was aborted
    finding: The run was aborted
    pattern:
      - Aborted by trigger plugin
      - Aborted as the newer version of this job is running
      - uccessfully aborted \S+
    role: context
    reach: job
    shows: job-stopped
    explains: [prow-interrupted]
    meaning: A new push, a closed pull request or a person aborted this run. It says nothing about the code.
    next: Look at the newer run instead.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/plugins/trigger/pull-request.go
    matches: Aborted by trigger plugin.
    ignores: Successfully reran job-1.

  - id: prow-upload-failed
    title: Artifacts could not be uploaded
    finding: Prow could not upload the run's artifacts
    pattern:
      - "[Ff]ailed to upload to (?:GCS|blob storage)"
      - encountered errors during upload
    priority: -1
    role: cause
    reach: job
    owner: infrastructure
    shows: teardown-failed
    meaning: Prow's utilities could not write to the results bucket, so logs or artifacts of this run are missing.
    next: Check the job's service account and its access to the bucket.
    source: https://github.com/kubernetes-sigs/prow/blob/a619408973/pkg/gcsupload/run.go
    matches: "failed to upload to blob storage: writer close error"
    ignores: Finished upload

  - id: boskos-acquire-failed
    title: Boskos has no free project
    finding: Boskos had no free project or account to lease
    pattern:
      - boskos failed to acquire
      - boskos does not have a free
      - failed to (?:acquire|get) (?:a )?(?:project|lease|resource).*(?:boskos|resources? not found)
      - "[Bb]oskos.*(?:resources not found|no available resource)"
      - failed to get a "[^"]+" from boskos
      - failed to get project from boskos
      - Failed to acquire resource, current capacity
    role: cause
    reach: job
    owner: infrastructure
    shows: cluster-not-up
    explains: [cluster-not-up, harness-step-failed]
    within: 30m
    meaning: >-
      The job could not lease a cloud project from Boskos, because the pool is empty or Boskos is down. No cluster was
      created, and other jobs fail the same way.
    next: Check the pool's free, dirty and cleaning counts and its janitor, then rerun.
    source: https://github.com/kubernetes/test-infra/issues/16202
    matches: "boskos failed to acquire project: resources not found"
    ignores: acquired project e2e-17 from boskos

  - id: boskos-lease-lost
    title: The Boskos lease could not be kept
    finding: The job lost its Boskos lease
    pattern:
      - \[Boskos\] Update (?:of )?\S+ failed
      - \[Boskos\] Fail To Release
      - "[Ff]ailed to release .{0,40}[Bb]oskos"
      - "status 401 Unauthorized, status(?:Code| code) 401 (?:releasing|updating) "
    role: cause
    reach: job
    owner: infrastructure
    explains: [teardown-failed, node-removed]
    meaning: >-
      The job could not renew or release the lease of its project from Boskos. If the lease lapses, the janitor deletes
      the cluster under the running tests.
    next: Check whether Boskos restarted, and whether machines vanished soon after.
    source: https://github.com/kubernetes/test-infra/blob/9cd5798cbb/kubetest/main.go
    matches:
      - "[Boskos] Update of e2e-17 failed with status 503"
      - "[Boskos] Fail To Release: status 503"
      - status 401 Unauthorized, statusCode 401 releasing k8s-project-1
    ignores: "[Boskos] Released e2e-17"

  - id: boskos-janitor-failed
    title: Boskos could not clean a project
    pattern: 'failed to clean up project \S+ error info: '
    priority: -3
    role: symptom
    reach: job
    meaning: >-
      The janitor failed to delete what a job left in the project, so it stays dirty and cannot be leased. Many of these
      drain the pool.
    next: The janitor's output after "error info" names the resource that would not go.
    source: https://github.com/kubernetes-sigs/boskos/blob/3563df0d37/cmd/janitor/janitor.go
    matches: "failed to clean up project k8s-project-1, error info: exit status 1"
    ignores: successfully cleaned up resource k8s-project-1

  - id: kubetest2-plugin-missing
    title: kubetest2 lacks the deployer that the job names
    pattern: could not find kubetest2 deployer "
    role: cause
    reach: job
    owner: test
    explains: [cluster-not-up, build-failed]
    meaning: Each deployer is a separate kubetest2-NAME program, and this one is not on the PATH of the job's image.
    next: Check the image's tag, and any go install step before this line.
    source: https://github.com/kubernetes-sigs/kubetest2/blob/bebdb64683/pkg/app/shim/shim.go
    matches: 'Error: could not find kubetest2 deployer "gce"'
    ignores: kubetest2 gce --up --down

  - id: docker-in-docker-failed
    title: Docker in Docker did not start
    pattern:
      - '/etc/init\.d/docker: \d+: ulimit: error setting limit'
      - Reached maximum attempts, not waiting any longer
    role: cause
    reach: job
    owner: infrastructure
    explains: [runtime-socket-down, build-failed, cluster-not-up]
    within: 1h
    meaning: >-
      The job's runner could not start the Docker daemon, or gave up waiting for it. It goes on regardless, so a later
      docker or kind command fails unless the daemon comes up late.
    next: Check that the pod is privileged. For a ulimit error, use a newer job image, which corrects the init script.
    source: https://github.com/kubernetes/test-infra/blob/9cd5798cbb/images/bootstrap/runner.sh
    matches: "/etc/init.d/docker: 62: ulimit: error setting limit (Invalid argument)"
    ignores: Waiting for docker to be ready, sleeping for 1 seconds.
