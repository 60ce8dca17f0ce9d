import { CELL_BITS, FILTER_BYTES, HANDOVER, HIT, MAX_CELLS, TIE } from "../kernel/flags";
import { asNumber, CARRIAGE_RETURN, equal, ESCAPE, hashOf, is, NEWLINE, OPENING_BRACKET } from "./bytes";
import { form, message, payload, readLine, shape, writer } from "./headers";
import { addIds, addToFilter, setUpMasks } from "./ids";
import { findInMessage, findLiterals, hitCount } from "./literals";
import { CHUNK, FILTERS, FLAGS, FORMS, HITS, LINE, LITERAL_SUMS, MAX_LINES, MESSAGES, PAYLOADS } from "./memory";
import { PLAIN, SHAPES, STAMPS, STARTS, WRITERS } from "./memory";
import { stamp } from "./times";
import { addTokens } from "./tokens";
import { setUpClasses } from "./words";

export { loadLiterals, misses } from "./literals";
export { CHUNK, CHUNK_BYTES, FILTERS, FLAGS, FORMS, HITS, LINE, LINE_BYTES, LITERAL_SUMS, LITERALS } from "./memory";
export { LITERALS_BYTES, MAX_HITS, MAX_LINES, MAX_LINKS, MAX_STRIDE, MEMORY_BYTES, MESSAGES } from "./memory";
export { PAYLOADS, SHAPES, STAMPS, STARTS, TOKENS, WRITERS } from "./memory";
export { KINDS, LINE_ROWS, NOTABLE_LINES, SHAPE_ROWS, SHAPE_SLOTS, SPAN, TIMES } from "./memory";
export { countShape, countShapes } from "./shapes";
export { endOfBlock, endOfPlainLines, endOfStretch, isWhole, listNotables, setKlogKinds, setTimes } from "./stretches";
export { clearTokens, tokenCount } from "./tokens";

export function setUp(): void {
  setUpClasses();
  setUpMasks();
}

/** Records the whole lines of the chunk's first `length` bytes, as many as fit, and returns their number. */
export function readLines(length: i32): i32 {
  const limit = CHUNK + length;
  store<u8>(limit, NEWLINE);
  let count = 0;
  let start = CHUNK;
  let lastWriter = 0;
  let lastWriterLength = 0;
  let writerHash: f64 = 0;
  while (count < MAX_LINES) {
    let end = nextControl(start);
    let isColoured = false;
    for (; !is(end, NEWLINE); end = nextControl(end + 1)) if (is(end, ESCAPE)) isColoured = true;
    if (end === limit) break;

    let flags = 0;
    if (isColoured) {
      readColouredLine(start, textEnd(start, end));
      store<u16>(MESSAGES + count * 2, 0);
    } else {
      flags = readLine(start, textEnd(start, end));
      const writerLength = payload - writer;
      if (writerLength !== lastWriterLength || !equal(writer, lastWriter, writerLength)) {
        writerHash = writerLength === 0 ? 0 : asNumber(hashOf(0, writer, payload));
      }
      lastWriter = writer;
      lastWriterLength = writerLength;
      store<u16>(PAYLOADS + count * 2, payload - start);
      store<u16>(MESSAGES + count * 2, message - start);
      store<f64>(STAMPS + count * 8, stamp);
      store<f64>(WRITERS + count * 8, writerHash);
      store<f64>(FORMS + count * 8, asNumber(form));
    }
    store<f64>(SHAPES + count * 8, asNumber(shape));
    store<i32>(STARTS + count * 4, start - CHUNK);
    store<u16>(FLAGS + count * 2, flags);
    count++;
    start = end + 1;
  }
  store<i32>(STARTS + count * 4, start - CHUNK);
  return count;
}

/** Between two places in the chunk. */
export function countLineEnds(from: i32, to: i32): i32 {
  let count = 0;
  for (let at = from; at < to; at += 16) {
    const ends = i8x16.bitmask(i8x16.eq(v128.load(CHUNK + at), i8x16.splat(NEWLINE)));
    count += popcnt(ends & ((1 << min(to - at, 16)) - 1));
  }
  return count;
}

