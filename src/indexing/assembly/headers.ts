import { ABSOLUTE, ERROR, FORMED, KLOG, OWN_TIME, WARNING, YEARLESS } from "../kernel/flags";
import { after, afterDigits, afterSpaces, afterWord, hashOf, is, isDigit, mix, spells } from "./bytes";
import { CLOSING_BRACE, CLOSING_BRACKET, COLON, OPENING_BRACE, OPENING_BRACKET, QUOTE, SPACE } from "./bytes";
import { isLikeLastHeader, keepHeader } from "./lastHeader";
import { clock, readDateTime, readEpoch, readGinkgoTime, readKlogClock, readKlogTime } from "./times";
import { readSyslogTime, setTime, stamp } from "./times";
import { readWords, wordsForm, wordsShape } from "./words";

// A journal's or a runtime's prefix and klog's header are read here, and must agree with `log/`. Of any other format
// this only guesses the time. `scan/lineKinds.ts` asks `log/` once for each form of line whether the guess holds.

const MAX_PREFIX = 255;
const MAX_SOURCE = 1000;
const MAX_INDENT = 8;
const I: u8 = 0x49;
const W: u8 = 0x57;
const E: u8 = 0x45;

/** What `readLine` found: where the carrier's writer, the program's text and its message start, and two hashes. */
export let writer = 0;
export let payload = 0;
export let message = 0;
export let shape: u64 = 0;
export let form: u64 = 0;

/** Where the parts of the last klog header were in its line. */
let lastWriter = 0;
let lastPayload = 0;
let lastLetter = 0;
let lastSource = 0;

/** Returns the line's flags, and leaves its time in `times.ts`. */
export function readLine(start: i32, end: i32): i32 {
  const isLikeLast = isLikeLastHeader(start) && readKlogClock(start + lastLetter + 1) !== 0;
  let flags = isLikeLast ? readSource(start + lastLetter, start + lastSource, end) : 0;
  if (flags !== 0) {
    writer = start + lastWriter;
    payload = start + lastPayload;
    flags |= OWN_TIME | YEARLESS;
  } else {
    flags = readAnew(start, end);
  }
  // The further lines of a value are for the plain reader.
  return spells(end - 2, "=<") ? 0 : flags;
}

function readAnew(start: i32, end: i32): i32 {
  setTime(0, 0);
  writer = payload = start;
  if (isDigit(start)) readCri(start);
  else readJournal(start);
  const carrierStamp = stamp;
  const carrierClock = clock;
  let flags = readKlog(start, end);
  if (flags === 0) {
    setTime(0, 0);
    flags = readOther(end);
  }
  if (clock < carrierClock) setTime(carrierStamp, carrierClock);
  else if (clock !== 0) flags |= OWN_TIME;
  // Reading the journal's time is put off, since the program's own nearly always takes its place.
  if (clock === 0 && payload !== start && readSyslogTime(start, true) === 0) return 0;
  return flags | clock;
}

/** `2026-01-02T15:04:05.123456789Z stderr F `. */
function readCri(start: i32): void {
  const at = readDateTime(start);
  if (at !== 0 && clock === ABSOLUTE && (spells(at, " stderr F ") || spells(at, " stdout F "))) {
    writer = at;
    payload = at + 10;
  } else {
    setTime(0, 0);
  }
}

/** `Jan 02 15:04:05.123456 host unit[1]: `. The caller checks the writer. */
function readJournal(start: i32): void {
  const host = readSyslogTime(start, false);
  if (host === 0 || !is(host, SPACE)) return;
  const unit = afterWord(host + 1, SPACE);
  if (!is(unit, SPACE)) return;
  const at = afterWord(unit + 1, SPACE);
  if (!is(at, SPACE) || !is(at - 1, COLON) || at - start >= MAX_PREFIX) return;
  writer = host;
  payload = at + 1;
}

