import { settle } from "../log/clock";
import { readEntries } from "../log/entries";
import type { Stamp } from "../model/entry";
import type { ClockClues, Survey } from "./facts";

const SAMPLE_LINES = 40;
const SAMPLE_STAMPS = 4;
const QUARTER_HOUR_MS = 15 * 60_000;
/** Two clocks whose difference is this near to a zone's offset differ by that zone. */
export const ZONE_SLACK_MS = 120_000;
const WIDEST_ZONE_MS = 14 * 3_600_000;
const ISO_TIME = /\b20\d\d-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/;
/** A program's own time, as its header states it, near the start of a line. */
const ZONED_TIME = /^.{0,100}?\b20\d\d-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?([+-])(\d\d):?(\d\d)/;
const JOURNAL_PREFIX = /^[A-Z][a-z]{2} [ \d]\d [\d:.]+ \S+ [^\s:]+: /;
const KERNEL_UPTIME = /^(.+ kernel: )(?:\[ *(\d+\.\d+)\]|Linux version )/m;
const KERNEL_EPOCH = /\[ *(\d+\.\d+)\][^\n]{0,80}(?:setting system clock to [^\n(]{0,40}\(|audit\()(\d{10})\b/;

/** What the start of a file says of its year, its zone and its machine's boot. */
export function clockCluesIn(content: Survey["content"], head: string, startUp: () => Buffer): ClockClues {
  const clues: ClockClues = { dated: null, local: null, zoneOffsetMs: null, boot: null };
  if (content !== "log") return { ...clues, dated: Date.parse(ISO_TIME.exec(head)?.[0] ?? "") || null };

  let stamps = 0;
  let countsFromBoot = false;
  const lines = head.split("\n", SAMPLE_LINES);
  for (const { stamp, line } of readEntries(lines)) {
    if (stamp === null) continue;
    if (stamp.clock === "boot") countsFromBoot = true;
    else if (stamp.clock !== "yearless") clues.dated ??= stamp.ms;
    if (stamp.clock === "yearless" || stamp.clock === "zoneless") clues.local ??= stamp;
    if (stamp.clock === "absolute") clues.zoneOffsetMs ??= zoneOf(lines[line - 1] ?? "", stamp.ms);
    if (++stamps === SAMPLE_STAMPS) break;
  }
  clues.boot = (countsFromBoot ? bootFromEpoch(startUp().toString("latin1")) : null) ?? bootFromJournal(head);
  return clues;
}

/** A message that spells out the very day of a yearless header gives its year. */
export function yearSpelledOut({ local }: ClockClues, startUp: () => Buffer): number | null {
  if (local?.clock !== "yearless") return null;
  const monthAndDay = new Date(local.ms).toISOString().slice(4, 10);
  const year = new RegExp(String.raw`\b(20\d\d)${monthAndDay}[T ]\d\d:`).exec(startUp().toString("latin1"))?.[1];
  return year === undefined ? null : new Date(local.ms).setUTCFullYear(Number(year));
}

/** The nearest offset that a time zone can have, if the difference is near enough to one. */
export function asZoneOffset(differenceMs: number): number | null {
  const offset = Math.round(differenceMs / QUARTER_HOUR_MS) * QUARTER_HOUR_MS || 0;
  return Math.abs(offset) <= WIDEST_ZONE_MS && Math.abs(offset - differenceMs) <= ZONE_SLACK_MS ? offset : null;
}

/** The journal's local time beside the program's own proves the zone. Else the program may state its offset. */
function zoneOf(line: string, time: number): number | null {
  const prefix = JOURNAL_PREFIX.exec(line)?.[0];
  const local =
    prefix === undefined ? null : settle(stampOf(prefix), { reference: time, zoneOffsetMs: 0, bootTime: null });
  if (local !== null) return asZoneOffset(local - time);
  const [, sign, hours, minutes] = ZONED_TIME.exec(line) ?? [];
  return sign === undefined
    ? null
    : asZoneOffset((sign === "-" ? -60_000 : 60_000) * (Number(hours) * 60 + Number(minutes)));
}

function bootFromEpoch(text: string): Stamp | null {
  const match = KERNEL_EPOCH.exec(text);
  return match && { clock: "absolute", ms: Math.round((Number(match[2]) - Number(match[1])) * 1000) };
}

function bootFromJournal(head: string): Stamp | null {
  const [, prefix, uptime = "0"] = (head.includes(" kernel: ") && KERNEL_UPTIME.exec(head)) || [];
  const stamp = prefix === undefined ? null : stampOf(prefix);
  return stamp && stamp.clock !== "boot" ? { ...stamp, ms: stamp.ms - Math.round(Number(uptime) * 1000) } : null;
}

function stampOf(prefix: string): Stamp | null {
  const [entry] = readEntries([`${prefix}text`]);
  return entry?.stamp ?? null;
}
