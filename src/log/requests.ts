import { kindOfResource } from "./names/rule";

/** A line of the API server's request log or audit log. */
export interface Request {
  /** As the audit log spells it: `get`, `list`, `watch`, `create`, `update`, `patch`, `delete`… */
  verb: string;
  /** Singular and lower case. Null for a path that is no resource, such as `/healthz`. */
  kind: string | null;
  namespace: string | null;
  name: string | null;
  subresource: string | null;
  path: string;
  /** Only the audit log knows the user. */
  user: string | null;
  /** The program that sent it, from its user agent. */
  client: string | null;
  /** Which of that program's controllers or tests. */
  part: string | null;
  status: number | null;
  error: string | null;
}

const VERB = /\bverb="(\w+)"|^([A-Z]+) \//;
const PATH = /(?:\bURI="|^[A-Z]+ )(\/[^\s"?]*?):?(?=[\s"?])/;
const RESOURCE_PATH =
  /^\/(?:api|apis\/[^/]+)\/[^/]+\/(?:namespaces\/([^/]+)\/(?!status$|finalize$))?([^/]+)(?:\/([^/]+)(?:\/([^/]+))?)?/;
const PROGRAM = /^[\w.-]+/;
/** A controller's user agent ends in its own name, and an e2e test's in the test's. */
const PART = /kubernetes\/[\w$]+\/(?:system:serviceaccount:[\w-]+:)?([\w-]+)$| -- (.{1,120})/;
const HTTP_VERBS: Record<string, string> = { post: "create", put: "update", apply: "patch" };
const PAST: Record<string, string> = {
  get: "read",
  list: "listed",
  watch: "watched",
  create: "created",
  update: "updated",
  patch: "patched",
  delete: "deleted",
};
/** Creating one of these is an act on the object itself. */
const ACTS: Record<string, [present: string, past: string]> = {
  binding: ["bind", "bound"],
  eviction: ["evict", "evicted"],
  exec: ["run a command in", "ran a command in"],
  token: ["get a token for", "got a token for"],
};

export function requestIn(message: string): Request | null {
  const [, named, method] = VERB.exec(message) ?? [];
  const path = PATH.exec(message)?.[1];
  const written = (named ?? method)?.toLowerCase();
  if (written === undefined || path === undefined) return null;
  const [, namespace = null, resource, name, subresource = null] = RESOURCE_PATH.exec(path) ?? [];
  const status = /(?:\bresp=|\) )(\d{3})\b/.exec(message)?.[1];
  const agent = /(?:\buserAgent="|\) \d{3} \[+)([^"\]]*)/.exec(message)?.[1] ?? "";
  return {
    verb: written === "deletecollection" ? "delete" : (HTTP_VERBS[written] ?? written),
    kind: resource === undefined ? null : kindOfResource(resource),
    namespace,
    name: name ?? /\bobjectRef=\{[^}]*?"name":"([^"]+)"/.exec(message)?.[1] ?? null,
    subresource,
    path,
    user: /\buser="([^"]+)"/.exec(message)?.[1] ?? null,
    client: PROGRAM.exec(agent)?.[0] ?? null,
    part: PART.exec(agent)?.slice(1).find(Boolean) ?? null,
    status: status === undefined ? null : Number(status),
    error: /\berr="((?:[^"\\]|\\.)*)"/.exec(message)?.[1]?.replaceAll('\\"', '"') ?? null,
  };
}

export function isWrite({ verb }: Request): boolean {
  return ["create", "update", "patch", "delete"].includes(verb);
}

export function succeeded({ status }: Request): boolean {
  return status === null || status < 400;
}

/** Kubernetes's own components write to pods and nodes all day. */
export function isRoutine({ client }: Request): boolean {
  return /^(?:kubelet|kube-|cloud-controller|node-problem)/.test(client ?? "");
}

/** Such as "kubectl as admin deleted configmap web/settings". */
export function requestSentence(request: Request): string {
  const { verb, subresource, status, error } = request;
  const act = verb === "create" ? ACTS[subresource ?? ""] : undefined;
  const [present, past] = act ?? [verb, PAST[verb] ?? `sent ${verb} to`];
  const object = `${subresource && !act ? `the ${subresource} of ` : ""}${objectOf(request)}`;
  if (succeeded(request)) return `${senderOf(request)} ${past} ${object}`;
  return `${senderOf(request)} tried to ${present} ${object}, and got ${status}${error ? `: ${error}` : ""}`;
}

export function senderOf({ user, client, part }: Request): string {
  return [client && part ? `${client} (${part})` : client, user].filter(Boolean).join(" as ") || "A client";
}

function objectOf({ verb, kind, namespace, name, path }: Request): string {
  if (kind === null) return path;
  if (name !== null) return `${kind} ${namespace && kind !== "namespace" ? `${namespace}/` : ""}${name}`;
  const what =
    verb === "create" ? `${/^[aeio]/.test(kind) ? "an" : "a"} ${kind}` : path.slice(path.lastIndexOf("/") + 1);
  return namespace ? `${what} in ${namespace}` : what;
}
