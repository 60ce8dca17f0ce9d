/** `plain` is UTF-8 that needs no copy. `utf-8` has a byte order mark, or lines that end in a bare carriage return. */
type Encoding = "plain" | "utf-8" | "utf-16le" | "utf-16be";

const UNPACK_FIRST = "Unpack it, and open the result.";
/** Files that are worth naming, by their first bytes read as Latin-1. */
const KNOWN_BINARIES: [magic: string, reason: string][] = [
  ["\xfd7zXZ\0", `Compressed with xz. ${UNPACK_FIRST}`],
  ["BZh91AY&SY", `Compressed with bzip2. ${UNPACK_FIRST}`],
  ["\x28\xb5\x2f\xfd", `Compressed with zstd. ${UNPACK_FIRST}`],
  ["7z\xbc\xaf\x27\x1c", `A 7-Zip archive. ${UNPACK_FIRST}`],
  ["Rar!\x1a", `A RAR archive. ${UNPACK_FIRST}`],
  ["LPKSHHRH", "A binary journal. Export it with journalctl --file <file> -o short-precise."],
  ["\xff\xfe\0\0", "Text in UTF-32. Save it as UTF-8."],
  ["\0\0\xfe\xff", "Text in UTF-32. Save it as UTF-8."],
  ["%PDF-", "A PDF document, not a log."],
];
/** Bell, backspace, tab, the line ends and escape all turn up in terminal output. */
const TERMINAL_CONTROLS = new Set([7, 8, 9, 10, 11, 12, 13, 27]);
/** One byte in ten of random data is another control character. A serial console has a few. */
const MOST_CONTROL_SHARE = 0.04;

/** Why these first bytes are not text, or null when they are. */
export function whyNotText(head: Buffer): string | null {
  const start = head.toString("latin1", 0, 16);
  const known = KNOWN_BINARIES.find(([magic]) => start.startsWith(magic));
  if (known) return known[1];
  if (isZip(head) || isTar(head)) return `An archive. ${UNPACK_FIRST}`;
  const encoding = encodingOf(head);
  const text = encoding.startsWith("utf-16") ? Buffer.from(new TextDecoder(encoding).decode(head)) : head;
  return isBinary(text) ? "A binary file, not text." : null;
}

export function isZip(head: Buffer): boolean {
  return ["PK\x03\x04", "PK\x05\x06"].includes(head.toString("latin1", 0, 4));
}

/** Goes by the first header's checksum, since the oldest tar format has no magic bytes. */
export function isTar(head: Buffer): boolean {
  const header = Buffer.from(head.subarray(0, 512));
  if (header.length < 512 || !header.includes(0)) return false;
  const stated = parseInt(header.toString("latin1", 148, 156), 8);
  return stated === header.fill(" ", 148, 156).reduce((sum, byte) => sum + byte, 0);
}

export function encodingOf(head: Buffer): Encoding {
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  if (head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf) return "utf-8";
  if (head.includes(0)) {
    if (isMostlyAscii(head, 0)) return "utf-16le";
    if (isMostlyAscii(head, 1)) return "utf-16be";
  }
  return endsLinesWithReturns(head.toString("latin1")) ? "utf-8" : "plain";
}

export async function* toUtf8(chunks: AsyncIterable<Buffer>, encoding: Encoding): AsyncGenerator<Buffer | string> {
  if (encoding === "plain") {
    yield* chunks;
    return;
  }
  const decoder = new TextDecoder(encoding);
  let bareReturns: boolean | undefined;
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    bareReturns ??= endsLinesWithReturns(text);
    yield bareReturns ? text.replace(/\r(?!\n)/g, "\n") : text;
  }
  yield decoder.decode();
}

function endsLinesWithReturns(text: string): boolean {
  return !text.includes("\n") && text.slice(0, -1).includes("\r");
}

/** Whether the bytes read as UTF-16 with the low byte of each unit at this offset. */
function isMostlyAscii(head: Buffer, lowByte: 0 | 1): boolean {
  let ascii = 0;
  for (let at = 0; at + 1 < head.length; at += 2) {
    if (head[at + lowByte] !== 0 && head[at + 1 - lowByte] === 0) ascii++;
  }
  return ascii > 0.8 * (head.length / 2);
}

/** A run of zeros counts once, since a crash leaves one in the middle of an ordinary log. */
function isBinary(head: Buffer): boolean {
  let controls = 0;
  let others = 0;
  let previous = -1;
  for (const byte of head) {
    if (byte >= 32 || TERMINAL_CONTROLS.has(byte)) others++;
    else if (byte !== 0 || previous !== 0) controls++;
    previous = byte;
  }
  return controls > others * MOST_CONTROL_SHARE;
}
