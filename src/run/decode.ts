import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { TextDecoder } from "node:util";

/** Text is UTF-8 unless a byte order mark at its start says otherwise. The decoder drops the mark. */
export function decoderFor(start: Uint8Array): TextDecoder {
  return new TextDecoder(getBOMEncoding(start) ?? "utf-8");
}

export function decode(bytes: Uint8Array): string {
  return decoderFor(bytes).decode(bytes);
}

export function hasByteOrderMark(start: Uint8Array): boolean {
  return getBOMEncoding(start) !== null;
}