/** `I0102 15:04:05.123456    4242 kubelet.go:77] `, which the e2e framework indents. */
function readKlog(lineStart: i32, end: i32): i32 {
  const start = is(payload, SPACE) ? afterSpaces(payload) : payload;
  const letter = load<u8>(start);
  if ((letter !== I && letter !== W && letter !== E) || start > payload + MAX_INDENT) return 0;
  const gap = readKlogTime(start + 1);
  if (gap === 0 || !is(gap, SPACE)) return 0;
  const process = afterSpaces(gap);
  const source = afterDigits(process) + 1;
  if (source === process + 1 || !is(source - 1, SPACE)) return 0;
  // A runtime's prefix has a time of its own, which has to be read.
  if (!isDigit(lineStart)) {
    keepHeader(lineStart, source);
    lastWriter = writer - lineStart;
    lastPayload = payload - lineStart;
    lastLetter = start - lineStart;
    lastSource = source - lineStart;
  }
  return readSource(start, source, end);
}

/** `kubelet.go:77] `, in the klog header that starts at `start`. */
function readSource(start: i32, source: i32, end: i32): i32 {
  const letter = load<u8>(start);
  const bracket = afterWord(source, CLOSING_BRACKET);
  if (!is(bracket, CLOSING_BRACKET) || !is(bracket + 1, SPACE) || bracket - source > MAX_SOURCE) return 0;
  const colon = bracket - 1 - digitsBefore(bracket);
  message = bracket + 2;
  if (colon <= source || colon === bracket - 1 || !is(colon, COLON) || message >= end) return 0;
  // An event that a test dumped has a time and a level of its own.
  if (load<i8>(message) <= <i8>SPACE || spells(message, "At ") || spells(message, "event for ")) return 0;

  if (letter === I) {
    shape = hashOf(0, source, bracket);
    return KLOG;
  }
  readWords(message, end);
  // The line number is left out, so that an error keeps its shape in the next release.
  shape = hashOf(wordsShape, source, colon);
  return KLOG | (letter === W ? WARNING : ERROR);
}

function digitsBefore(at: i32): i32 {
  const digits = i8x16.lt_u(i8x16.sub(v128.load(at - 16), i8x16.splat(0x30)), i8x16.splat(10));
  return min(clz(~(i8x16.bitmask(digits) << 16)), 16);
}

function readOther(end: i32): i32 {
  message = payload;
  const start = afterSpaces(payload);
  if (is(start, OPENING_BRACE) && readAudit(start, end)) return FORMED;
  const afterTime = guessTime(start, end);
  readWords(payload, afterTime);
  const opening = wordsForm;
  readWords(afterTime, end);
  shape = wordsShape;
  form = mix(mix(opening, wordsForm), clock);
  message = afterTime;
  return FORMED;
}

/** Returns where the message starts, which is after a time that stands near the start. */
function guessTime(start: i32, end: i32): i32 {
  let at = 0;
  if (is(start, OPENING_BRACE)) {
    let value = after('"ts":', start, end);
    if (value === 0) value = after('"time":', start, end);
    if (value !== 0) at = is(value, QUOTE) ? readDateTime(value + 1) : readEpoch(value);
    if (at > start + 64) at = 0;
  } else if (isDigit(start)) {
    at = readDateTime(start);
  } else if (spells(start, 'time="')) {
    at = readDateTime(start + 6);
  } else if (is(start + 4, OPENING_BRACKET) && isDigit(start + 5)) {
    // ci-operator's level is a part of the message's shape.
    readDateTime(start + 5);
  } else {
    at = readSyslogTime(start, true);
  }
  if (clock === 0) readGinkgoTime(start, end);
  return at === 0 ? payload : at;
}

/** An audit event is long, and all that tells one kind from another is its stage, its verb and its status. */
function readAudit(start: i32, end: i32): bool {
  if (!spells(start, '{"kind":"Event",') || !spells(start + 30, "audit.k8s.io/") || !is(end - 1, CLOSING_BRACE)) {
    return false;
  }
  const stage = after('"stage":"', start + 43, end);
  const verb = stage === 0 ? 0 : after('"verb":"', stage, end);
  if (verb === 0) return false;
  const status = after('"responseStatus"', verb, end);
  const code = status === 0 ? 0 : after('"code":', status, end);
  const time = after('"stageTimestamp"', code === 0 ? verb : code, end);
  if (time === 0 || readDateTime(time + 2) === 0) return false;
  shape = hashOf(hashOf(1, stage, afterWord(stage, QUOTE)), verb, afterWord(verb, QUOTE));
  if (code !== 0) shape = hashOf(shape, code, afterDigits(code));
  form = mix(shape, clock);
  return true;
}
