import { decode } from "../decode";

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
  return isBinary(decode(head)) ? "A binary file, or UTF-16 text without a byte order mark." : null;
}

export function isGzip(head: Buffer): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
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

/** A run of zeros counts once, since a crash leaves one in the middle of an ordinary log. */
function isBinary(text: string): boolean {
  let controls = 0;
  let others = 0;
  let previous = -1;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 32 || TERMINAL_CONTROLS.has(code)) others++;
    else if (code !== 0 || previous !== 0) controls++;
    previous = code;
  }
  return controls > others * MOST_CONTROL_SHARE;
}
