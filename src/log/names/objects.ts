import type { Entity } from "../../model/entry";
import { END, entity, kindOfResource, NAME, NAMESPACE, object, one, pod, rule, type Rule, START, UID } from "./rule";

const OBJECT_NAME = String.raw`[a-z0-9](?:[\w.:-]{0,251}\w)?`;
const KINDS = [
  "Pod|Node|Namespace|Service|Secret|ConfigMap|ServiceAccount|Lease|Deployment|ReplicaSet|DaemonSet|StatefulSet",
  "Job|CronJob|PersistentVolumeClaim|PersistentVolume|PVC|PV|StorageClass|EndpointSlice|Endpoints|ResourceClaim",
  "Machine|NodeClaim|NodePool|Workload",
].join("|");
/** Each kind as Go spells it, in camel case and in lower case. */
const KIND = [...new Set(KINDS.split("|").flatMap((kind) => [kind, kind.replace(/^./, lower), lower(kind)]))].join("|");
const REFERENCE = `(?:(${NAMESPACE})/)?(${NAME})`;
const IMAGE = String.raw`[a-z0-9][\w.:/@-]{0,400}\w`;
/** How the API server goes on after `resource "name`. */
const REFUSALS = '" not found|" already exists|" is forbidden|": the object';

/** Fields that say what a structured line is about. */
export const SUBJECT_RULES: Rule[] = [
  rule(' kind="', `bject="${REFERENCE}"(?: fieldPath="[^"]*")? kind="(\\w+)"`, (namespace, name, kind) =>
    object(kind, namespace, name),
  ),
  rule("od", `${START}(?:[Pp]od|podName|pod_name)"?[=:] ?"${REFERENCE}"`, pod),
  rule("pod=", `${START}pod=(${NAMESPACE})/(${NAME})${END}`, pod),
  rule("ods=", String.raw`\b[Pp]ods=(?:\[([^[\]]*)\]|"([^"]*)")`, (list, quoted) =>
    [...(list || quoted).matchAll(LISTED_POD)].flatMap(([, namespace = "", name = ""]) => pod(namespace, name)),
  ),
  rule('{"name', String.raw`\b([Pp]od)"?[=:] ?\{("name[^{}]{1,400})\}`, referenced),
  rule("bjectRef", String.raw`(?:objectRef=|ObjectReference)\{([^{}]{1,600})\}`, (members) => {
    const kind = member(members, "kind") || kindOfResource(member(members, "resource"));
    return inNamespace(kind, member(members, "namespace"), member(members, "name"));
  }),
];

const FIELDS: Rule[] = [
  rule('"', `${START}(${KIND})(?:Name)?"?[=:] ?"${REFERENCE}"`, object),
  rule('{"name', String.raw`\b(${KIND})"?[=:] ?\{("name[^{}]{1,400})\}`, referenced),
  rule('Pod="|victim="|preemptor="', `(?:[a-z]Pod|victim|preemptor)="(${NAMESPACE})/(${NAME})"`, pod),
  rule("node", `${START}(?:node|nodeName|node_name)=(${NAME})${END}`, one("node")),
  rule("amespace=", `${START}(?:namespace=(?!moby)|podNamespace=")(${NAMESPACE})${END}`, one("namespace")),
];

