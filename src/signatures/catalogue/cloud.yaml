# Cloud providers' quotas, capacity, permissions and leftovers.
version: 1
signatures:
  - id: cloud-quota
    title: A cloud quota is used up
    finding: A cloud quota[ ({quota})] is used up
    pattern:
      - \b(?<quota>(?!Request|Rate|Backoff|rate|userRate)[A-Za-z]+LimitExceeded)\b
      - QUOTA_EXCEEDED
      - "[Qq]uotaExceeded"
      - PublicIPCountLimitReached
      - TooMany(?:Buckets|LoadBalancers|TargetGroups)
      - MaxSpotInstanceCountExceeded
      - more vCPU capacity than your current
      - The maximum number of [\w ]+ has been reached
      - exceeding quota limits of
      - 'Insufficient (?:regional |project )?quota(?: to satisfy request.{0,20}resource:? "(?<quota>\w+)")?'
      - exceeding approved (?<quota>.{1,60}?) quota
      - "Quota exceeded for (?:resources: \\[')?(?<quota>cores|ram|instances|port|floatingip|router|security_group\\w*)\\b"
      - Quota ['"]?(?<quota>[A-Z][A-Z\d_]+)['"]? exceeded
      - Cannot exceed quota for (?<quota>\w+)
      - GCE quota exceeded
      - "LimitExceededException: (?!Rate)"
    unless: PrivateIpAddressLimitExceeded
    role: cause
    reach: job
    owner: infrastructure
    shows: cluster-not-up
    explains: [cluster-not-up, volume-failed, load-balancer-failed, autoscaler-scale-up-failed]
    within: 30m
    meaning: >-
      The cloud account reached a quota or limit, and refused to create the resource. Resources leaked by earlier runs
      are the usual reason.
    next: List that kind of resource in the project or account, and check its janitor.
    source: https://github.com/kubernetes/k8s.io/issues/1921
    matches:
      - "Quota 'CPUS' exceeded. Limit: 24.0 in region us-central1."
      - "error creating address: AddressLimitExceeded: The maximum number of addresses has been reached."
      - Operation results in exceeding approved Total Regional Cores quota.
      - "Quota CPUS exceeded. Limit: 24.0"
    ignores: "RequestLimitExceeded: Request limit exceeded."

  - id: cloud-stockout
    title: The cloud zone has no capacity
    finding: The cloud zone is out of capacity
    pattern:
      - does not have enough resources available to fulfill
      - GCE_STOCKOUT
      - InsufficientInstanceCapacity
      - UnfulfillableCapacity
      - SkuNotAvailable
      - ZonalAllocationFailed
      - Code\W+AllocationFailed
      - do not have sufficient (?:\S+ )?capacity
      - 'is currently unavailable in the \S+(?: zone|$)'
      - There is no Spot capacity available
      - Overconstrained(?:Zonal)?AllocationRequest
      - No valid host was found
      - VM size of \S+ is not allowed in your subscription in location
      - requested (?:VM )?size for resource .{0,300} is currently not available in location
      - is not supported in your requested Availability Zone
      - RESOURCE_POOL_EXHAUSTED
      - GCE out of resources
      - all requested instance types were unavailable
    role: cause
    reach: job
    owner: infrastructure
    shows: cluster-not-up
    explains: [cluster-not-up, autoscaler-scale-up-failed, pod-unscheduled]
    within: 30m
    meaning: >-
      The provider has no machines of this type for this account in the zone: a stockout, or a type that is not offered
      there. It is not the project's quota.
    next: Rerun later, or use another zone or machine type.
    source: https://github.com/kubernetes/kubernetes/issues/55777
    matches:
      - "InsufficientInstanceCapacity: We currently do not have sufficient capacity in the Availability Zone"
      - There is no Spot capacity available that matches your request.
      - "Node scale up in zones a associated with this pod failed: GCE out of resources."
    ignores: zone us-central1-b has capacity

  - id: cloud-throttled
    title: The cloud API is throttling requests
    finding: The cloud API is rate-limiting the account
    pattern:
      - RequestLimitExceeded
      - "Throttling(?:Exception)?: Rate exceeded"
      - "[Rr]ateLimitExceeded"
      - RATE_LIMIT_EXCEEDED
      - Rate Limit Exceeded
      - SubscriptionRequestsThrottled
      - cloud provider rate limited
      - "Quota exceeded for quota (?:metric|group) "
    role: cause
    reach: job
    owner: infrastructure
    explains: [cluster-not-up, volume-failed, load-balancer-failed, teardown-failed]
    meaning: >-
      The account made more cloud API calls than its rate limit allows, and is throttled. Parallel jobs in one account
      share the limit.
    next: See whether the retries succeeded, and what else was using the account.
    source: https://github.com/openshift/hive/blob/c02e51732c/config/configmaps/install-log-regexes-configmap.yaml
    matches: "api error RequestLimitExceeded: Request limit exceeded."
    ignores: "VpcLimitExceeded: The maximum number of VPCs has been reached."

  - id: cloud-permission
    title: The cloud denies permission
    finding: The job's cloud identity lacks a permission
    pattern:
      - does not have (?:storage|serviceusage)\.[\w.]+ access to
      - Required '[\w.]+' permission
      - PERMISSION_DENIED
      - UnauthorizedOperation
      - AccessDenied
      - is not authorized to perform
      - AuthorizationFailed
      - insufficient authentication scopes
      - Required "[\w.]+" permission
      - Insufficient Permission
      - "Error 403: .*forbidden"
      - You do not appear to have access to project
      - does not have (?:permission to access|access to service account|authorization to perform action)
      - You are not authorized to perform this operation
      - Permission ['"][\w.]+['"] denied
      - "[Cc]aller does not have permission"
      - "Error while connecting \\[4033: 'not authorized'"
    unless: org\.freedesktop\.|java\.nio\.
    role: cause
    reach: job
    owner: infrastructure
    shows: request-denied
    explains: [cluster-not-up, build-failed, teardown-failed, volume-failed, prow-upload-failed]
    within: 30m
    meaning: "The cloud's IAM denied access: the job's service account or role lacks a permission on this resource."
    next: The message names the identity and the permission. Check for a recent change of build cluster or IAM policy.
    source: https://github.com/kubernetes/test-infra/issues/4469
    matches:
      - "googleapi: Error 403: Required 'compute.disks.create' permission for 'projects/e2e'"
      - "WARNING: You do not appear to have access to project [e2e-7] or it does not exist."
    ignores:
      - Granted roles/storage.admin
      - "org.freedesktop.DBus.Error.AccessDenied: Sender is not authorized"

  - id: cloud-credentials
    title: Cloud credentials are missing or expired
    finding: The job's cloud credentials are missing or expired
    pattern:
      - could not find default credentials
      - do not currently have an active account selected
      - invalid_grant
      - NoCredentialProviders
      - Unable to locate credentials
      - ExpiredToken
      - InvalidClientTokenId
      - AuthFailure
      - AADSTS\d+
      - There was a problem refreshing your current auth tokens
      - The security token included in the request is (?:expired|invalid)
      - no EC2 IMDS role found
    unless: while getting AWS credentials NoCredentialProviders
    role: cause
    reach: job
    owner: infrastructure
    shows: request-denied
    explains: [cluster-not-up, build-failed, teardown-failed]
    within: 30m
    meaning: "The job could not authenticate to the cloud: its key or token is absent, revoked or expired."
    next: Check the job's presets, its mounted secret and its workload identity.
    source: https://github.com/openshift/hive/blob/c02e51732c/config/configmaps/install-log-regexes-configmap.yaml
    matches: "api error ExpiredToken: The security token included in the request is expired"
    ignores:
      - "Activated service account credentials for: [ci@example.iam]"
      - "while getting AWS credentials NoCredentialProviders: no valid providers in chain. Deprecated."

  - id: cloud-api-disabled
    title: A cloud API or billing is off in the project
    finding: A cloud API is not enabled in the project
    pattern:
      - has not been used in project \S+ before or it is disabled
      - SERVICE_DISABLED
      - BILLING_DISABLED
      - MissingSubscriptionRegistration
    role: cause
    reach: job
    owner: infrastructure
    shows: request-denied
    explains: [cluster-not-up]
    meaning: The leased project does not have this API, or billing, enabled. Only runs that draw this project fail.
    next: Note the project's name, and have the API enabled.
    source: https://github.com/tektoncd/plumbing/pull/187
    matches: "Error 403: Compute Engine API has not been used in project 12 before or it is disabled."
    ignores: "Operation finished: API enabled"

  - id: cloud-project-unset
    title: gcloud has no project or zone
    finding: gcloud has no {property} set
    pattern: The required property \[(?<property>\w+)\] is not currently set
    role: cause
    reach: job
    owner: infrastructure
    explains: [cluster-not-up, teardown-failed]
    meaning: A gcloud command needs a project, zone or region, and neither its flags nor its config name one.
    next: Check whether leasing the project failed earlier, or a variable of the job is empty.
    source: https://github.com/kelseyhightower/kubernetes-the-hard-way/issues/219
    matches: The required property [zone] is not currently set.
    ignores: Updated property [core/project].

  - id: machine-image-missing
    title: The machine image does not exist
    finding: The node's machine image does not exist
    pattern:
      - The resource '[^']*/global/images/[^']*' was not found
      - InvalidAMIID\.
      - could not find Image for
      - PlatformImageNotFound
      - The referenced image resource cannot be found
    role: cause
    reach: job
    owner: test
    shows: cluster-not-up
    explains: [cluster-not-up]
    meaning: >-
      The VM image or image family that the job names was not found; it was deprecated and deleted, or is in another
      region.
    next: Update the image in the job's config.
    source: https://github.com/kubernetes/kops/blob/268927e264/upup/pkg/fi/cloudup/awsup/aws_cloud.go
    matches:
      - The resource 'projects/os/global/images/family/old-lts' was not found
      - "Invalid value for field 'resource.disks[0].initializeParams.sourceImage': 'a'. The referenced image resource cannot be found."
    ignores: "Using image: projects/os/global/images/new-lts"

  - id: cloud-server-error
    title: The cloud API failed on its side
    finding: The cloud API returned a server error
    pattern:
      - "googleapi: Error 50[0-4]"
      - Internal error\. Please try again or contact Google Support
      - Code\W+InternalServerError
      - 'ServiceException: 50\d '
      - 'ResponseError: code=50\d'
    priority: -1
    role: cause
    reach: job
    owner: infrastructure
    explains: [cluster-not-up, teardown-failed, volume-failed]
    meaning: The provider's API answered with an internal error or was unavailable.
    next: Check the provider's status page, and rerun.
    source: https://github.com/kubernetes/kubernetes/issues/43262
    matches: "googleapi: Error 503: Service unavailable, backendError"
    ignores: "googleapi: Error 404: not found"

  - id: gcloud-crashed
    title: gcloud itself broke
    finding: The gcloud tool crashed
    pattern: "ERROR: gcloud (?:crashed|failed to load)"
    priority: -1
    role: cause
    reach: job
    owner: infrastructure
    explains: [cluster-not-up, teardown-failed, build-failed]
    meaning: >-
      The gcloud command ended on an exception of its own, often a broken installation, the wrong Python or a dropped
      connection.
    next: Read the exception's name, and check whether the job's image or its Cloud SDK changed.
    source: https://github.com/kubernetes/kubernetes/issues/28612
    matches: "ERROR: gcloud crashed (TypeError): expected a string"
    ignores: gcloud config set project e2e-7

  - id: cloud-resource-exists
    title: A cloud resource of that name already exists
    finding: A leftover cloud resource is in the way
    pattern:
      - The resource '[^']+' already exists
      - EntityAlreadyExists
      - InvalidGroup\.Duplicate
      - BucketAlreadyExists
      - "Error 409: Requested entity already exists"
      - code=409, message=.{0,200}[Aa]lready exists
    role: cause
    reach: job
    owner: infrastructure
    explains: [cluster-not-up]
    meaning: An earlier run leaked a resource with the same name, or two runs share one project.
    next: Check the project's janitor, and the previous run's teardown.
    source: https://github.com/ContainerSolutions/terraform-mesos/issues/53
    matches: The resource 'projects/e2e/global/networks/test' already exists
    ignores: The resource 'projects/e2e/global/networks/test' was not found

  - id: cloud-resource-in-use
    title: A cloud resource cannot be deleted while in use
    finding: Teardown cannot delete a cloud resource that is still in use
    pattern:
      - resource '[^']+' is already being used by
      - DependencyViolation
      - resourceInUseByAnotherResource
      - InUseSubnetCannotBeDeleted
      - has dependencies and cannot be deleted
      - has a dependent object
      - \b(?:Subnet|Network|SecurityGroup|Router)InUse\b
      - InUse(?:NetworkSecurityGroup|RouteTable)CannotBeDeleted
    role: cause
    reach: job
    owner: infrastructure
    shows: teardown-failed
    explains: [resources-leaked, teardown-failed]
    within: 30m
    meaning: Teardown could not delete a resource because another still depends on it, so both leak.
    next: Find why the dependent resource that it names was not deleted first.
    source: https://github.com/kubernetes/kubernetes/issues/16192
    matches: The network resource 'test' is already being used by 'test-firewall'
    ignores: Deleted [https://compute.example/networks/test].

  - id: cloud-delete-failed
    title: A cloud resource was not deleted
    pattern:
      - 'ERROR: \(gcloud\.[\w.-]+\.delete\) (?!.*(?:not found|Could not fetch resource:$))'
      - error deleting resources?, will retry
      - DELETE_FAILED
    priority: -2
    role: symptom
    reach: job
    owner: infrastructure
    shows: teardown-failed
    meaning: >-
      A delete call of the teardown failed. Unless a retry or a janitor removes the resource, it is left behind as a
      leak.
    next: Read the cloud's reason on this line or the next ones.
    source: https://github.com/eksctl-io/eksctl/issues/7589
    matches: "ERROR: (gcloud.container.clusters.delete) Some requests did not succeed:"
    ignores: "ERROR: (gcloud.compute.routes.delete) The route was not found"

  - id: resources-leaked
    title: The run leaked cloud resources
    finding: Teardown left[ {count}] cloud resources behind
    pattern:
      - (?<count>\d+) leaked resources
      - resources leaked while running tests
      - not making progress deleting resources
      - Failed to delete network '[^']+'\. Listing firewall-rules
    role: symptom
    reach: job
    shows: teardown-failed
    meaning: >-
      The harness compared the project's resources before and after the run, and teardown left some behind. The tests
      themselves may have passed.
    next: The lines that start with + list them. Find the test or the deletion that owned each.
    source: https://github.com/kubernetes/kubernetes/issues/129953
    matches: "Error: 3 leaked resources"
    ignores: Listing resources before the run

  - id: cloud-resource-missing
    title: A cloud resource does not exist
    pattern:
      - The resource '[^']+' was not found
      - \bInvalid(?:InstanceID|Volume|SubnetID|VpcID|Group|NetworkInterfaceID)\.NotFound
      - Code\W+Resource(?:Group)?NotFound
    priority: -3
    role: context
    reach: job
    meaning: >-
      The cloud has no resource of that name: it was never created, is already deleted, or is too new to be visible.
      Clean-up and existence checks print this routinely.
    next: If a step failed on it, look earlier for the call that should have created the resource.
    source: https://github.com/kubernetes/kubernetes/issues/28685
    matches: "googleapi: Error 404: The resource 'projects/p/zones/z/instances/vm-1' was not found, notFound"
    ignores: The resource 'projects/p/zones/z/instances/vm-1' is ready

  - id: metadata-server-failed
    title: The cloud's metadata server does not answer
    pattern:
      - (?:169\.254\.169\.254|metadata\.google\.internal)\S* .{0,60}(?:timeout|deadline exceeded|connection refused|no route to host).*
      - EC2MetadataError
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      A request for the machine's identity or token got no usable answer. A firewall or a hop limit keeps pods from the
      metadata server, or the machine is not in that cloud.
    next: See whether the program went on with other credentials. If not, check workload identity and the hop limit.
    source: https://github.com/kubernetes/kubernetes/issues/23570
    matches: 'Get "http://metadata.google.internal/computeMetadata/v1/instance/id": net/http: timeout awaiting response headers'
    ignores: Using metadata.google.internal for credentials

  - id: gcloud-partly-failed
    title: Part of a gcloud command failed
    pattern: 'ERROR: \(gcloud\.[\w.-]+\) Some requests did not succeed:'
    priority: -3
    role: context
    reach: job
    meaning: gcloud sent several requests and at least one was refused. This line is only the heading.
    next: The reasons follow on the next lines, each after a dash.
    source: https://github.com/tektoncd/plumbing/issues/186
    matches: "ERROR: (gcloud.compute.instances.list) Some requests did not succeed:"
    ignores: "WARNING: Some requests generated warnings:"

  - id: iap-tunnel-failed
    title: gcloud could not tunnel to a machine
    pattern: \(gcloud\.compute\.start-iap-tunnel\) Error while connecting
    priority: -2
    role: symptom
    reach: job
    shows: connection-failed
    meaning: >-
      ssh or scp went through Google's Identity-Aware Proxy, which refused the tunnel or could not reach the machine.
      gcloud takes that path for machines with no external address.
    next: >-
      Read the code in brackets, and check that the machine is up. While logs are dumped, it costs only that node's
      logs.
    source: https://github.com/kubernetes/kubernetes/issues/120500
    matches: "ERROR: (gcloud.compute.start-iap-tunnel) Error while connecting"
    ignores: gcloud compute start-iap-tunnel worker-1 22
