import { uniqBy } from "es-toolkit";
import type { IndexedFile } from "../../indexing/runIndex";
import { parseJson } from "../../log/objects/json";
import { parseLine } from "../../log/line";
import { field, itemsAt, textAt, type Value } from "../../log/objects/value";
import { groupBy } from "../../model/collections";
import type { Fact } from "../../model/facts";
import { gistOf } from "../brief/gist";
import type { Dossier } from "./dossier";
import { clockOf, fact, flat, whenOf } from "./fact";
import { eventsOf } from "./objectTopics";
import type { Stored } from "./storedObject";

const OUTPUT_LINES = 5;
const MOST_OUTPUTS = 2;
const PROBES = ["startup", "liveness", "readiness"];
/** Every pod has these. */
const DEFAULT_TOLERATION = /^node\.kubernetes\.io\/(?:not-ready|unreachable)$/;

export async function state({ stored, pod, node }: Dossier): Promise<Fact[]> {
  const object = await stored();
  const at = (...path: string[]): Fact["at"] => object?.at(field(object.value, ...path)) ?? pod?.firstSeen ?? null;
  const text = (...path: string[]): string | null => textAt(object?.value, ...path);
  const owners = itemsAt(object?.value, "metadata", "ownerReferences");
  const deleted = clockOf(text("metadata", "deletionTimestamp"));
  return [
    fact(
      "Phase",
      ["phase", "reason", "message"].map((key) => text("status", key)),
      at("status", "phase"),
    ),
    fact("Node", [text("spec", "nodeName") ?? node ?? (object && "none")], at("spec", "nodeName")),
    fact(
      "Address",
      [text("status", "podIP") ?? pod?.addresses.at(-1), pod?.hostNetwork && "host network"],
      at("status", "podIP"),
    ),
    fact("UID", [text("metadata", "uid") ?? pod?.uids[0]], at("metadata", "uid")),
    fact(
      "Owner",
      owners.map((owner) => `${textAt(owner, "kind")} ${textAt(owner, "name")}`),
      at("metadata", "ownerReferences"),
    ),
    fact(
      "Being deleted",
      [deleted && `due at ${deleted}`, deleted && flat(field(object?.value, "metadata", "finalizers"))],
      at("metadata", "deletionTimestamp"),
    ),
  ].flat();
}

export async function command(dossier: Dossier): Promise<Fact[]> {
  const facts = await ofContainers(dossier, (container, of, { at }) => {
    const words = [...itemsAt(container, "command"), ...itemsAt(container, "args")].map(({ text = "" }) => text);
    const line = words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : JSON.stringify(word))).join(" ");
    return fact(`Command${of}`, [line], at(field(container, "command") ?? field(container, "args")));
  });
  return facts ?? [];
}

export async function image(dossier: Dossier): Promise<Fact[]> {
  const facts = await ofContainers(dossier, (container, of, { at }) =>
    fact(`Image${of}`, [textAt(container, "image")], at(field(container, "image"))),
  );
  return facts ?? fact("Image", dossier.pod?.images ?? [], null);
}

export async function limits(dossier: Dossier): Promise<Fact[]> {
  const limitsIn = (resources: Value | undefined): string[] => {
    const [most, least] = ["limits", "requests"].map((key) => flat(field(resources, key)));
    return [`${most || "none"}${least ? ` (requests: ${least})` : ""}`];
  };
  const facts = await ofContainers(dossier, (container, of, { at }) =>
    fact(
      `Limits${of}`,
      limitsIn(field(container, "resources")),
      at(field(container, "resources", "limits") ?? container),
    ),
  );
  if (facts) return facts;
  const logged = (await dossier.mentions()).flatMap((entry) => {
    const [, name, json] =
      /^"Updated container resource information".* containerName="([^"]+)" resources=(\{.*\})/.exec(entry.message) ??
      [];
    return json ? fact(`Limits of ${name}`, limitsIn(parseJson(json).documents[0]), entry) : [];
  });
  return uniqBy(logged.toReversed(), ({ label }) => label);
}

