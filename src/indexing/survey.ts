import { type Stats, statSync } from "node:fs";
import { isIP } from "node:net";
import { join, posix } from "node:path";
import { mayHoldFailures } from "../failures/read";
import { parseLine } from "../log/line";
import { looksLikeObjects } from "../log/objects/read";
import type { RunFile, Skipped } from "../model/run";
import { causeOf } from "../run/errors";
import { openText, type TextFile } from "../run/text";
import { clockCluesIn } from "./clockClues";
import { distinct } from "./collections";
import type { Survey } from "./facts";
import { readRange } from "./read/lineReader";

const HEAD_BYTES = 1 << 14;
/** A kubelet names its node, and a kernel sets its clock, within this much of their start. */
const START_UP_BYTES = 1 << 18;
const JOURNAL_SAMPLE_LINES = 10;
/** Objects are parsed whole, so a larger dump is read line by line. */
const MAX_OBJECTS_BYTES = 128 << 20;

/** A JSON document opens with a lone bracket, or is all on one line. A JSON log has an object on each line. */
const JSON_DOCUMENT = /^\s*(?:[[{]\s*\n|\[\s*\{\s*\n|[[{][^\n]*\n?$)/;
const MARKUP = /^\s*<(?:\?xml|!doctype|html|svg)/i;
const DATA_FILE = /\.(?:ya?ml|toml|conf|csv|prom|out\.cov|cov)$/i;
const NODE_NAME = /(?:Attempting to register|Successfully registered) node\W+(?:node\W+)?([a-z0-9][\w.-]*)/;
const NODE_ADDRESS = /(?:Using node IP|retrieved node IP\(?s?\)?|--node-ip=)[^\n]{0,12}?"([\da-f.:,]+)/i;
const CONTAINER_ADDRESS = /"(?:IPAddress|GlobalIPv6Address)": *"([^"]+)"/g;

/** Makes a file readable, and looks at its start to tell what it holds. Returns `known` if that still holds. */
export async function surveyFile(
  root: string,
  file: RunFile,
  cacheDir: string,
  known?: Survey,
): Promise<Survey | Skipped> {
  // An unpacked copy is asked for again, which tells the cache that it is in use.
  if (known?.textPath === join(root, file.path) && isUpToDate(known)) return known;
  const text = await openText(root, file, cacheDir);
  if ("reason" in text) return text;
  if (known?.textPath === text.path && isUpToDate(known)) return known;
  try {
    return surveyText(file, text);
  } catch (error) {
    return { file: file.path, reason: `Cannot be read: ${causeOf(error)}.` };
  }
}

export function isUpToDate({ textPath, textSize, version }: Survey): boolean {
  try {
    const stats = statSync(textPath);
    return stats.size === textSize && versionOf(stats) === version;
  } catch {
    return false;
  }
}

function versionOf({ mtimeMs, ctimeMs }: Stats): string {
  return `${mtimeMs} ${ctimeMs}`;
}

function surveyText(file: RunFile, text: TextFile): Survey {
  const version = versionOf(statSync(text.path));
  const start = (bytes: number): Buffer => readRange({ path: text.path, from: 0, to: Math.min(bytes, text.size) });
  const head = new TextDecoder().decode(start(HEAD_BYTES));
  const startUp = (): string => start(START_UP_BYTES).toString("latin1");
  const failures = mayHoldFailures(file.path, head);
  const isObjects = text.size <= MAX_OBJECTS_BYTES && looksLikeObjects(head);
  const content = isObjects ? "objects" : (failures ?? contentOf(file, head));
  const readsFailures = failures === "report" || (failures === "log" && !isObjects);
  return {
    textPath: text.path,
    textSize: text.size,
    version,
    problem: text.problem ?? null,
    content,
    mayHoldFailures: readsFailures,
    quotesOthers: content !== "log" || (readsFailures && !isJournal(head)),
    clockClues: clockCluesIn(content, head, startUp),
    machine: machineOf(file, startUp),
  };
}

function contentOf(file: RunFile, head: string): Survey["content"] {
  if (MARKUP.test(head) || DATA_FILE.test(file.path)) return "other";
  return /\.json$/i.test(file.path) && JSON_DOCUMENT.test(head) ? "other" : "log";
}

/** The first lines may be a title, a prompt or the journal's own heading. */
function isJournal(head: string): boolean {
  const lines = head.split("\n", JOURNAL_SAMPLE_LINES).filter((line) => line !== "");
  const fromHosts = lines.map(parseLine).filter(({ host, writer }) => host !== null && writer !== null);
  return fromHosts.length * 2 >= lines.length;
}

function machineOf(file: RunFile, startUp: () => string): Survey["machine"] {
  const addressesOf = (values: (string | undefined)[]): string[] => distinct(values).filter((it) => isIP(it) !== 0);
  if (posix.basename(file.path) === "inspect.json") {
    return { name: null, addresses: addressesOf([...startUp().matchAll(CONTAINER_ADDRESS)].map((match) => match[1])) };
  }
  if (file.component !== "kubelet") return null;
  const text = startUp();
  return {
    name: NODE_NAME.exec(text)?.[1] ?? null,
    addresses: addressesOf(NODE_ADDRESS.exec(text)?.[1]?.split(",") ?? []),
  };
}
