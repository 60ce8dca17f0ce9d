import type { Evidence, Place } from "../model/answers";
import type { Level, LineRef } from "../model/entry";
import { formatClock, shorten } from "../model/format";
import { isError } from "../model/levels";
import { keyOfPlace } from "../model/places";
import { addressOf, type RunRef } from "../model/remote";
import { type Part, print, type Style } from "./terminal";

const QUOTE_LENGTH = 400;
const NO_TIME = "(no time)".padEnd(12);

/** The reason and where to look, then the line itself. */
export function printEvidence(evidence: Evidence, bullet: string): void {
  const indent = " ".repeat(bullet.length);
  print(bullet, evidence.why);
  print(indent, locationOf(evidence), ["dim", evidence.time === null ? "" : `  ${formatClock(evidence.time)}`]);
  print(indent, ["dim", quote(evidence.quote ?? evidence.text)]);
}

/** One line of a trace or a merged log. */
export function printLogLine(line: Place & { level: Level | null; continuation: boolean }, ...remarks: Part[]): void {
  const clock = line.continuation ? " ".repeat(NO_TIME.length) : clockOf(line.time);
  print(["dim", clock], " ", locationOf(line), " ", ...remarks, [styleOf(line.level), line.text]);
}

export function printList(heading: string, items: string[], limit = Infinity): void {
  if (items.length === 0) return;
  print();
  print(["bold", heading]);
  for (const item of items.slice(0, limit)) print("  ", item);
  printRest(items, limit);
}

/** Says how many items a list left out, if any. */
export function printRest(items: readonly unknown[], shown: number, indent = "  "): void {
  if (items.length > shown) print(["dim", `${indent}and ${items.length - shown} more, which --json lists`]);
}

export function locationOf(place: LineRef): Part {
  return ["cyan", keyOfPlace(place)];
}

export function bucketLink(run: RunRef): string {
  return addressOf(run);
}

export function clockOf(time: string | null): string {
  return time === null ? NO_TIME : formatClock(time);
}

export function styleOf(level: Level | null): Style | null {
  if (isError(level)) return "red";
  return level === "warning" ? "yellow" : null;
}

export function quote(text: string): string {
  return shorten(text.trim(), QUOTE_LENGTH);
}
