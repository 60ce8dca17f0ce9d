import { END, entity, ID, NAME, NAMESPACE, pod, rule, type Rule, START, UID } from "./rule";

const CGROUP_UID = "[0-9a-f]{8}(?:[_-][0-9a-f]{4}){3}[_-][0-9a-f]{12}|[0-9a-f]{32}";
/** In a sentence, only a digit or a dash tells a name from the next word. */
const UNQUOTED_NAME = String.raw`(?=[a-z.]{0,63}[\d-])(?![\d.]+\b(?!-)|\d+m?s\b)(${NAME})${END}`;
const NOT_A_WORD = "(?!(?:to|is|in|was|and|for|with|has|not|that|because|of|on|from|as|or)\\b(?!-))";

/** How pods, their UIDs, sandboxes and containers are spelled. */
export const POD_RULES: Rule[] = [
  // The runtime's and the older kubelet's own names.
  rule(
    String.raw`PodSandboxMetadata\{Name:(${NAME}),Uid:([\w-]+),Namespace:(${NAMESPACE})`,
    (name, uid, namespace) => [...pod(namespace, name), ...entity("uid", uid)],
  ),
  rule(`name:"(${NAME})" +uid:"([\\w-]+)" +namespace:"(${NAMESPACE})"`, (name, uid, namespace) => [
    ...pod(namespace, name),
    ...entity("uid", uid),
  ]),
  rule(String.raw`/pods/(${NAMESPACE})_(${NAME})_(${UID})`, (namespace, name, uid) => [
    ...pod(namespace, name),
    ...entity("uid", uid),
  ]),
  rule(
    String.raw`(?<![a-zA-Z0-9./-])(${NAME})_(${NAMESPACE})(?:_(${UID})_\d| ?\((${UID})\))`,
    (name, namespace, uid, bracketedUid) => [...pod(namespace, name), ...entity("uid", uid || bracketedUid)],
  ),
  rule(String.raw`/containers/(${NAME})_(${NAMESPACE})_${NAMESPACE}-(${ID})`, (name, namespace, id) => [
    ...pod(namespace, name),
    ...entity("container", id),
  ]),
  rule(`\\bpod "(${NAME})_(${NAMESPACE})"`, (name, namespace) => pod(namespace, name)),
  rule(`(?:ontainer|andbox) ${ID}(?::| with infra container:) (${NAMESPACE})/(${NAME})/`, pod),
  rule(`&\\{Name:(${NAME}) Namespace:(${NAMESPACE}) ID:(${ID})`, (name, namespace, id) => [
    ...pod(namespace, name),
    ...entity("sandbox", id),
  ]),
  rule(`K8S_POD_NAMESPACE=(${NAMESPACE});K8S_POD_NAME=(${NAME})`, pod),

  // Sentences.
  rule(`\\b[Pp]ods?:? ["'[]?(${NAMESPACE})"?/"?(${NAME})${END}`, pod),
  rule(`Successfully assigned (${NAMESPACE})/(${NAME}) to (${NAME})`, (namespace, name, node) => [
    ...pod(namespace, name),
    ...entity("node", node),
  ]),
  rule(
    `\\b[Pp]od:? ["']?${NOT_A_WORD}(${NAME})["']? (?:in|from) (?:the )?(?:namespace|ns):? ["']?(${NAMESPACE})${END}`,
    (name, namespace) => pod(namespace, name),
  ),
  rule(`\\b[Pp]ods?:? (?:["'](?!${UID})(${NAME})["'](?!/)|(?!${UID})${UNQUOTED_NAME})`, (quoted, bare) =>
    pod("", quoted || bare),
  ),
  rule(String.raw`${START}pods?/(${NAME})${END}`, (name) => pod("", name)),
  rule(String.raw`event for (${NAME}): \{(?:kubelet (?!\1\})|default-scheduler)`, (name) => pod("", name)),
  rule(`\\b[Nn]amespaces?:? (?:["'](${NAMESPACE})["']|${UNQUOTED_NAME})`, (quoted, bare) =>
    bare.includes(".") ? [] : entity("namespace", quoted || bare),
  ),
  rule(`\\b[Nn]odes?:? (?:["'](${NAME})["']|${UNQUOTED_NAME})`, (quoted, bare) => entity("node", quoted || bare)),
  rule(String.raw`\{kubelet (${NAME})\}|${START}nodes?/(${NAME})${END}|system:node:(${NAME})`, (...names) =>
    entity("node", names.join("")),
  ),

  // UIDs count only where the text says that they are a pod's.
  rule(`(?:\\b[Pp]od_?(?:UID|Uid|uid|ID)"?[=:] ?"?|\\bpod "?|\\(UID: "|/pods/|POD_UID=)(${UID})`, (uid) =>
    entity("uid", uid),
  ),
  rule(String.raw`\bID"?:"?(${UID})"?,? ?"?Type|PodLifecycleEvent\{ID:"(${UID})`, (uid, oldUid) =>
    entity("uid", uid || oldUid),
  ),
  rule(String.raw`[/_-]pod(${CGROUP_UID})(?![0-9a-f])(?<=(?:pods|burstable|besteffort).{36,40})`, (uid) =>
    entity("uid", uid.replaceAll("_", "-")),
  ),
  rule(String.raw`kubernetes\.io/(?:projected|secret|configmap|empty-dir|host-path|downward-api)/(${UID})-`, (uid) =>
    entity("uid", uid),
  ),

  rule(`(?:[Ss]andbox(?:[ _]?(?:ID|Id|id))?(?: for| container| name| with id)?"?[=: ] ?"?)(${ID})`, (id) =>
    entity("sandbox", id),
  ),
  rule(`(?:is reserved for "|INFRA_CONTAINER_ID=)(${ID})(?<!container name.{0,900})`, (id) => entity("sandbox", id)),
  rule(
    String.raw`(?<![0-9A-Za-z])(${ID})(?<!(?:sha256[:/=-]|overlay2?/|layers/|[Dd]igest.{1,3}|[Hh]ash.{1,3}|[Ii]mage(?:ID|Ref)?.{1,3}|csi/.{0,80}|csi-|[Ss]um.{1,3}).{64})`,
    (id) => entity("container", id),
  ),
];
