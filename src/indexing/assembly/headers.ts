import { afterDigits, afterWord, digitMask, is, isDigit, spells, twoDigits } from "./bytes";
import { CLOSING_BRACKET, COLON, DASH, DOT, PLUS, QUOTE, SPACE } from "./bytes";

// Only the usual spelling of the bulkiest formats is read here: klog or logrus, bare or behind a journal or CRI prefix.
// Anything else is left to `log/`, which these rules must agree with. `kernel/flags.ts` repeats the flags.

export const KNOWN = 1;
export const TROUBLE = 2;
export const ERROR = 4;
export const DATED = 8;
export const LOGRUS = 16;
export const NEW_WRITER = 32;
export const HIT = 64;

const DAY_MS: f64 = 86_400_000;
const LEAP_YEAR = 2000;
const MAX_PREFIX = 255;
const MAX_SOURCE = 1000;
const I: u8 = 0x49;
const W: u8 = 0x57;
const E: u8 = 0x45;
const F: u8 = 0x46;
const T: u8 = 0x54;
const Z: u8 = 0x5a;
const A: u8 = 0x41;

/** What `readHeader` found: where the journal's host, the program's header and its message start, and the time. */
export let writer = 0;
export let payload = 0;
export let message = 0;
export let stamp: f64 = 0;

// A log stays in one month and on one day for long, so the last of each is kept.
let knownMonth: u32 = 0;
let lastDate = 0;
let lastDateMs: f64 = 0;

/** Returns the line's flags, or 0 when it is not of a known shape. */
export function readHeader(start: i32, end: i32): i32 {
  let carried = 0;
  writer = payload = start;
  if (isDigit(start)) {
    const after = readDateTime(start);
    if (after === 0 || !(spells(after, " stderr F ") || spells(after, " stdout F "))) return 0;
    writer = payload = after + 10;
    carried = DATED;
  } else if (is(start + 3, SPACE) && !readJournal(start)) {
    return 0;
  }
  const carrierStamp = stamp;
  let flags = isDigit(payload + 1) ? readKlog(payload) : readLogrus(payload);
  if (flags === 0 || message >= end || !opensPlainly(message)) return 0;
  if (carried !== 0 && (flags & DATED) === 0) {
    stamp = carrierStamp;
    flags |= DATED;
  }
  return flags;
}

/** `Jan 02 15:04:05.123456 host unit[1]: `. Its time gives way to the program's, and the caller checks the writer. */
function readJournal(start: i32): bool {
  if (!isMonth(load<u32>(start)) || !is(start + 6, SPACE) || !isDigit(start + 5)) return false;
  if (!(isDigit(start + 4) || is(start + 4, SPACE)) || !isClock(start + 7)) return false;
  let at = start + 15;
  if (is(at, DOT)) at = afterFraction(at);
  if (at === 0 || !is(at, SPACE)) return false;
  writer = at + 1;
  at = afterWord(writer, SPACE);
  if (!is(at, SPACE)) return false;
  at = afterWord(at + 1, SPACE);
  payload = at + 1;
  return is(at, SPACE) && is(at - 1, COLON) && payload - start <= MAX_PREFIX;
}

/** `I0102 15:04:05.123456    4242 kubelet.go:77] `. */
function readKlog(start: i32): i32 {
  const letter = load<u8>(start);
  if (letter !== I && letter !== W && letter !== E && letter !== F) return 0;
  const flags = KNOWN | (letter === I ? 0 : letter === W ? TROUBLE : TROUBLE | ERROR);
  if (afterDigits(start + 1) !== start + 5 || !is(start + 5, SPACE) || !isClock(start + 6)) return 0;
  let at = start + 21;
  if (!is(start + 14, DOT) || afterDigits(start + 15) !== at || !is(at, SPACE)) return 0;
  if (!setStamp(LEAP_YEAR, twoDigits(start + 1), twoDigits(start + 3), start + 6, start + 15, at)) return 0;

  at += ctz(~i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(SPACE))));
  const source = afterDigits(at) + 1;
  if (source === at + 1 || !is(source - 1, SPACE)) return 0;
  const bracket = afterWord(source, CLOSING_BRACKET);
  if (!is(bracket, CLOSING_BRACKET) || !is(bracket + 1, SPACE) || bracket - source > MAX_SOURCE) return 0;
  let colon = bracket - 1;
  while (isDigit(colon)) colon--;
  message = bracket + 2;
  return colon > source && colon < bracket - 1 && is(colon, COLON) ? flags : 0;
}

