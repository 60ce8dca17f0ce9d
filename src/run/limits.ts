const GIB = 1024 ** 3;

/** Each is well above what the largest real runs hold. docs/inputs.md states them for users. */
export const LIMITS = {
  files: 500_000,
  folderDepth: 64,
  /** Archives inside archives, the outermost included. Layers of gzip on one file have the same limit. */
  nesting: 3,
  /** A larger archive inside a run holds images or binaries, and would hold up the logs for minutes. */
  innerArchiveBytes: GIB,
  unpackedBytes: 64 * GIB,
  /** Up to this size, anything may be unpacked. Beyond it, `packingRatio` applies. */
  alwaysUnpackedBytes: GIB / 4,
  /** One error repeated for hours packs about 100 to 1, and deflate cannot pass 1,032 to 1. */
  packingRatio: 500,
  /** A whole run may unpack to this many times what one file of its size may. A gzipped tar counts twice. */
  runFactor: 4,
} as const;
