import { monthNumber } from "../stamps";
import { find, type Item, outlineOf, placed, rowsOf } from "./outline";
import { eventSource, roleLabels } from "./table";
import { type Parsed, Placed, valueOf } from "./value";

const DATE = /^\w{3}, (\d\d) (\w{3}) (\d{4}) (\d\d:\d\d:\d\d) ([+-]\d{4})$/;
/** The age of the first occurrence, in `12s` or `3s (x4 over 2m5s)`. Past three hours, ages are too coarse to use. */
const FIRST_AGE = /(?:^|over )(?:(\d+)m)?(?:(\d+)s)?\)?$/;

/** Reads what `kubectl describe` prints of pods and nodes into the objects, and the events, that it stands for. */
export function parseDescriptions(text: string): Parsed {
  const descriptions: Item[][] = [];
  for (const item of outlineOf(text)) {
    if (item.label === "Name") descriptions.push([]);
    descriptions.at(-1)?.push(item);
  }
  const documents = descriptions.flatMap((items) => {
    const objects = find(items, "Containers")
      ? podOf(items)
      : (find(items, "Taints") ?? find(items, "Roles"))
        ? nodeOf(items)
        : [];
    return objects.map((object) => valueOf(object, items[0]?.line ?? 1, items.at(-1)?.endLine));
  });
  return { documents, problems: [] };
}

function podOf(items: Item[]): object[] {
  const [nodeName, hostIP] = find(items, "Node")?.text.split("/") ?? [];
  const containers = [find(items, "Init Containers"), find(items, "Containers")].flatMap(
    (list) => list?.children ?? [],
  );
  const started = dateOf(find(items, "Start Time")?.text);
  const names = { name: placed(items, "Name"), namespace: find(items, "Namespace")?.text };
  const pod = {
    kind: "Pod",
    metadata: { ...names, annotations: pairsOf(find(items, "Annotations"), ": ") },
    spec: { nodeName, containers: containers.map(containerOf) },
    status: {
      phase: find(items, "Status")?.text.split(" ")[0],
      reason: placed(items, "Reason"),
      message: placed(items, "Message"),
      podIP: find(items, "IP")?.text,
      hostIP,
      startTime: started,
      conditions: conditionsOf(items),
      containerStatuses: containers.map(containerStatusOf),
    },
  };
  // A pod starts within a moment of being scheduled, so the age of that event tells when it was described.
  const scheduled = ageOf(rowsOf(find(items, "Events")).find(({ row }) => row.REASON === "Scheduled")?.row.AGE);
  return [pod, ...eventsOf(items, { kind: "Pod", ...names }, nodeName, Date.parse(started ?? "") + scheduled)];
}

function containerOf({ children }: Item): object {
  const list = find(children, "Ports") ?? find(children, "Port");
  const numbers = list?.text.match(/\d+(?=\/)/g) ?? [];
  const ports = numbers.map((number) => ({ containerPort: new Placed(number, list?.line ?? 1) }));
  return { image: find(children, "Image")?.text, ports };
}

function containerStatusOf({ label, children }: Item): object {
  return {
    name: label,
    image: find(children, "Image")?.text,
    containerID: find(children, "Container ID")?.text,
    state: stateOf(find(children, "State")),
    lastState: stateOf(find(children, "Last State")),
  };
}

function stateOf(state: Item | undefined): Placed | undefined {
  if (!state) return undefined;
  const detail = {
    reason: placed(state.children, "Reason"),
    message: placed(state.children, "Message"),
    exitCode: placed(state.children, "Exit Code"),
    finishedAt: dateOf(find(state.children, "Finished")?.text),
  };
  return new Placed({ [state.text.toLowerCase()]: detail }, state.line, state.endLine);
}

function nodeOf(items: Item[]): object[] {
  const name = placed(items, "Name");
  const labels = { ...pairsOf(find(items, "Labels"), "="), ...roleLabels(find(items, "Roles")?.text) };
  const annotations = pairsOf(find(items, "Annotations"), ": ");
  const node = {
    kind: "Node",
    metadata: { name, labels, annotations, creationTimestamp: dateOf(find(items, "CreationTimestamp")?.text) },
    spec: { providerID: find(items, "ProviderID")?.text },
    status: {
      conditions: conditionsOf(items),
      addresses: find(items, "Addresses")?.children.map(({ label, text }) => ({ type: label, address: text })),
      nodeInfo: { kubeletVersion: find(find(items, "System Info")?.children, "Kubelet Version")?.text },
    },
  };
  // A kubelet renews its lease every ten seconds, so while it lives the lease tells when the node was described.
  const isAlive = rowsOf(find(items, "Conditions")).every(({ row }) => row.STATUS !== "Unknown");
  const renewed = dateOf(find(find(items, "Lease")?.children, "RenewTime")?.text);
  return [node, ...eventsOf(items, { kind: "Node", name }, undefined, isAlive ? Date.parse(renewed ?? "") : NaN)];
}

function conditionsOf(items: Item[]): Placed[] {
  return rowsOf(find(items, "Conditions")).map(({ item, row }) => {
    const lastTransitionTime = dateOf(row.LASTTRANSITIONTIME);
    const condition = {
      type: row.TYPE,
      status: row.STATUS,
      reason: row.REASON,
      message: row.MESSAGE,
      lastTransitionTime,
    };
    return new Placed(condition, item.line);
  });
}

/** `describedAt` is NaN where nothing tells it, and the events then have no time. */
function eventsOf(items: Item[], involvedObject: object, node: string | undefined, describedAt: number): Placed[] {
  return rowsOf(find(items, "Events")).flatMap(({ item, row }) => {
    if (row.TYPE !== "Normal" && row.TYPE !== "Warning") return [];
    const firstTimestamp = new Date(describedAt - ageOf(row.AGE)).toJSON();
    const source = eventSource(row.FROM === "kubelet" && node ? `kubelet, ${node}` : row.FROM);
    const event = { kind: "Event", involvedObject, type: row.TYPE, reason: row.REASON, message: row.MESSAGE };
    return [new Placed({ ...event, source, firstTimestamp }, item.line)];
  });
}

/** Labels and annotations start beside their heading, and go on below it. */
function pairsOf(section: Item | undefined, separator: string): Record<string, string | undefined> {
  const pairs = [section?.text ?? "", ...(section?.children ?? []).map((item) => item.raw.trim())];
  return Object.fromEntries(pairs.map((pair) => pair.split(separator, 2)).map(([key = "", value]) => [key, value]));
}

function ageOf(cell: string | undefined): number {
  const [, minutes, seconds] = FIRST_AGE.exec(cell ?? "") ?? [];
  return (minutes ?? seconds) ? (Number(minutes ?? 0) * 60 + Number(seconds ?? 0)) * 1000 : NaN;
}

/** Turns `Wed, 03 Jun 2026 12:14:51 +0000` into RFC 3339. */
function dateOf(text: string | undefined): string | undefined {
  const [, day, month, year, time, zone] = DATE.exec(text ?? "") ?? [];
  if (!month || !zone) return undefined;
  return `${year}-${String(monthNumber(month)).padStart(2, "0")}-${day}T${time}${zone.slice(0, 3)}:${zone.slice(3)}`;
}
