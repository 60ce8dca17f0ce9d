# Windows nodes.
version: 1
signatures:
  - id: windows-hns-failed
    title: Windows host networking failed
    finding: The Host Network Service[ on {node}] failed
    pattern:
      - HNS failed with error
      - hcn\w+ failed in Win32
      - hnsCall failed in Win32
      - Unable to find HNS [Nn]etwork
      - while ProvisionEndpoint
      - "[Ff]ailed to (?:create|get|find) HNS ?(?:[Nn]etwork|[Ee]ndpoint)"
    role: cause
    reach: node
    owner: infrastructure
    shows: sandbox-failed
    explains: [sandbox-failed, connection-failed]
    meaning: The Windows Host Network Service (HNS) could not create or find a network, endpoint or policy for the pod.
    next: Check that the HNS network exists, and whether HNS or the node restarted.
    source: https://github.com/Azure/acs-engine/issues/4046
    matches: "hcnCreateEndpoint failed in Win32: The object already exists. (0x1392)"
    ignores: HNS network l2bridge created

  - id: windows-version-mismatch
    title: The image's Windows version does not match the host
    finding: The image's Windows version does not match the node's
    pattern:
      - container operating system does not match the host operating system
      - Windows version \S+-based image is incompatible with
    role: cause
    reach: pod
    owner: test
    shows: container-not-started
    explains: [container-not-started, sandbox-failed]
    meaning: Process-isolated Windows containers need an image built for the host's Windows version.
    next: Add the node's OS version to the image's manifest list.
    source: https://github.com/microsoft/Windows-Containers/issues/227
    matches: "hcs::CreateComputeSystem ab12: The container operating system does not match the host operating system."
    ignores: container operating system is windows

  - id: windows-hcs-failed
    title: The Windows compute service failed
    finding: The Host Compute Service[ on {node}] failed a container operation
    pattern:
      - 'hcs(?:shim)?::(?:System::|Process::)?\w+.*(?:failed|error|: The |timeout)'
      - encountered an error during (?:hcs|Create)
      - 'hcs(?:shim)?::(?:Create|Start|Open)\w* \S+ ?: \w'
      - failure in a Windows system call
    priority: -1
    role: cause
    reach: pod
    shows: container-not-started
    explains: [container-not-started, sandbox-failed, pod-not-stopping]
    meaning: The Windows Host Compute Service (HCS) could not create, start or stop the container or its layers.
    next: Look up the Win32 error in the message, and check the node's CPU and antivirus exclusions.
    source: https://github.com/microsoft/Windows-Containers/issues/227
    matches:
      - "hcsshim::PrepareLayer failed in Win32: The device is not ready. (0x15)"
      - "hcs::CreateComputeSystem ab12: Access is denied.: unknown"
    ignores: hcsshim::PrepareLayer succeeded
