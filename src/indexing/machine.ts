import { isIP } from "node:net";
import { posix } from "node:path";
import type { RunFile } from "../model/run";
import type { Survey } from "./facts";
import { NEWLINE } from "./read/lineReader";

const NODE_NAME = /^\W+(?:node\W+)?([a-z0-9][\w.-]*)/;
const NODE_ADDRESSES = /^.{0,16}?"([\da-f.:,"]+)/i;
const CONTAINER_ADDRESS = /"(?:IPAddress|GlobalIPv6Address)": *"([^"]+)"/g;
/** Enough for a node's name. */
const VALUE_BYTES = 300;

/** What a kubelet's start-up, or kind's record of a node's container, says of the machine. */
export function machineOf(file: RunFile, startUp: () => Buffer): Survey["machine"] {
  if (posix.basename(file.path) === "inspect.json") {
    const matches = [...startUp().toString().matchAll(CONTAINER_ADDRESS)];
    return { name: null, addresses: addressesAmong(matches.map(([, address = ""]) => address)) };
  }
  if (file.component !== "kubelet") return null;
  const text = startUp();
  const [name = null] = valuesAfter(text, ["Attempting to register node", "Successfully registered node"], NODE_NAME);
  const [addresses = ""] = valuesAfter(text, ["Using node IP", "retrieved node IP", "--node-ip="], NODE_ADDRESSES);
  return { name, addresses: addressesAmong(addresses.split(/[,"]/)) };
}

function* valuesAfter(text: Buffer, phrases: readonly string[], pattern: RegExp): Iterable<string> {
  for (const phrase of phrases) {
    const found = text.indexOf(phrase);
    if (found < 0) continue;
    const rest = text.subarray(found + phrase.length, found + phrase.length + VALUE_BYTES);
    const lineEnd = rest.indexOf(NEWLINE);
    const value = pattern.exec(rest.toString("latin1", 0, lineEnd < 0 ? rest.length : lineEnd))?.[1];
    if (value !== undefined) yield value;
  }
}

function addressesAmong(values: readonly string[]): string[] {
  return [...new Set(values)].filter((value) => isIP(value) !== 0);
}
