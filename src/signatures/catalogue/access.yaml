# Certificates, authentication, authorisation, admission and webhooks.
version: 1
signatures:
  - id: certificate-expired
    title: A certificate has expired or is not valid yet
    finding: A certificate has expired or is not valid yet
    pattern:
      - certificate has expired
      - "tls: expired certificate"
      - (?<=client certificate (?:in \S+ )?)is expired
      - Current certificate is expired
      - chain uses expired certificate
    unless: current time \S+ is before
    role: cause
    reach: cluster
    owner: infrastructure
    shows: request-denied
    explains: [request-denied, api-unreachable, webhook-failed, heartbeat-lost, image-failed, cluster-not-up]
    within: 30m
    meaning: "The certificate's validity period does not include now: it expired, or one machine's clock is wrong."
    next: Compare the two times in the message, then renew the certificate or fix the clock.
    source: https://github.com/kubernetes/minikube/issues/11960
    matches:
      - "x509: certificate has expired or is not yet valid: current time 2025-01-02T00:00:00Z is after 2025-01-01T00:00:00Z"
    ignores: Certificate expiration is 2026-01-01, rotation deadline is 2025-10-01

  - id: certificate-untrusted
    title: A certificate is signed by an unknown authority
    finding: "A TLS certificate is not trusted: unknown authority"
    pattern:
      - certificate signed by unknown authority
      - unable to get local issuer certificate
      - server certificate verification failed
    unless: failed calling (?:admission )?webhook
    role: cause
    reach: pod
    shows: request-denied
    explains: [webhook-failed, api-unreachable, image-failed, connection-failed, build-failed]
    meaning: >-
      The client does not trust the CA that signed the server's TLS certificate. The CA bundle is missing or stale, or
      a proxy intercepts the connection.
    next: Compare the client's CA bundle with the certificate's issuer.
    source: https://github.com/kubernetes-sigs/cluster-api-provider-azure/issues/5690
    matches: "tls: failed to verify certificate: x509: certificate signed by unknown authority"
    ignores: certificate signed by cluster CA

  - id: certificate-wrong-name
    title: A certificate does not cover the name
    finding: A TLS certificate does not cover the name or address in use
    pattern:
      - "x509: certificate is (?:valid for .*, not |not valid for any names)"
      - doesn't contain any IP SANs
      - relies on legacy Common Name
    role: cause
    reach: pod
    shows: request-denied
    explains: [webhook-failed, api-unreachable, connection-failed]
    meaning: The server's TLS certificate has no subject alternative name (SAN) for the host that the client asked for.
    next: Add the name to the certificate, or see whether the address now belongs to another server.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apiserver/pkg/util/x509metrics/server_cert_deprecations.go
    matches: "x509: certificate is valid for 10.0.0.1, not 192.0.2.1"
    ignores: certificate is valid for 365 days

  - id: tls-peer-rejected
    title: The other side rejected a TLS certificate
    pattern: "remote error: tls: (?:bad certificate|unknown certificate|certificate required|internal error|handshake failure)"
    priority: -1
    role: symptom
    reach: pod
    meaning: >-
      The TLS handshake failed over a certificate: the peer does not trust ours, or has none to serve. That is brief
      while a webhook's CA bundle or a kubelet's serving certificate is being issued.
    next: Read the other side's error, and look for unapproved certificate signing requests.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet.go
    matches: "http: TLS handshake error from 10.0.0.1:4100: remote error: tls: bad certificate"
    ignores: "http: TLS handshake error from 10.0.0.1:4100: EOF"

  - id: tls-protocol-mismatch
    title: One side speaks TLS and the other does not
    finding: One side speaks TLS and the other plain HTTP
    pattern:
      - server gave HTTP response to HTTPS client
      - first record does not look like a TLS handshake
      - HTTP request to an HTTPS server
    role: cause
    reach: pod
    explains: [image-failed, connection-failed]
    meaning: >-
      The client and the server disagree on HTTPS versus plain HTTP. For a local registry, the runtime has not been
      told that it is insecure.
    next: Check the scheme, the port and the registry's hosts.toml.
    source: https://github.com/kubernetes-sigs/kind/blob/fed268827e/site/content/docs/user/local-registry.md
    matches: "http: server gave HTTP response to HTTPS client"
    ignores: serving HTTPS on :443

  - id: token-audience-wrong
    title: A token was issued for another audience
    finding: The API server refuses a token that was issued for another audience
    pattern: token audiences .* is invalid for the target audiences
    priority: 1
    role: cause
    reach: pod
    shows: request-denied
    explains: [unauthenticated]
    meaning: A service account token names whom it is for, and the API server accepts only those in --api-audiences.
    next: Compare the audience of the pod's projected token with the server's, which the line gives.
    source: https://kubernetes.io/docs/concepts/security/service-accounts/#authenticating-credentials
    matches: '"Unable to authenticate the request" err="[invalid bearer token, token audiences [\"a\"] is invalid for the target audiences [\"b\"]]"'
    ignores: 'FLAG: --api-audiences="[]"'

  - id: unauthenticated
    title: The API server does not accept the credentials
    finding: The API server rejects the client's credentials
    pattern:
      - Unable to authenticate the request
      - You must be logged in to the server
      - server has asked for the client to provide credentials
      - (?:failed to list \S+|err=)[ "]Unauthorized
      - invalid bearer token
      - '\b(?:get|list|creat|delet|updat)\w* (?:the )?(?:pod|node|namespace|service|deployment|job)s?\b[^:]{0,80}: Unauthorized$'
      - '(?:error listing \w+|unable to upgrade connection|error|Error from server \(Unauthorized\)): Unauthorized\b'
      - service account token (?:has expired|has been invalidated)
    priority: -1
    role: symptom
    reach: pod
    shows: request-denied
    explains: [node-register-failed, heartbeat-lost]
    meaning: >-
      Authentication failed with 401 Unauthorized: the token or certificate is expired, is from another cluster, or
      belongs to a pod or service account that was deleted.
    next: The API server's log gives the reason. After a test's clean-up it is expected.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apiserver/pkg/endpoints/filters/authentication.go
    matches:
      - '"Unable to authenticate the request" err="[invalid bearer token, service account token has been invalidated]"'
      - "getting pod : Unauthorized"
    ignores:
      - '"Authenticated request" user="admin"'
      - "failed to fetch oauth token: Unauthorized"

  - id: kubelet-forbids-client
    title: kubelet refuses a request to its own API
    finding: kubelet[ on {node}] forbids {user} its API, which serves logs and exec
    pattern: ^"Forbidden" user="(?<user>[^"]+)" verb="\w+" resource="nodes"
    # Tests of kubelet's authorization use service accounts.
    unless: user="system:(?:serviceaccount|anonymous)
    components: [kubelet]
    role: cause
    reach: node
    shows: request-denied
    explains: [e2e-logs-not-fetched, exec-failed]
    meaning: >-
      kubelet asked the API server whether this client may use nodes/proxy or another of its subresources, and it may
      not. The API server is such a client when it fetches a log or runs a command in a pod.
    next: Check the groups in the client's certificate, and its binding to system:kubelet-api-admin.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/server/server.go
    matches: '"Forbidden" user="front" verb="get" resource="nodes" subresource(s)=["proxy"]'
    ignores: '"Forbidden" user="system:anonymous" verb="get" resource="nodes" subresource(s)=["proxy"]'

  - id: rbac-denied
    title: Authorization forbids the request
    finding: "User {user} is forbidden[ to {verb}][ {resource}][/{subresource}][ {unheld}]"
    pattern:
      - 'forbidden: User "(?<user>[^"]+)" cannot (?<verb>\w+) (?:resource "|path "|)(?<resource>[\w/.-]+)?'
      - '(?:user "(?<user>[^"]+)" \(groups=[^)]*\) )?is attempting to (?<verb>grant) RBAC (?<unheld>permissions not currently held)'
      - Forbidden \(user=(?:(?<user>[^,]+), verb=(?<verb>\w+), resource=(?<resource>[\w.]+)(?:, subresource\S*?=\[?(?<subresource>\w+))?)?
    unless: User "system:anonymous"
    priority: -1
    role: cause
    reach: pod
    shows: request-denied
    explains: [cache-sync-timeout, test-failed, container-died]
    harmlessAtStartup: true
    meaning: >-
      The client is authenticated, but no role gives it permission for this verb on this resource, or it is a node that
      asks for what is not its own. A new binding takes a moment to apply.
    next: Compare the user, verb, resource and namespace with the roles and bindings. For a node, check its name too.
    facts: [{ writesTo: [clusterrolebindings, clusterroles, rolebindings, roles] }]
    source: https://github.com/kubernetes/minikube/issues/11960
    matches:
      - 'secrets is forbidden: User "system:serviceaccount:shop:web" cannot list resource "secrets" in API group ""'
    ignores: 'RBAC: allowed by ClusterRoleBinding "web"'

  - id: anonymous-denied
    title: A request without credentials was refused
    finding: "[{component} ][on {node} ]has no credentials for the API server"
    pattern: 'forbidden: User "system:anonymous" cannot \w+ '
    priority: -1
    role: symptom
    reach: node
    shows: request-denied
    explains: [node-register-failed, heartbeat-lost]
    harmlessAtStartup: true
    meaning: >-
      The client sent no certificate or token, so RBAC gives it no permission. A new kubelet does this until its
      bootstrap certificate is issued.
    next: >-
      If it goes on, look for a pending CertificateSigningRequest, an expired bootstrap token or a proxy that drops
      client certificates.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubeapiserver/options/authentication.go
    matches: 'nodes "worker-1" is forbidden: User "system:anonymous" cannot get resource "nodes"'
    ignores: 'pods is forbidden: User "ann" cannot list resource "pods"'

  - id: authorizer-unreachable
    title: The authorization webhook could not be called
    finding: The authorization webhook cannot be called
    pattern: "Failed to make webhook authorizer request: (?!.*context canceled)"
    components: [kube-apiserver]
    role: cause
    reach: cluster
    owner: infrastructure
    shows: webhook-failed
    explains: [request-denied, api-failed]
    meaning: >-
      The API server got no answer from its authorization webhook. A request that no other authorizer allows then ends
      in an internal error.
    next: Check the server that the API server's authorization configuration names.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apiserver/plugin/pkg/authorizer/webhook/webhook.go
    matches: 'Failed to make webhook authorizer request: Post "https://10.0.0.9:8443/authorize": connect: connection refused'
    ignores: "Failed to make webhook authorizer request: context canceled"

  - id: webhook-unreachable
    title: An admission webhook could not be called
    finding: Admission webhook[ {webhook}] cannot be called
    pattern:
      - '[Ff]ailed calling (?:admission )?webhook(?: "(?<webhook>[^"]+)")?'
      - "failed to call webhook: "
      - AdmissionWebhook" failed to complete (?:mutation|validation) in
    unless: "x509: |failing open"
    role: cause
    reach: cluster
    shows: webhook-failed
    explains: [request-denied, api-failed, test-failed, controller-create-failed]
    meaning: >-
      The API server could not get an answer from an admission webhook, and so refused the request. The webhook's pod
      is not ready, has restarted or is unreachable.
    next: Check the webhook's pod and its Service's endpoints at this time. Set-up should wait until it serves.
    facts: [{ writesTo: [validatingwebhookconfigurations, mutatingwebhookconfigurations] }]
    source: https://github.com/kubernetes-sigs/kueue/issues/1658
    matches:
      - 'failed calling webhook "check.example.io": failed to call webhook: dial tcp 10.1.0.9:9443: connect: connection refused'
      - "failed to call webhook: context deadline exceeded"
    ignores: 'admission webhook "check.example.io" denied the request: replicas must be positive'

  - id: webhook-certificate
    title: An admission webhook's certificate is not accepted
    finding: The API server does not trust the certificate of webhook[ {webhook}]
    pattern: '[Ff]ailed calling (?:admission )?webhook(?: "(?<webhook>[^"]+)")?.*x509: .*'
    unless: failing open
    role: cause
    reach: cluster
    shows: webhook-failed
    explains: [request-denied, api-failed, test-failed, controller-create-failed]
    meaning: >-
      The API server reached the admission webhook but rejected its TLS certificate. The caBundle has not been injected
      yet, is stale, or the certificate has expired or names another Service.
    next: Compare the webhook configuration's caBundle with the serving certificate, and check the injector.
    facts: [{ writesTo: [validatingwebhookconfigurations, mutatingwebhookconfigurations] }]
    source: https://github.com/kubernetes-sigs/cluster-api-provider-azure/issues/5690
    matches: 'failed calling webhook "check.example.io": x509: certificate signed by unknown authority'
    ignores: 'failed calling webhook "check.example.io": context deadline exceeded'

  - id: webhook-failed-open
    title: An optional admission webhook was skipped
    pattern: Failed calling webhook, failing open
    role: context
    reach: cluster
    shows: webhook-failed
    meaning: >-
      An admission webhook did not answer, and its failurePolicy of Ignore let the request through unchecked and
      unmodified, perhaps after a delay.
    next: It matters if the object needed that webhook's changes.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apiserver/pkg/admission/plugin/webhook/mutating/dispatcher.go
    matches: "Failed calling webhook, failing open check.example.io: context deadline exceeded"
    ignores: "Failed calling webhook, failing closed check.example.io: context deadline exceeded"

  - id: webhook-denied
    title: An admission webhook or policy denied the request
    finding: Admission[ by {name}] denied the request
    pattern:
      - admission webhook "(?<name>[^"]+)" denied the request
      - ValidatingAdmissionPolicy '(?<name>[^']+)' .*denied request
    unless: rejected by webhook "[^"]+\.k8s\.io"
    role: symptom
    reach: pod
    shows: request-denied
    meaning: >-
      The admission webhook or policy ran, and rejected the object for the reason that follows. Validation tests do
      this on purpose.
    next: Fix the object, or look for a policy left behind by another test.
    facts: [{ writesTo: [validatingwebhookconfigurations, mutatingwebhookconfigurations] }]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apiserver/pkg/admission/plugin/webhook/errors/statuserror.go
    matches: 'admission webhook "check.example.io" denied the request: replicas must be positive'
    ignores: failed calling webhook "check.example.io"

  - id: conversion-webhook-failed
    title: A CRD's conversion webhook failed
    finding: A CRD's conversion webhook cannot be called
    pattern: conversion webhook for .* failed
    role: cause
    reach: cluster
    shows: webhook-failed
    explains: [api-failed, cache-sync-timeout, namespace-stuck]
    meaning: >-
      The API server needs a webhook to convert this custom resource between versions, and the call failed. Lists and
      watches of it fail, which also stalls garbage collection.
    next: Check the webhook's pod, and that it was not removed before its CRD.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/conversion/webhook_converter.go
    matches: 'conversion webhook for example.io/v1, Kind=Widget failed: service "hooks" not found'
    ignores: conversion webhook registered

  - id: aggregated-api-unavailable
    title: An aggregated API is unavailable
    finding: The aggregated API[ {api}] does not answer
    pattern:
      - 'unable to retrieve the complete list of server APIs(?:: (?<api>[\w.-]+/\w+))?'
      - couldn't get resource list for
      - stale GroupVersion discovery
      - failing or missing response from
      - FailedDiscoveryCheck
      - failed to discover some groups
      - loading OpenAPI spec for "[^"]+" failed
      - unable to handle the request \((?:get|list) \w+\.[\w.]*metrics\.k8s\.io
      - 'failed to download v\w+\.[\w.-]+: '
      - '\bv\d\w*\.[\w.-]+ failed with: '
      - failed to retrieve openAPI spec, http error
      - no response from https://\S+/apis/
      - Metrics API not available
      - False \((?:MissingEndpoints|ServiceNotFound|EndpointsNotFound)\)
      - 'AggregationController: action for item \S+ Rate Limited Requeue'
      - Discovery failed for some groups
      - no RequestInfo found in the context
    role: symptom
    reach: cluster
    shows: webhook-failed
    explains: [namespace-stuck, hpa-no-metrics]
    harmlessAtStartup: true
    meaning: >-
      An APIService, often metrics-server's, is registered but its backend does not answer, so discovery is incomplete.
      Namespace deletion and garbage collection stall on it.
    next: Check the APIService's Available condition and the pod behind it.
    facts: [{ writesTo: [apiservices] }]
    source: https://github.com/kubernetes-sigs/metrics-server/issues/157
    matches:
      - "unable to retrieve the complete list of server APIs: custom.example.io/v1: the server is currently unable to handle the request"
      - "failed to download v1.usage.x-shop.io: resource not found"
    ignores: Adding GroupVersion metrics.k8s.io v1beta1 to ResourceManager

  - id: pod-security-denied
    title: Pod Security admission refused the pod
    finding: Pod Security admission refuses the pod
    pattern:
      - violates PodSecurity "
      - unable to validate against any (?:pod security policy|security context constraint)
    role: cause
    reach: pod
    owner: test
    shows: request-denied
    explains: [controller-create-failed, test-failed]
    meaning: >-
      The pod asks for more privileges than its namespace's security level or policy allows, so it was not created.
    next: Change the pod's securityContext, or the namespace's pod-security labels.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/pod-security-admission/admission/admission.go
    matches: 'pods "web" is forbidden: violates PodSecurity "restricted:latest": privileged'
    ignores: 'Warning: would violate PodSecurity "restricted:latest": privileged'

  - id: resource-quota-exceeded
    title: A ResourceQuota or LimitRange refuses the object
    finding: "Refused by a quota or LimitRange[ ({quota})][: it asks for {requested}]"
    pattern:
      - usage per (?:Container|Pod) is \S+ but
      - 'forbidden: (?:exceeded|failed|status unknown for) quota(?:: (?<quota>[\w.-]+))?(?:, requested: (?<requested>\S+),)?'
    role: cause
    reach: pod
    owner: test
    shows: request-denied
    explains: [controller-create-failed, test-failed]
    meaning: >-
      The object would go over the namespace's ResourceQuota, lacks a request or limit that the quota demands, or is
      outside its LimitRange. This is not the cloud's quota.
    next: Compare requested, used and limited in the message. Quota tests provoke it on purpose.
    facts: [{ writesTo: [resourcequotas, limitranges] }]
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/staging/src/k8s.io/apiserver/pkg/admission/plugin/resourcequota/controller.go
    matches: 'pods "web" is forbidden: exceeded quota: small, requested: cpu=2, used: cpu=1, limited: cpu=2'
    ignores: "Quota 'CPUS' exceeded. Limit: 24.0"

  - id: service-account-missing
    title: The pod's service account does not exist
    finding: Service account[ {name}] does not exist
    pattern:
      - (?:error looking up service account|failed to fetch token).*serviceaccounts? "(?!default")(?<name>[^"]+)" not found
    role: cause
    reach: pod
    owner: test
    shows: object-missing
    explains: [controller-create-failed, volume-failed]
    meaning: The pod names a service account that is missing, so it cannot be created or cannot get its token.
    next: Check the order of set-up, and whether the namespace was being deleted.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/token/token_manager.go
    matches: 'error looking up service account shop/builder: serviceaccount "builder" not found'
    ignores: 'error looking up service account shop/default: serviceaccount "default" not found'

  - id: csr-not-signed
    title: Kubelet's certificate request is not signed
    pattern:
      - no serving certificate available for the kubelet
      - "[Cc]ertificate request was not signed"
      - No valid client certificate is found
      - Failed while requesting a signed certificate from the (?:master|control plane)$
      - "cannot create certificate signing request: Unauthorized"
    role: symptom
    reach: node
    explains: [kubelet-unreachable]
    harmlessAtStartup: true
    meaning: >-
      Kubelet has no certificate yet: its signing request was refused or is still pending. Without a client certificate
      it cannot register; without a serving one, logs, exec and metrics fail.
    next: >-
      List the certificate signing requests. Serving requests need an approver of their own; client requests need a
      valid bootstrap token.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/kubelet.go
    matches:
      - "http: TLS handshake error from 10.0.0.2:4000: no serving certificate available for the kubelet"
      - "Certificate request was not signed: timed out waiting for the condition"
    ignores: Certificate rotation is enabled

  - id: node-restriction-denied
    title: A kubelet may not change that object
    pattern: 'is forbidden: node "[^"]+" (?:is not allowed to|can only|cannot modify)'
    priority: -1
    role: symptom
    reach: node
    meaning: >-
      The NodeRestriction admission plugin lets a kubelet change only its own Node and pods, and only some labels. Often
      the node's name differs from the one in its certificate.
    next: Compare kubelet's node name and labels with its client certificate.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/plugin/pkg/admission/noderestriction/admission.go
    matches: 'nodes "a" is forbidden: node "b" is not allowed to modify node "a"'
    ignores: node "b" is allowed to modify node "b"

  - id: watch-not-permitted
    title: An informer may list a resource but not watch it
    pattern: Failed to watch \S+ unknown \(get [\w.-]+\)
    priority: -1
    role: symptom
    reach: pod
    shows: request-denied
    meaning: >-
      The API server refused the watch, and older clients show that refusal as "unknown". Mostly the role lacks the verb
      watch. The informer lists again and again, so it sees changes late.
    next: Add watch to the role for that resource. Just after the API server starts, it passes by itself.
    source: https://github.com/kubernetes/kubernetes/pull/86084
    matches: "Failed to watch *v1.Namespace: unknown (get namespaces)"
    ignores: Listing and watching *v1.Namespace

  - id: token-refresh-failed
    title: Kubelet could not renew a pod's service account token
    pattern: Couldn't update token
    priority: -3
    role: context
    reach: pod
    meaning: The request for a fresh token failed, and kubelet keeps the old one for as long as it is valid.
    next: If it repeats until the token expires, the pod's API calls become Unauthorized. Read the error.
    source: https://github.com/kubernetes/kubernetes/blob/v1.36.2/pkg/kubelet/token/token_manager.go
    matches: '"Couldn''t update token" err="request refused" cacheKey="web"'
    ignores: Updated token
