import type { Entity } from "../../model/entry";
import { END, entity, kindOfResource, NAME, NAMESPACE, object, rule, type Rule, START, UID } from "./rule";

const OBJECT_NAME = String.raw`[a-z0-9][\w.:-]{0,252}`;
const KINDS = [
  "Pod|Node|Namespace|Service|Secret|ConfigMap|ServiceAccount|Lease|Deployment|ReplicaSet|DaemonSet|StatefulSet",
  "Job|CronJob|PersistentVolumeClaim|PersistentVolume|PVC|PV|StorageClass|EndpointSlice|Endpoints|ResourceClaim",
  "Machine|NodeClaim|NodePool|Workload",
].join("|");
/** Each kind as Go spells it, in camel case and in lower case. */
const KIND = [
  ...new Set(KINDS.split("|").flatMap((kind) => [kind, kind.replace(/^./, lower), lower(kind)])),
].join("|");
const REFERENCE = `(?:(${NAMESPACE})/)?(${NAME})`;
const IMAGE = String.raw`[a-z0-9][\w.:/@-]{1,400}`;

/** Fields that say what a structured line is about. */
export const SUBJECT_RULES: Rule[] = [
  rule(`\\b(?:object|involvedObject)="${REFERENCE}"(?: fieldPath="[^"]*")? kind="(\\w+)"`, (namespace, name, kind) =>
    object(kind, namespace, name),
  ),
  rule(`${START}"?([Pp]od|podName|pod_name)"?[=:] ?"${REFERENCE}"`, (_key, namespace, name) =>
    object("pod", namespace, name),
  ),
  rule(`${START}pod=(${NAMESPACE})/(${NAME})${END}`, (namespace, name) => object("pod", namespace, name)),
  rule(String.raw`\bpods=\[([^\]]*)\]`, (list) =>
    [...list.matchAll(LISTED_POD)].flatMap(([, namespace = "", name = ""]) => object("pod", namespace, name)),
  ),
  rule(String.raw`\b([Pp]od)"?[=:] ?\{("name[^{}]{1,400})\}`, referenced),
];

/** How Kubernetes objects and images are spelled. */
export const OBJECT_RULES: Rule[] = [
  rule(`${START}"?(${KIND})(?:Name)?"?[=:] ?"${REFERENCE}"`, object),
  rule(String.raw`\b(${KIND})"?[=:] ?\{("name[^{}]{1,400})\}`, referenced),
  rule(`${START}(?:node|nodeName|node_name)=(${NAME})${END}`, (name) => entity("node", name)),
  rule(`${START}namespace=(?!moby)(${NAMESPACE})${END}`, (name) => entity("namespace", name)),
  rule(String.raw`(?:objectRef=|ObjectReference)\{([^{}]{1,600})\}`, (members) => {
    const kind = member(members, "kind") || kindOfResource(member(members, "resource"));
    return inNamespace(kind, member(members, "namespace"), member(members, "name"));
  }),
  rule(
    String.raw`/(?:api/v1|apis/[a-z0-9.-]+/v\w+)/(?:watch/)?(?:namespaces/(${NAMESPACE})(?:/|\b))?` +
      String.raw`(?:([a-z]+)(?:/(${OBJECT_NAME})|\?[^\s"]{0,200}?metadata\.name(?:%3D|=)(${NAME}))?)?`,
    (namespace, resource, name, selected) => inNamespace(kindOfResource(resource), namespace, name || selected),
  ),
  rule(
    String.raw`${START}([a-z]{3,40}(?:\.[a-z0-9.-]{1,80})?) "(${OBJECT_NAME})"(?: not found| already exists| is forbidden|: the object)`,
    (resource, name) => {
      const kind = kindOfResource(resource);
      return NOT_KINDS.has(kind) || WHOLE_UID.test(name) ? [] : object(kind, "", name);
    },
  ),
  rule(`\\b(${KIND}) "?(${NAMESPACE})"?/"?(${NAME})${END}`, object),
  rule(`\\b(${KIND}) "(${NAME})" in namespace "(${NAMESPACE})"`, (kind, name, namespace) =>
    object(kind, namespace, name),
  ),
  rule(`object[ -]"(${NAMESPACE})"/"(${NAME})"`, (namespace) => entity("namespace", namespace)),
  rule(`\\bwebhook "(${NAME})"|calling webhook,? (?:failing \\w+ )(${NAME})`, (quoted, bare) =>
    object("webhook", "", quoted || bare),
  ),
  rule(`(?<![\\w.-])(${NAMESPACE})\\.(${NAMESPACE})\\.svc\\b`, (name, namespace) => object("service", namespace, name)),
  rule(`for service "${REFERENCE}"`, (namespace, name) => object("service", namespace, name)),
  rule(`(?:[Ii]mage(?:Name)?"?[=: ] ?|resolve reference |PullImage )"(${IMAGE})"`, image),
  rule(`(?:[Pp]ull(?:ing|ed)? image:? |\\bimage=)((?=[\\w.-]{1,100}[/:]\\w)${IMAGE})`, image),
];

const LISTED_POD = new RegExp(`${START}(${NAMESPACE})/(${NAME})`, "g");
const WHOLE_UID = new RegExp(`^(?:${UID}|[0-9a-f]{64})$`);
/** Things that are "not found" in the API server's wording without being its objects. */
const NOT_KINDS = new Set(
  "container sandbox image key file volume name task snapshot plugin driver user for command path".split(" "),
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

function image(reference: string): Entity[] {
  return entity("image", reference.replace(/[.:]$/, ""));
}

function lower(text: string): string {
  return text.toLowerCase();
}