/**
 * Adds the ids and shapes of the lines to the filters, where the chunk starts `offset` bytes into its part. Flags the
 * lines by the literals that were loaded blurred, which start with those of handovers and then those of other ties.
 */
export function readMessages(count: i32, offset: u32, handovers: i32, ties: i32): void {
  for (let line = 0; line < count; line++) {
    const filter = filterOf(((offset + load<u32>(STARTS + line * 4)) >> CELL_BITS) % MAX_CELLS);
    addToFilter(filter, load<u64>(SHAPES + line * 8));
    const from = messageOf(line);
    const to = endOf(line);
    findInMessage(from, to - from, addIds(filter, from, to));
    let flags = 0;
    let sum = 0;
    for (let hit = 0; hit < hitCount; hit++) {
      const literal = load<i32>(HITS + hit * 8, 4);
      flags |= literal < handovers ? HANDOVER | TIE : literal < ties ? TIE : HIT;
      sum += (literal * 40_503) >> 3;
    }
    store<u16>(FLAGS + line * 2, load<u16>(FLAGS + line * 2) | flags);
    store<u16>(LITERAL_SUMS + line * 2, sum);
  }
}

/** Adds the words of `LINE` that end from `from` on. */
export function filterText(cell: i32, from: i32, length: i32): void {
  store<u8>(LINE + length, NEWLINE);
  addIds(filterOf(cell), LINE + from, LINE + length);
}

export function filterShape(cell: i32, id: f64): void {
  addToFilter(filterOf(cell), reinterpret<u64>(id));
}

/** The shape of the line in `LINE`. */
export function shapeOfLine(length: i32): f64 {
  store<u8>(LINE + length, NEWLINE);
  readColouredLine(LINE, textEnd(LINE, LINE + length));
  return asNumber(shape);
}

export function hashOfMessage(line: i32): f64 {
  return asNumber(hashOf(0, messageOf(line), endOf(line)));
}

export function addTokensOf(line: i32): void {
  addTokens(messageOf(line), endOf(line) + 1);
}

/** Lists the loaded literals within the chunk's first `length` bytes in `HITS`, and returns their number. */
export function search(length: i32): i32 {
  findLiterals(CHUNK, CHUNK + length);
  return hitCount;
}

function readColouredLine(start: i32, end: i32): void {
  let to = PLAIN;
  for (let at = start; at < end; at++) {
    if (is(at, ESCAPE) && is(at + 1, OPENING_BRACKET)) for (at += 2; at < end && load<u8>(at) < 0x40;) at++;
    else store<u8>(to++, load<u8>(at));
  }
  store<u8>(to, NEWLINE);
  readLine(PLAIN, to);
}

/** The first byte from `at` on that is a line end, an escape or another control character. */
function nextControl(at: i32): i32 {
  const lastControl = i8x16.splat(ESCAPE);
  for (; ; at += 64) {
    const first = v128.load(at);
    const second = v128.load(at, 16);
    const third = v128.load(at, 32);
    const fourth = v128.load(at, 48);
    const least = i8x16.min_u(i8x16.min_u(first, second), i8x16.min_u(third, fourth));
    if (!v128.any_true(i8x16.le_u(least, lastControl))) continue;
    const low = controlMask(first) | (controlMask(second) << 16);
    return at + <i32>ctz(low | (controlMask(third) << 32) | (controlMask(fourth) << 48));
  }
  return unreachable();
}

function controlMask(bytes: v128): u64 {
  return <u64>i8x16.bitmask(i8x16.le_u(bytes, i8x16.splat(ESCAPE)));
}

function textEnd(start: i32, newline: i32): i32 {
  return newline > start && is(newline - 1, CARRIAGE_RETURN) ? newline - 1 : newline;
}

function messageOf(line: i32): i32 {
  return CHUNK + load<i32>(STARTS + line * 4) + load<u16>(MESSAGES + line * 2);
}

function endOf(line: i32): i32 {
  return CHUNK + load<i32>(STARTS + line * 4, 4) - 1;
}

function filterOf(cell: i32): i32 {
  return FILTERS + cell * FILTER_BYTES;
}
