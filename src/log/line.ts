import type { Entity, Level, Stamp } from "../model/entry";
import { stripAnsi } from "./ansi";
import { describedEvent, dumpedEvent, listedEvent } from "./formats/events";
import {
  dmesgDated,
  dmesgHuman,
  journalDated,
  journalMonotonic,
  journalShort,
  journalUndated,
  journalUnitOnly,
  journalUnix,
  sinceBoot,
  syslog,
} from "./formats/journal";
import { json } from "./formats/json";
import { bootstrap, klog } from "./formats/klog";
import type { Format, Layer } from "./formats/layer";
import { logfmt, logrusTerminal } from "./formats/logrus";
import { cri, datedPrefix, prefixFormat, untimedPrefix, yearlessPrefix } from "./formats/prefixes";
import { alternatives, calico, capnslog, goLog, networkManager, zapConsole } from "./formats/programs";
import { e2e, ginkgo, goTestLog, ktesting, kubeScript, monitoredEvent } from "./formats/tests";
import { levelMarked } from "./levels";

/** One line with its layers peeled off. */
export interface ParsedLine {
  /** The most complete time of any layer, and of equals the innermost. */
  stamp: Stamp | null;
  /** The innermost level. */
  level: Level | null;
  host: string | null;
  component: string | null;
  source: string | null;
  message: string;
  about?: Entity[];
  /** What the line's carriers hold: the program's own line, header included. */
  payload: string;
  /** The role of the innermost layer that the program itself wrote, or null for plain text. */
  opens: Exclude<Layer["role"], "carrier"> | null;
  /** Equal for the lines of one process or stream. Null when the line has no carrier. */
  writer: string | null;
  /** Set for a line of a container runtime's log. */
  piece: Piece | null;
}

/** A container runtime stores a long line in several pieces, and any other line as one. */
export interface Piece {
  stream: string | undefined;
  text: string;
  /** Set when the stream's next line holds more of this one. Reads the joined text as if it had stood here. */
  readJoined: ((text: string) => ParsedLine) | null;
}

/** The first that fits wins, so a format stands before the looser ones that would take a part of its header. */
const FORMATS: Format[] = [
  klog,
  journalShort,
  cri,
  logfmt,
  json,
  bootstrap,
  e2e,
  logrusTerminal,
  zapConsole,
  capnslog,
  calico,
  goLog,
  journalDated,
  syslog,
  journalUnix,
  journalMonotonic,
  sinceBoot,
  dmesgDated,
  dmesgHuman,
  datedPrefix,
  monitoredEvent,
  yearlessPrefix,
  untimedPrefix,
  journalUndated,
  journalUnitOnly,
  networkManager,
  alternatives,
  ktesting,
  goTestLog,
  describedEvent,
  listedEvent,
  kubeScript,
  ginkgo,
];
const MAX_LAYERS = 8;
const ZONE_STEP_MS = 900_000;
const SAME_MOMENT_MS = 5000;
const COMPLETENESS: Record<Stamp["clock"], number> = { boot: 0, yearless: 1, zoneless: 2, absolute: 3 };

/** Reads one line, without its line end, in any format. Text in no known format is all message. */
export function parseLine(text: string): ParsedLine {
  return parsePrefixedLine(text, null);
}

/** The same, in a log of which `steadyPrefix` gave this prefix. */
export function parsePrefixedLine(text: string, prefix: string | null | undefined): ParsedLine {
  const message = withoutStrayCharacters(stripAnsi(text));
  const line: ParsedLine = {
    stamp: null,
    level: null,
    host: null,
    component: null,
    source: null,
    message,
    payload: message,
    opens: null,
    writer: null,
    piece: null,
  };
  return peeled(line, prefix ? prefixFormat(prefix) : null);
}

function peeled(line: ParsedLine, prefix: Format | null = null): ParsedLine {
  let statesLevel = false;
  for (let depth = 0; depth < MAX_LAYERS; depth++) {
    const known = outerLayer(line.message);
    // A known format keeps the time, which the prefix would throw away.
    const prefixed = line.opens || known?.stamp ? null : prefix?.(line.message);
    if (prefixed) prefix = null;
    const layer = prefixed ?? known;
    if (!layer) break;
    apply(layer, line);
    statesLevel ||= layer.role !== "carrier" && Boolean(layer.level);
    if (layer.role === "record" || layer.role === "remark") break;
  }
  if (!statesLevel) line.level = levelMarked(line.message) ?? line.level;

  // The header of a dumped event only says when it was dumped.
  const event = dumpedEvent(line.message);
  if (event) {
    apply(event, line);
    line.stamp = event.stamp ?? line.stamp;
  }
  return line;
}

function outerLayer(text: string): Layer | null {
  for (const format of FORMATS) {
    const layer = format(text);
    if (layer) return layer;
  }
  return null;
}

function apply(layer: Layer, line: ParsedLine): void {
  const { stamp } = layer;
  // A journal that a test prints tells of an earlier time than that of its printing.
  const isReplayed = Boolean(layer.host) && line.host === null && differ(stamp, line.stamp);
  if (stamp && (!line.stamp || isReplayed || COMPLETENESS[stamp.clock] >= COMPLETENESS[line.stamp.clock]))
    line.stamp = stamp;
  line.message = layer.rest;
  line.level = layer.level ?? line.level;
  line.host = layer.host || line.host;
  line.component = layer.component || line.component;
  line.source = layer.source || line.source;
  if (layer.about?.length) line.about = layer.about;
  if (layer.role !== "carrier") {
    line.opens = layer.role;
  } else if (!line.opens) {
    line.payload = layer.rest;
    line.writer = `${line.writer ?? ""}${layer.host ?? ""} ${layer.component ?? ""} ${layer.stream ?? ""} `;
    if (layer.partial !== undefined) line.piece ??= pieceOf(layer, line);
  }
}

/** Whether two wall clocks differ by more than their zones and years can explain. */
function differ(a: Stamp | null | undefined, b: Stamp | null): boolean {
  if (!a || !b || a.clock === "boot") return false;
  const apart = Math.abs(a.ms - b.ms) % ZONE_STEP_MS;
  return Math.min(apart, ZONE_STEP_MS - apart) > SAME_MOMENT_MS;
}

function pieceOf({ stream, rest, partial }: Layer, line: ParsedLine): Piece {
  const carried = partial ? { ...line } : null;
  return {
    stream,
    text: rest,
    readJoined: carried && ((text) => peeled({ ...carried, message: text, payload: text })),
  };
}

/** The carriage returns of Windows files and serial consoles. */
function withoutStrayCharacters(text: string): string {
  let start = 0;
  let end = text.length;
  while (text[start] === "\r") start++;
  while (end > start && text[end - 1] === "\r") end--;
  // A log that is pasted from a web page has no-break spaces where its headers need plain ones.
  return text.slice(start, end).replaceAll("\u00a0", " ");
}
