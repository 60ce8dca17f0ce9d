import { type Row, rowReader } from "./columns";
import { type Parsed, type Value, valueOf } from "./value";

const ANY_HEADER = /^[A-Z][A-Z()/ -]*[A-Z)](\t| {2})[A-Z()/\s-]+$/;
const TABLES = [
  { columns: [/\bREASON\b/, /\bMESSAGE\b/, /\b(OBJECT|KIND)\b/], toObject: eventOf },
  { columns: [/\bNAME\b/, /\bREADY\b/, /\bSTATUS\b/, /\bRESTARTS\b/], toObject: podOf },
  { columns: [/^NAME\s+STATUS\s+(ROLES\s+)?AGE\s+VERSION\b/], toObject: nodeOf },
];
const ORDINARY_POD_STATUS =
  /^(Running|Completed|Succeeded|Pending|Terminating|ContainerCreating|PodInitializing|Init:\d+\/\d+)$/;

export function isTableHeader(line: string): boolean {
  return tableOf(line) !== undefined;
}

/**
 * Reads what `kubectl get` prints, wide or not, into the objects that the rows stand for. Tables may follow each other.
 */
export function parseTables(text: string): Parsed {
  const documents: Value[] = [];
  let readRow: ((line: string) => object | null) | null = null;
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    if (ANY_HEADER.test(line)) {
      const table = tableOf(line);
      const cellsOf = rowReader(line);
      readRow = table ? (row) => table.toObject(cellsOf(row)) : null;
    } else {
      const object = readRow?.(line);
      if (object) documents.push(valueOf(object, index + 1));
    }
  }
  return { documents, problems: [] };
}

/** The labels that the ROLES of a node stand for. */
export function roleLabels(roles: string | undefined): Record<string, string> {
  return Object.fromEntries((roles ?? "").split(",").map((role) => [`node-role.kubernetes.io/${role}`, ""]));
}

/** Reads `kubelet, node-1`. Only the kubelet's second part is sure to be a node. */
export function eventSource(cell: string | undefined): object {
  const [component, host] = cell?.split(", ") ?? [];
  return { component, host: component === "kubelet" ? host : null };
}

function tableOf(line: string): (typeof TABLES)[number] | undefined {
  return ANY_HEADER.test(line) ? TABLES.find(({ columns }) => columns.every((name) => name.test(line))) : undefined;
}

function eventOf(row: Row): object | null {
  if (row.TYPE !== "Normal" && row.TYPE !== "Warning") return null;
  // Before version 1.13 the object had two columns, and NAME was its name and not the event's.
  const [kind, name] = row.OBJECT?.split("/") ?? [row.KIND, row.NAME?.replace(/\.[0-9a-f]{16}$/, "")];
  return {
    kind: "Event",
    metadata: { name: row.NAME },
    involvedObject: { kind, name, namespace: row.NAMESPACE },
    type: row.TYPE,
    reason: row.REASON,
    message: row.MESSAGE,
    source: eventSource(row.SOURCE),
    // These are ages, which read as no time, unless the table was made with custom columns.
    firstTimestamp: row["FIRST SEEN"] ?? row.FIRSTSEEN ?? row.TIME,
    lastTimestamp: row["LAST SEEN"] ?? row.LASTSEEN,
  };
}

function podOf(row: Row): object | null {
  if (!/^\d+\/\d+$/.test(row.READY ?? "") || !row.STATUS) return null;
  const state = ORDINARY_POD_STATUS.test(row.STATUS)
    ? { phase: row.STATUS }
    : { reason: row.STATUS.replace(/^Init:/, "") };
  return {
    kind: "Pod",
    metadata: { namespace: row.NAMESPACE, name: row.NAME?.replace(/^pod\//, "") },
    spec: { nodeName: row.NODE },
    status: { ...state, podIP: row.IP },
  };
}

function nodeOf(row: Row): object | null {
  const state = /^(Ready|NotReady|Unknown)\b/.exec(row.STATUS ?? "")?.[1];
  const name = row.NAME?.replace(/^node\//, "");
  if (!state || !name) return null;
  const ready = {
    type: "Ready",
    status: state === "Ready" ? "True" : "False",
    message: `node ${name} is ${row.STATUS}`,
  };
  return {
    kind: "Node",
    metadata: { name, labels: roleLabels(row.ROLES) },
    status: {
      conditions: [{ ...ready, reason: state === "Ready" ? "NodeReady" : "NodeNotReady" }],
      addresses: [
        { type: "InternalIP", address: row["INTERNAL-IP"] },
        { type: "ExternalIP", address: row["EXTERNAL-IP"] },
      ],
    },
  };
}