export async function ports(dossier: Dossier): Promise<Fact[]> {
  const facts = await ofContainers(dossier, (container, of, { at }) => {
    const each = itemsAt(container, "ports").map((port) => {
      const [number, protocol, name, onHost] = ["containerPort", "protocol", "name", "hostPort"].map((key) =>
        textAt(port, key),
      );
      return `${number}/${protocol ?? "TCP"}${name ? ` (${name})` : ""}${onHost ? ` on host port ${onHost}` : ""}`;
    });
    return fact(`Ports${of}`, each, at(field(container, "ports")));
  });
  return facts ?? fact("Ports", dossier.pod?.ports.map(String) ?? [], null);
}

export async function probes(dossier: Dossier): Promise<Fact[]> {
  const specs = await ofContainers(dossier, (container, of, { at }) =>
    PROBES.flatMap((kind) => {
      const probe = field(container, `${kind}Probe`);
      return fact(`${kind.replace(/^./, (first) => first.toUpperCase())} probe${of}`, probeParts(probe), at(probe));
    }),
  );
  const reported = (await eventsOf(dossier)).filter(({ reason }) => reason === "Unhealthy");
  const logged = (await dossier.mentions()).filter(({ message }) => message.startsWith('"Probe failed"'));
  const answers =
    reported.length > 0
      ? reported
      : [...groupBy(logged, ({ message }) => /probeType="\w+"/.exec(message)?.[0]).values()].map((entries) => ({
          entries,
          text: gistOf(entries.at(-1)?.message ?? "", [`${dossier.namespace}/${dossier.name}`]),
        }));
  return [
    ...(specs ?? []),
    ...answers.slice(-3).flatMap(({ text, entries }) => fact("Answer", [text, whenOf(entries)], entries[0] ?? null)),
  ];
}

function probeParts(probe: Value | undefined): (string | null)[] {
  if (!probe?.fields) return [probe?.text ?? null];
  const [http, tcp, grpc, exec] = ["httpGet", "tcpSocket", "grpc", "exec"].map((key) => field(probe, key));
  const target = http
    ? `GET ${textAt(http, "path") ?? "/"} on port ${textAt(http, "port")}${textAt(http, "scheme") === "HTTPS" ? " by HTTPS" : ""}`
    : exec
      ? `runs ${itemsAt(exec, "command")
          .map(({ text }) => text)
          .join(" ")}`
      : `${tcp ? "TCP" : "gRPC"} on port ${textAt(tcp ?? grpc, "port")}`;
  const setting = (key: string, wording: string): string | null => textAt(probe, key)?.replace(/.+/, wording) ?? null;
  return [
    target,
    setting("initialDelaySeconds", "after $& s"),
    setting("periodSeconds", "every $& s"),
    setting("timeoutSeconds", "timeout $& s"),
    setting("failureThreshold", "failure threshold $&"),
  ];
}

export async function placement({ stored }: Dossier): Promise<Fact[]> {
  const object = await stored();
  if (!object) return [];
  const [selector, affinity, tolerations] = ["nodeSelector", "affinity", "tolerations"].map((key) =>
    field(object.value, "spec", key),
  );
  const own = (tolerations?.items ?? []).filter((one) => !DEFAULT_TOLERATION.test(textAt(one, "key") ?? ""));
  return [
    ...fact("Node selector", [flat(selector)], object.at(selector)),
    ...fact("Affinity", [flat(affinity)], object.at(affinity)),
    ...fact(
      "Tolerates",
      own.map((one) => textAt(one, "key") ?? "every taint"),
      object.at(tolerations),
    ),
  ];
}

