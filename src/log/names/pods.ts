import type { Entity } from "../../model/entry";
import { END, entity, ID, NAME, NAMESPACE, one, pod, rule, type Rule, START, UID, UNQUOTED_NAME } from "./rule";

const CGROUP_UID = "[0-9a-f]{8}(?:[_-][0-9a-f]{4}){3}[_-][0-9a-f]{12}|[0-9a-f]{32}";
const NOT_A_WORD = String.raw`(?!(?:to|is|in|was|and|for|with|has|not|of|on|from|as|or|found|running|[a-z]+ed)\b(?!-))`;
/** cAdvisor and Docker have namespaces of their own. */
const NOT_A_RUNTIME = String.raw`(?!(?:containerd|crio|docker|moby)["'])`;
const BEFORE_DIGEST = [
  "sha256.|overlay2?/|layers/|csi[/-].{0,80}|\\.(?:gz|zip) ",
  "(?:[Dd]igest|[Hh]ash|[Ss]um|[Ii]mage(?:ID|Ref| with ID)?).{1,3}",
].join("|");
const BEFORE_SANDBOX = [
  String.raw`[Ss]andbox(?:[ _]?(?:ID|Id|id))?(?: for| container| with id| \(already stopped\))?"?[=: ] ?\[?"?`,
  String.raw`SandboxID=\{"?Type"?:"?[\w-]+"?[, ]"?ID"?:"?`,
  "sandboxes[/-]|INFRA_CONTAINER_ID=",
].join("|");

/** The names that runtimes, network plugins and older kubelets build from a pod's name, namespace and UID. */
const COMPOUND_NAMES: Rule[] = [
  rule("PodSandboxMetadata", String.raw`Metadata\{Name:(${NAME}),Uid:([\w-]+),Namespace:(${NAMESPACE})`, sandboxOwner),
  rule('uid:"', String.raw`name:"(${NAME})" +uid:"([\w-]+)" +namespace:"(${NAMESPACE})"`, sandboxOwner),
  rule("/pods/", `/pods/(${NAMESPACE})_(${NAME})_(${UID})`, (namespace, name, uid) =>
    sandboxOwner(name, uid, namespace),
  ),
  rule(
    "_",
    String.raw`(?<![a-zA-Z0-9./-])(${NAME})_(${NAMESPACE})(?:_(${UID})_\d| ?\((${UID})\))`,
    (name, namespace, uid, bracketedUid) => sandboxOwner(name, uid || bracketedUid, namespace),
  ),
  rule("/containers/", `/containers/(${NAME})_(${NAMESPACE})_${NAMESPACE}-${ID}`, nameFirst),
  rule("_", `\\bpod "?(${NAME})_(${NAMESPACE})["\\s]`, nameFirst),
  rule("/", `(?:ontainer|andbox) ${ID}(?::| with infra container:) (${NAMESPACE})/(${NAME})/`, pod),
  rule("&{Name:", `&\\{Name:(${NAME}) Namespace:(${NAMESPACE}) ID:(${ID})`, (name, namespace, id) => [
    ...pod(namespace, name),
    ...entity("sandbox", id),
  ]),
  rule("K8S_POD", `K8S_POD_NAMESPACE=(${NAMESPACE});K8S_POD_NAME=(${NAME})`, pod),
];

const SENTENCES: Rule[] = [
  rule("/", `\\b[Pp]ods?:? ["'[]?${NOT_A_WORD}(${NAMESPACE})"?/"?(${NAME})${END}`, pod),
  rule("Successfully assigned", `assigned (${NAMESPACE})/(${NAME}) to (${NAME})`, (namespace, name, node) => [
    ...pod(namespace, name),
    ...entity("node", node),
  ]),
  rule(
    " namespace| ns",
    `\\b[Pp]od:? ["']?${NOT_A_WORD}(${NAME})["']? (?:in|from) (?:the )?(?:namespace|ns):? ["']?(${NAMESPACE})${END}`,
    nameFirst,
  ),
  rule("od", `\\b[Pp]ods?:? (?:["'](?!${UID})(${NAME})["'](?!/)|${UNQUOTED_NAME})`, one("pod")),
  rule("pod/|pods/", `${START}pods?/${UNQUOTED_NAME}`, one("pod")),
  rule("event for", String.raw`event for (${NAME}): \{(?:kubelet (?!\1\})|default-scheduler)`, one("pod")),
  rule("amespace", `\\b[Nn]amespaces?:? (?:["']${NOT_A_RUNTIME}(${NAMESPACE})["']|${UNQUOTED_NAME})`, (quoted, bare) =>
    bare.includes(".") ? [] : entity("namespace", quoted || bare),
  ),
  // The e2e framework ends a namespace's name with a number, which tells `volume-1234/web` from a path.
  rule("/", `(?<![^\\s"])([a-z][a-z-]{1,56}-\\d{3,4})/${NAME}${END}`, one("namespace")),
  rule("ode", `${START}[Nn]odes?:? (?:["'](${NAME})["']|${UNQUOTED_NAME})`, one("node")),
  rule("node/|nodes/", `${START}nodes?/${UNQUOTED_NAME}`, one("node")),
  rule("{kubelet |system:node:", String.raw`\{kubelet (${NAME})\}|system:node:(${NAME})`, one("node")),
];

/** A UUID counts only where the text says that it is a pod's. Requests, volumes and other objects have them too. */
const UIDS: Rule[] = [
  rule(
    "od|UID",
    `(?:\\b[Pp]od_?(?:UID|Uid|uid|ID)"?[=:] ?"?|\\bpod "?|" for "|\\(UID: "|/pods/|POD_UID=)(${UID})(?![\\w-])`,
    one("uid"),
  ),
  rule("Type", `\\bID"?:"?(${UID})"?,? ?"?Type`, one("uid")),
  rule("kubepods", `(?:kubepods|burstable|besteffort)[/_-]pod(${CGROUP_UID})(?![0-9a-f])`, (uid) =>
    entity("uid", uid.replaceAll("_", "-")),
  ),
  rule("kubernetes.io/", `\\.io/(?:projected|secret|configmap|empty-dir|host-path|downward-api)/(${UID})-`, one("uid")),
];

const RUNTIME_IDS: Rule[] = [
  rule("andbox|INFRA_", `(?:${BEFORE_SANDBOX})(${ID})`, one("sandbox")),
  rule("reserve sandbox name", `is reserved for "(${ID})`, one("sandbox")),
  rule("reserving pod name", `for id (${ID})`, one("sandbox")),
  rule("andbox k8s_", String.raw`_\d+\((${ID})`, one("sandbox")),
  // A checksum stands two spaces before its file's name.
  rule("", String.raw`\b(${ID})(?!  \S)(?<!(?:${BEFORE_DIGEST}).{64})`, one("container")),
];

/** How pods and what surrounds them are spelled outside structured fields. */
export const POD_RULES: Rule[] = [...COMPOUND_NAMES, ...SENTENCES, ...UIDS, ...RUNTIME_IDS];

function sandboxOwner(name: string, uid: string, namespace: string): Entity[] {
  return [...pod(namespace, name), ...entity("uid", uid)];
}

function nameFirst(name: string, namespace: string): Entity[] {
  return pod(namespace, name);
}
