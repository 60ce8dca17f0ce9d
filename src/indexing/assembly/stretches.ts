import { ABSOLUTE, BY_AUDITOR, CLOCK, ERROR, ERROR_LEVEL, HIT, INFO_LEVEL, KLOG, LEVEL_MASK } from "../kernel/flags";
import { MATCHES, OPEN, STARTS_AFTER, STARTS_ALWAYS, TIE, WARNING, WARNING_LEVEL, ZONELESS } from "../kernel/flags";
import { FLAGS, KINDS, NOTABLE_LINES, SPAN, STAMPS, STARTS, TIMES, WRITERS } from "./memory";

// The loops that every line of a run passes through. Each takes places in the chunk, goes on while the lines are of the
// usual sort, and returns the place at which `scan/` has something to do.

const MINUTE_MS: f64 = 60_000;
const SECOND_MS: f64 = 1000;

/** Sets the kinds of one writer's lines for as long as they have a klog header. */
export function setKlogKinds(first: i32, to: i32): i32 {
  let line = first;
  for (; line < to && (flagsOf(line) & KLOG) !== 0 && writerOf(line) === writerOf(first); line++) {
    const flags = flagsOf(line);
    const level = (flags & ERROR) !== 0 ? ERROR_LEVEL : (flags & WARNING) !== 0 ? WARNING_LEVEL : INFO_LEVEL;
    store<u16>(KINDS + line * 2, STARTS_ALWAYS | OPEN | level);
  }
  return line;
}

/** Whether a line is a whole entry, as its kind and the next line's prove. */
export function isWhole(line: i32): bool {
  return (kindOf(line) & ((kindOf(line + 1) & STARTS_ALWAYS) >> STARTS_AFTER)) !== 0;
}

/** Passes the whole entries of one writer. */
export function endOfStretch(first: i32): i32 {
  let line = first;
  while (writerOf(line) === writerOf(first) && ((kindOf(line) ^ kindOf(first)) & BY_AUDITOR) === 0) {
    if (!isWhole(line) && !yieldsToOther(line)) break;
    line++;
  }
  return line;
}

/** A line that another process or stream wrote is never a part of this one's entry. */
function yieldsToOther(line: i32): bool {
  const own = writerOf(line);
  const next = writerOf(line + 1);
  return kindOf(line) !== 0 && kindOf(line + 1) !== 0 && next !== own && next !== 0 && own !== 0;
}

/** Turns stamps into times, up to a yearless one outside the minute whose shift is known. */
export function setTimes(line: i32, to: i32, zoneOffsetMs: f64, minute: f64, shiftMs: f64): i32 {
  for (; line < to; line++) {
    const clock = flagsOf(line) & CLOCK;
    let time = load<f64>(STAMPS + line * 8);
    if (clock === 0) time = NaN;
    else if (clock === ZONELESS) time -= zoneOffsetMs;
    else if (clock !== ABSOLUTE) {
      if (!(time >= minute && time < minute + MINUTE_MS)) break;
      time += shiftMs;
    }
    store<f64>(TIMES + line * 8, time);
  }
  return line;
}

/** Passes the lines after `first` that are no errors, and lie between their neighbours within its second. */
export function endOfPlainLines(first: i32, to: i32): i32 {
  const end = (floor(timeOf(first) / SECOND_MS) + 1) * SECOND_MS;
  let line = first + 1;
  for (; line + 1 < to && levelOf(line) < ERROR_LEVEL; line++) {
    if (!(timeOf(line - 1) <= timeOf(line) && timeOf(line) <= timeOf(line + 1) && timeOf(line + 1) < end)) break;
  }
  return line;
}

/** Passes the lines that start before a byte. `SPAN` gets their earliest and latest time, and how many have none. */
export function endOfBlock(line: i32, to: i32, end: i32): i32 {
  let earliest = Infinity;
  let latest = -Infinity;
  let untimed = 0;
  for (; line < to && load<i32>(STARTS + line * 4) < end; line++) {
    const time = timeOf(line);
    if (time < earliest) earliest = time;
    if (time > latest) latest = time;
    if (isNaN(time)) untimed++;
  }
  store<f64>(SPAN, earliest);
  store<f64>(SPAN, latest, 8);
  store<f64>(SPAN, untimed, 16);
  return line;
}

/** Lists the warnings, errors, possible matches and ties in `NOTABLE_LINES`, and returns their number. */
export function listNotables(line: i32, to: i32): i32 {
  let count = 0;
  for (; line < to; line++) {
    if ((kindOf(line) & MATCHES) !== 0) store<u16>(FLAGS + line * 2, flagsOf(line) | HIT);
    store<u16>(NOTABLE_LINES + count * 2, line);
    count += i32(levelOf(line) >= WARNING_LEVEL) | i32((flagsOf(line) & (HIT | TIE)) !== 0);
  }
  return count;
}

export function levelOf(line: i32): i32 {
  return kindOf(line) & LEVEL_MASK;
}

export function timeOf(line: i32): f64 {
  return load<f64>(TIMES + line * 8);
}

function kindOf(line: i32): i32 {
  return load<u16>(KINDS + line * 2);
}

function flagsOf(line: i32): i32 {
  return load<u16>(FLAGS + line * 2);
}

/** The bits of its hash, which are 0 for a line with no carrier. */
function writerOf(line: i32): u64 {
  return load<u64>(WRITERS + line * 8);
}
