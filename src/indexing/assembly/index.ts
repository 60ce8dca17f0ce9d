import { BACKSLASH, equal, ESCAPE, NEWLINE, QUOTE } from "./bytes";
import { HIT, KNOWN, LOGRUS, message, NEW_WRITER, payload, readHeader, stamp, TROUBLE, writer } from "./headers";
import { findInTier, tierCount } from "./literals";
import { CHUNK, FLAGS, MAX_LINES, MESSAGES, PAYLOADS, STAMPS, STARTS, WRITERS } from "./memory";
import { addTokens } from "./tokens";

export { findInTier, loadLiterals, tierCount } from "./literals";
export { CHUNK, CHUNK_BYTES, FLAGS, LITERALS, LITERALS_BYTES, MAX_LINES, MAX_LITERALS } from "./memory";
export { MEMORY_BYTES, PAYLOADS, STAMPS, STARTS, TOKENS, WRITERS } from "./memory";
export { clearTokens, tokenCount } from "./tokens";

/** Records the whole lines of the chunk's first `length` bytes, as many as fit, and returns their number. */
export function readLines(length: i32): i32 {
  const limit = CHUNK + length;
  store<u8>(limit, NEWLINE);
  let count = 0;
  let start = CHUNK;
  let previousWriter = 0;
  let previousWriterLength = -1;
  while (count < MAX_LINES) {
    let end = nextControl(start);
    let coloured = false;
    for (; load<u8>(end) !== NEWLINE; end = nextControl(end + 1)) if (load<u8>(end) === ESCAPE) coloured = true;
    if (end === limit) break;

    let flags = coloured ? 0 : readHeader(start, end);
    if (flags !== 0) {
      const writerLength = payload - writer;
      if (writerLength !== previousWriterLength || !equal(writer, previousWriter, writerLength)) flags |= NEW_WRITER;
      previousWriter = writer;
      previousWriterLength = writerLength;
      store<u8>(WRITERS + count, writer - start);
      store<u8>(PAYLOADS + count, payload - start);
      store<u16>(MESSAGES + count * 2, message - start);
      store<f64>(STAMPS + count * 8, stamp);
    }
    store<i32>(STARTS + count * 4, start - CHUNK);
    store<u8>(FLAGS + count, flags);
    count++;
    start = end + 1;
  }
  store<i32>(STARTS + count * 4, start - CHUNK);
  return count;
}

/** Flags the lines that hold any of the loaded literals. */
export function markHits(count: i32): void {
  const limit = startOf(count);
  for (let tier = 0; tier < tierCount; tier++) {
    let line = 0;
    for (let hit = findInTier(tier, 0, limit); hit >= 0; hit = findInTier(tier, startOf(line), limit)) {
      while (startOf(line + 1) <= hit) line++;
      addFlag(line++, HIT);
    }
  }
}

/** A logrus message loses its closing quote, so a literal may span that place without being in the line. */
export function markLogrusWithFields(count: i32): void {
  for (let line = 0; line < count; line++) {
    if ((load<u8>(FLAGS + line) & LOGRUS) === 0) continue;
    const end = CHUNK + startOf(line + 1) - 1;
    let at = messageOf(line);
    while (at < end && load<u8>(at) !== QUOTE) at += load<u8>(at) === BACKSLASH ? 2 : 1;
    if (at + 2 < end) addFlag(line, HIT);
  }
}

/** Adds the tokens of the known lines that report trouble or hold a literal. */
export function addTokensOfMarked(count: i32): void {
  for (let line = 0; line < count; line++) {
    const flags = load<u8>(FLAGS + line);
    if ((flags & KNOWN) !== 0 && (flags & (TROUBLE | HIT)) !== 0) addTokens(messageOf(line), CHUNK + startOf(line + 1));
  }
}

/** The first byte from `at` on that is a line end, an escape or another control character. */
function nextControl(at: i32): i32 {
  const firstPrintable = i8x16.splat(ESCAPE + 1);
  for (; ; at += 32) {
    const low = i8x16.lt_u(v128.load(at), firstPrintable);
    const high = i8x16.lt_u(v128.load(at, 16), firstPrintable);
    if (v128.any_true(v128.or(low, high))) return at + ctz(i8x16.bitmask(low) | (i8x16.bitmask(high) << 16));
  }
  return unreachable();
}

function startOf(line: i32): i32 {
  return load<i32>(STARTS + line * 4);
}

function messageOf(line: i32): i32 {
  return CHUNK + startOf(line) + load<u16>(MESSAGES + line * 2);
}

function addFlag(line: i32, flag: i32): void {
  store<u8>(FLAGS + line, load<u8>(FLAGS + line) | flag);
}
