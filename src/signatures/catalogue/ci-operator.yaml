# OpenShift's ci-operator, which builds a job's images and runs its steps.
version: 1
signatures:
  - id: ci-operator-build-failed
    title: ci-operator could not build an image
    pattern:
      - the build \S+ failed after \S+ with reason \w+
      - Build \S+ failed, printing logs
    priority: -2
    role: symptom
    reach: job
    shows: build-failed
    meaning: >-
      One of the OpenShift Builds that make the job's images failed, so no test ran. DockerBuildFailed means a step of
      the Dockerfile; most other reasons point at the build cluster.
    next: Read the build's own log, which is printed nearby, from its end.
    source: https://github.com/openshift/ci-tools/blob/52352cd191/pkg/steps/source.go
    matches: "could not wait for build: the build src failed after 42s with reason DockerBuildFailed: Docker build strategy has failed."
    ignores: Build src succeeded after 42s

  - id: ci-operator-import-failed
    title: ci-operator could not import an input image
    pattern:
      - failed to wait for importing imagestreamtags
      - unable to import (?:\S+ release image|image stream \S+|tag \S+ (?:with message|even after))
      - failed to import release \S+ to tag
      - "could not resolve base image from "
      - 'failed to resolve release \S+: '
    unless: dial tcp
    priority: -2
    role: symptom
    reach: job
    shows: build-failed
    meaning: >-
      A base image or release payload that the job's config names could not be found or copied into the job's namespace.
      The change under test was not built with it.
    next: Check that the tag exists in the CI registry. If it does, see whether other jobs failed at the same time.
    source: https://github.com/openshift/ci-tools/blob/52352cd191/pkg/steps/input_image_tag.go
    matches: "could not run steps: step [input:root] failed: failed to wait for importing imagestreamtags on ci-op-a/pipeline:root"
    ignores: Importing release image latest

  - id: ci-operator-pod-failed
    title: The pod of a ci-operator step failed
    pattern:
      - 'the pod \S+ failed after \S+ \(failed containers: [^)]*\)'
      - Container \S+ in pod \S+ failed, exit code \d+
    priority: -2
    role: symptom
    reach: job
    meaning: >-
      A step's script exited with an error. The pod's name ends in the step's name, which tells installation from tests
      and from gathering.
    next: Open that step's own build-log.txt under the artifacts.
    source: https://github.com/openshift/ci-tools/blob/52352cd191/pkg/util/pods.go
    matches: "the pod ci-op-a/e2e-install failed after 41m2s (failed containers: test): ContainerFailed one or more containers exited"
    ignores: Step e2e-install succeeded after 41m2s.

  - id: ci-operator-step-timeout
    title: A ci-operator step ran out of time
    pattern: (?<=pod "[^"]+" )exceeded the configured timeout
    priority: -1
    role: symptom
    reach: job
    shows: wait-timed-out
    meaning: The step's pod reached its deadline and was stopped, whatever it was doing.
    next: The end of the step's log shows what it was waiting for.
    source: https://github.com/openshift/ci-tools/blob/52352cd191/pkg/steps/multi_stage/run.go
    matches: '"e2e" pod "e2e-test" exceeded the configured timeout activeDeadlineSeconds=7200'
    ignores: the configured timeout is 2h