export async function volumes({ stored }: Dossier): Promise<Fact[]> {
  const object = await stored();
  return itemsAt(object?.value, "spec", "volumes").flatMap((volume) => {
    const name = textAt(volume, "name") ?? "";
    const [kind, source] = [...(volume.fields ?? [])].find(([key]) => key !== "name") ?? [];
    if (name.startsWith("kube-api-access-") || !object) return [];
    const named = ["name", "secretName", "claimName", "path", "driver"].map((key) => textAt(source, key)).find(Boolean);
    return fact(`Volume ${name}`, [`${kind} ${named ?? flat(source)}`], object.at(volume));
  });
}

export async function exits({ stored, troubleOnly }: Dossier): Promise<Fact[]> {
  const object = await stored();
  return statusesOf(object).flatMap((status) =>
    ["state", "lastState"].flatMap((which) => {
      const [[now, detail] = []] = field(status, which)?.fields ?? [];
      const [reason, code, message, ended] = ["reason", "exitCode", "message", "finishedAt"].map((key) =>
        textAt(detail, key),
      );
      const restarts = which === "state" && Number(textAt(status, "restartCount"));
      const clock = clockOf(ended ?? null);
      const parts = [
        now,
        reason,
        code && `exit code ${code}`,
        clock && `at ${clock}`,
        restarts ? `restarts: ${restarts}` : null,
        message,
      ];
      const label = `${which === "state" ? "State" : "Last state"} of ${textAt(status, "name")}`;
      const isQuiet = troubleOnly && now !== "terminated" && !restarts && !message;
      return now && !isQuiet ? fact(label, parts, object?.at(field(detail, "reason") ?? detail) ?? null) : [];
    }),
  );
}

export async function output(dossier: Dossier): Promise<Fact[]> {
  const { index } = dossier;
  const failed = statusesOf(await dossier.stored())
    .filter((status) => ["state", "lastState"].some((which) => Number(textAt(status, which, "terminated", "exitCode"))))
    .map((status) => textAt(status, "name"));
  const logs = logsOf(dossier).filter(
    ({ pod, lines }) => lines > 0 && (failed.length === 0 || !pod?.container || failed.includes(pod.container)),
  );
  // Of a container's several runs, the one that had ended last by the moment of interest.
  const distance = ({ window }: IndexedFile): number => Math.abs((window?.to ?? 0) - (dossier.time ?? Date.UTC(9999)));
  const nearest = uniqBy(
    logs.sort((a, b) => distance(a) - distance(b)),
    ({ pod }) => pod?.container,
  );
  return nearest.slice(0, MOST_OUTPUTS).flatMap(({ path, lines, pod }) => {
    const from = Math.max(1, lines - OUTPUT_LINES + 1);
    const label = `Last output${pod?.container ? ` of ${pod.container}` : ""}`;
    return index
      .lines(path, from, lines)
      .flatMap((text, offset) => fact(label, [parseLine(text).payload], { file: path, line: from + offset }));
  });
}

export function logsOf({ index, name, namespace, pod }: Dossier): IndexedFile[] {
  return index.files.filter(({ pod: writer }) => {
    if (writer?.uid && pod?.uids.length) return pod.uids.includes(writer.uid);
    return writer?.name === name && (!writer.namespace || !namespace || writer.namespace === namespace);
  });
}

/** Null when the run does not have the pod's spec. */
async function ofContainers(
  { stored }: Dossier,
  factsOf: (container: Value, of: string, object: Stored) => Fact[],
): Promise<Fact[] | null> {
  const object = await stored();
  const all = ["initContainers", "containers"].flatMap((list) => itemsAt(object?.value, "spec", list));
  if (!object || all.length === 0) return null;
  return all.flatMap((one) => factsOf(one, all.length > 1 ? ` of ${textAt(one, "name")}` : "", object));
}

function statusesOf(object: Stored | null): Value[] {
  return ["initContainerStatuses", "containerStatuses"].flatMap((list) => itemsAt(object?.value, "status", list));
}