/** `time="2026-01-02T15:04:05.123456789Z" level=info msg="`. */
function readLogrus(start: i32): i32 {
  const after = spells(start, 'time="') ? readDateTime(start + 6) : 0;
  if (after === 0 || !spells(after, '" level=')) return 0;
  const level = after + 8;
  let flags = KNOWN | DATED | LOGRUS;
  if (spells(level, "warning ")) flags |= TROUBLE;
  else if (spells(level, "error ")) flags |= TROUBLE | ERROR;
  else if (!spells(level, "info ") && !spells(level, "debug ")) return 0;
  message = afterWord(level, SPACE) + 6;
  return spells(message - 5, 'msg="') && !is(message, QUOTE) ? flags : 0;
}

/** RFC 3339, also with a space for its `T`. Sets the stamp and returns where it ends, or else 0. */
function readDateTime(start: i32): i32 {
  const DATE_DIGITS = 0b11_0_11_0_1111;
  if ((digitMask(start) & 0x3ff) !== DATE_DIGITS || !is(start + 4, DASH) || !is(start + 7, DASH)) return 0;
  if (!(is(start + 10, T) || is(start + 10, SPACE)) || !isClock(start + 11)) return 0;
  const zone = is(start + 19, DOT) ? afterFraction(start + 19) : start + 19;
  const year = twoDigits(start) * 100 + twoDigits(start + 2);
  if (zone === 0 || !setStamp(year, twoDigits(start + 5), twoDigits(start + 8), start + 11, start + 20, zone)) return 0;
  if (is(zone, Z)) return zone + 1;

  const OFFSET_DIGITS = 0b11_0_11_0;
  if (!is(zone, PLUS) && !is(zone, DASH)) return 0;
  if ((digitMask(zone) & 0x3f) !== OFFSET_DIGITS || !is(zone + 3, COLON)) return 0;
  const offsetMs = <f64>((twoDigits(zone + 1) * 60 + twoDigits(zone + 4)) * 60_000);
  stamp += is(zone, PLUS) ? -offsetMs : offsetMs;
  return zone + 6;
}

/** An event that a test dumped reads `At <time> - event for`, perhaps indented, and has a time and level of its own. */
function opensPlainly(at: i32): bool {
  return load<i8>(at) > <i8>SPACE && !(is(at, A) && spells(at, "At "));
}

/** Takes a word of three letters and a space. */
function isMonth(word: u32): bool {
  if (word !== knownMonth && isMonthName(word)) knownMonth = word;
  return word === knownMonth;
}

function isMonthName(word: u32): bool {
  const names = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec ";
  for (let at = 0; at < names.length; at += 4) {
    const name = names.charCodeAt(at) | (names.charCodeAt(at + 1) << 8) | (names.charCodeAt(at + 2) << 16);
    if (word === <u32>(name | ((<i32>SPACE) << 24))) return true;
  }
  return false;
}

/** `15:04:05`. */
function isClock(at: i32): bool {
  return (digitMask(at) & 0xff) === 0b11_0_11_0_11 && is(at + 2, COLON) && is(at + 5, COLON);
}

/** Where a dot and one to nine digits end, or else 0. */
function afterFraction(dot: i32): i32 {
  const end = afterDigits(dot + 1);
  return end > dot + 1 && end <= dot + 10 ? end : 0;
}

function setStamp(year: i32, month: i32, day: i32, clock: i32, fraction: i32, fractionEnd: i32): bool {
  const hour = twoDigits(clock);
  const minute = twoDigits(clock + 3);
  const second = twoDigits(clock + 6);
  if (year < 1970 || month < 1 || month > 12 || day < 1 || day > 31) return false;
  if (hour > 23 || minute > 59 || second > 60) return false;
  const date = (year << 9) | (month << 5) | day;
  if (date !== lastDate) {
    lastDate = date;
    lastDateMs = <f64>daysSinceEpoch(year, month, day) * DAY_MS;
  }
  let ms = (hour * 60 + minute) * 60 + second;
  for (let at = fraction; at < fraction + 3; at++) ms = ms * 10 + (at < fractionEnd ? <i32>load<u8>(at) - 0x30 : 0);
  stamp = lastDateMs + <f64>ms;
  return true;
}

/** Counts in years that start in March, so that the leap day comes last. */
function daysSinceEpoch(year: i32, month: i32, day: i32): i32 {
  const DAYS_BEFORE_EPOCH = 719_468;
  const years = month <= 2 ? year - 1 : year;
  const dayOfYear = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
  return years * 365 + years / 4 - years / 100 + years / 400 + dayOfYear - DAYS_BEFORE_EPOCH;
}
