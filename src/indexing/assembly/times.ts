import { ABSOLUTE, YEARLESS, ZONELESS } from "../kernel/flags";
import { afterDigits, COLON, DASH, digitMask, DOT, is, isDigit, PLUS, SLASH, SPACE, spells, twoDigits } from "./bytes";

// Each reader sets `stamp` and `clock`, and returns where the time ends. Without a time it returns 0, and sets nothing.

export let stamp: f64 = 0;
export let clock = 0;

const DAY_MS: f64 = 86_400_000;
const LEAP_YEAR = 2000;
const T: u8 = 0x54;
const Z: u8 = 0x5a;

// A log stays in one month and on one day for long, so the last of each is kept.
let lastMonthName: u32 = 0;
let lastMonth = 0;
let lastDate = -1;
let lastDateMs: f64 = 0;

export function setTime(ms: f64, ofClock: i32): void {
  stamp = ms;
  clock = ofClock;
}

/** `0102 15:04:05.123456`. */
export function readKlogTime(start: i32): i32 {
  const DIGITS = 0b1_0_11_0_11_0_11_0_1111;
  const isSpelled = (digitMask(start) & 0x7fff) === DIGITS && afterDigits(start + 14) === start + 20;
  if (!isSpelled || !is(start + 4, SPACE) || !is(start + 13, DOT)) return 0;
  return readKlogClock(start);
}

/** The same, where it is known to be spelled so. */
export function readKlogClock(start: i32): i32 {
  return readClock(LEAP_YEAR, twoDigits(start), twoDigits(start + 2), start + 5, YEARLESS);
}

/** `Jan  2 15:04:05.123456`, which is only read when it is `wanted`. */
export function readSyslogTime(start: i32, wanted: bool): i32 {
  const month = monthOf(load<u32>(start));
  if (month === 0 || !is(start + 6, SPACE) || !isDigit(start + 5)) return 0;
  if (!isDigit(start + 4) && !is(start + 4, SPACE)) return 0;
  const day = is(start + 4, SPACE) ? <i32>load<u8>(start + 5) - 0x30 : twoDigits(start + 4);
  return wanted ? readClock(LEAP_YEAR, month, day, start + 7, YEARLESS) : afterClock(start + 7);
}

/** RFC 3339, also with slashes, with a space for its `T`, or with no zone. */
export function readDateTime(start: i32): i32 {
  const DATE_DIGITS = 0b11_0_11_0_1111;
  if ((digitMask(start) & 0x3ff) !== DATE_DIGITS || !(is(start + 10, T) || is(start + 10, SPACE))) return 0;
  if (!(is(start + 4, DASH) || is(start + 4, SLASH)) || !is(start + 7, load<u8>(start + 4))) return 0;
  const year = twoDigits(start) * 100 + twoDigits(start + 2);
  const zone = readClock(year, twoDigits(start + 5), twoDigits(start + 8), start + 11, ZONELESS);
  if (zone === 0) return 0;
  if (is(zone, Z)) {
    clock = ABSOLUTE;
    return zone + 1;
  }
  const OFFSET_DIGITS = 0b11_0_11_0;
  const hasOffset = (is(zone, PLUS) || is(zone, DASH)) && (digitMask(zone) & 0x3f) === OFFSET_DIGITS;
  if (!hasOffset || !is(zone + 3, COLON)) return zone;
  const offsetMs = <f64>((twoDigits(zone + 1) * 60 + twoDigits(zone + 4)) * 60_000);
  setTime(is(zone, PLUS) ? stamp - offsetMs : stamp + offsetMs, ABSOLUTE);
  return zone + 6;
}

/** Seconds or milliseconds since the epoch, with a fraction. It rounds to microseconds first, as `log/` does. */
export function readEpoch(start: i32): i32 {
  const whole = afterDigits(start);
  if (whole !== start + 10 && whole !== start + 13) return 0;
  const end = is(whole, DOT) ? afterDigits(whole + 1) : whole;
  let tenths: i64 = 0;
  for (let digit = 0; digit < 17; digit++) {
    const at = start + digit < whole ? start + digit : start + digit + 1;
    tenths = tenths * 10 + (at < end ? <i64>load<u8>(at) - 0x30 : 0);
  }
  setTime(<f64>((tenths + 5) / 10_000), ABSOLUTE);
  return end;
}

/** ` @ 01/02/26 15:04:05.123` up to `end`. */
export function readGinkgoTime(lineStart: i32, end: i32): i32 {
  for (let at = end - 24; at <= end - 20; at++) {
    if (at < lineStart || !spells(at, " @ ") || (digitMask(at + 3) & 0x1ff) !== 0b0_11_0_11_0_11) continue;
    if (afterClock(at + 12) !== end) return 0;
    return readClock(2000 + twoDigits(at + 9), twoDigits(at + 3), twoDigits(at + 6), at + 12, ZONELESS);
  }
  return 0;
}

/** Takes a word of three letters and a space. */
function monthOf(word: u32): i32 {
  if (word === lastMonthName) return lastMonth;
  if (word >> 24 !== SPACE) return 0;
  const names = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec ";
  for (let at = 0; at < names.length; at += 4) {
    const name = names.charCodeAt(at) | (names.charCodeAt(at + 1) << 8) | (names.charCodeAt(at + 2) << 16);
    if ((word & 0xffffff) !== <u32>name) continue;
    lastMonthName = word;
    return (lastMonth = at / 4 + 1);
  }
  return 0;
}

/** Where `15:04:05` ends, with a dot and up to nine digits if it has them, or else 0. */
function afterClock(at: i32): i32 {
  if ((digitMask(at) & 0xff) !== 0b11_0_11_0_11 || !is(at + 2, COLON) || !is(at + 5, COLON)) return 0;
  if (!is(at + 8, DOT)) return at + 8;
  const end = afterDigits(at + 9);
  return end > at + 9 && end <= at + 18 ? end : 0;
}

function readClock(year: i32, month: i32, day: i32, at: i32, ofClock: i32): i32 {
  const end = afterClock(at);
  const hour = twoDigits(at);
  const minute = twoDigits(at + 3);
  const second = twoDigits(at + 6);
  if (end === 0 || hour > 23 || minute > 59 || second > 60) return 0;
  const date = (year << 14) | (month << 7) | day;
  if (date !== lastDate) {
    if (year < 1970 || month < 1 || month > 12 || day < 1 || day > 31) return 0;
    lastDate = date;
    lastDateMs = <f64>daysSinceEpoch(year, month, day) * DAY_MS;
  }
  let ms = (hour * 60 + minute) * 60 + second;
  if (end >= at + 12) ms = ms * 1000 + twoDigits(at + 9) * 10 + <i32>load<u8>(at, 11) - 0x30;
  else for (let digit = at + 9; digit < at + 12; digit++) ms = ms * 10 + (digit < end ? load<u8>(digit) - 0x30 : 0);
  setTime(lastDateMs + <f64>ms, ofClock);
  return end;
}

/** Counts in years that start in March, so that the leap day comes last. */
function daysSinceEpoch(year: i32, month: i32, day: i32): i32 {
  const DAYS_BEFORE_EPOCH = 719_468;
  const years = month <= 2 ? year - 1 : year;
  const dayOfYear = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
  return years * 365 + years / 4 - years / 100 + years / 400 + dayOfYear - DAYS_BEFORE_EPOCH;
}