const API_REQUESTS: Rule[] = [
  rule(
    "/api",
    String.raw`/(?:api/v1|apis/[a-z0-9.-]+/v\w+)/(?:watch/)?(?:namespaces/(${NAMESPACE})(?:/|\b))?` +
      String.raw`(?:([a-z]+)(?:/(${OBJECT_NAME})|\?[^\s"]{0,200}?metadata\.name(?:%3D|=)(${NAME}))?)?`,
    // A request that the API server passes on names a port after the object.
    (namespace, resource, name, selected) =>
      inNamespace(kindOfResource(resource), namespace, name.replace(/:\d+$/, "") || selected),
  ),
  // The API server passes these on to the pod's kubelet.
  rule(
    "/containerLogs/|/exec/|/attach/|/portForward/",
    String.raw`:\d+/(?:containerLogs|exec|attach|portForward)/(${NAMESPACE})/(${NAME})`,
    pod,
  ),
  rule(
    REFUSALS,
    String.raw`${START}([a-z]{3,40}(?:\.[a-z0-9.-]{1,80})?) "(${OBJECT_NAME})(?:${REFUSALS})`,
    (resource, name) => {
      const kind = kindOfResource(resource);
      return NOT_KINDS.has(kind) || WHOLE_UID.test(name) ? [] : object(kind, "", name);
    },
  ),
  rule(
    '" is invalid',
    String.raw`${START}([A-Z]\w{2,40})(?:\.[a-z0-9.-]{1,80})? "(${OBJECT_NAME})" is invalid`,
    (kind, name) => object(kind, "", name),
  ),
];

const SENTENCES: Rule[] = [
  rule("/", `\\b(?![Pp]od|[Nn]ode |[Nn]amespace)(${KIND}) "?(${NAMESPACE})"?/"?(${NAME})${END}`, object),
  rule('" in namespace "', `\\b(${KIND}) "(${NAME})" in namespace "(${NAMESPACE})"`, (kind, name, namespace) =>
    object(kind, namespace, name),
  ),
  rule("PersistentVolume ", `\\bPersistentVolume "?(?=[a-z\\d]+-)(${NAME})`, (name) =>
    object("PersistentVolume", "", name),
  ),
  rule('"/"', `object[ -]"(${NAMESPACE})"/"${NAME}"`, one("namespace")),
  rule("webhook", `\\bwebhook "(${NAME})"|calling webhook, failing \\w+ (${NAME})`, (quoted, bare) =>
    object("webhook", "", quoted || bare),
  ),
  rule(".svc", `(?<![\\w.-])(${NAMESPACE})\\.(${NAMESPACE})\\.svc\\b`, (name, namespace) =>
    object("service", namespace, name),
  ),
  rule("for service", `for service "${REFERENCE}"`, (namespace, name) => object("service", namespace, name)),
  rule("mage|reference", `(?:[Ii]mage(?:Name)?"?[=: ] ?|resolve reference )"(${IMAGE})"`, one("image")),
  rule("image", `(?:[Pp]ull(?:ing|ed)? image:? |\\bimage=)(?=[\\w.-]{1,100}[/:]\\w)(${IMAGE})`, one("image")),
  rule("ImageDelete", `ImageDelete event (?:&ImageDelete\\{Name:|name:")(?!sha256:)(${IMAGE})`, one("image")),
];

/** How Kubernetes objects and images are spelled. */
export const OBJECT_RULES: Rule[] = [...FIELDS, ...API_REQUESTS, ...SENTENCES];

const LISTED_POD = new RegExp(`${START}(${NAMESPACE})/(${NAME})`, "g");
const WHOLE_UID = new RegExp(`^(?:${UID}|[0-9a-f]{64})$`);
/** Things that are "not found" in the API server's wording without being its objects. */
const NOT_KINDS = new Set(
  "container sandbox image key file volume name task snapshot plugin driver user for command path network".split(" "),
);

function referenced(kind: string, members: string): Entity[] {
  return object(kind, member(members, "namespace"), member(members, "name"));
}

function inNamespace(kind: string, namespace: string, name: string): Entity[] {
  const named = kind === "namespace" || kind === "node" ? object(kind, "", name) : object(kind, namespace, name);
  return [...(kind ? named : []), ...entity("namespace", namespace)];
}

/** Reads a member of a flat struct, printed as JSON, by logr or by Go. */
function member(members: string, key: string): string {
  return new RegExp(`\\b${key}"?[=:] ?"?([\\w.:-]*)`, "i").exec(members)?.[1] ?? "";
}

function lower(text: string): string {
  return text.toLowerCase();
}
