import { keyOf } from "./disk";

/** Holds unfinished downloads inside a run's folder, and goes when they are done. */
export const PARTIAL_FOLDER = ".prowlens-partial";

const LONGEST_NAME_BYTES = 255;
const RESERVED_ON_WINDOWS = /^(?:con|prn|aux|nul|conin\$|conout\$|com[\d¹²³]|lpt[\d¹²³]) *(?:\.|$)/i;

/**
 * Gives each object of a run a path inside the run's folder. Names come from the job, so they may try to leave the
 * folder or be impossible on this system. A name that is fine here is never changed.
 */
export class LocalNames {
  /** Keyed by path as the file system compares them. The value is the name in the bucket, with `/` after a folder's. */
  readonly #owners = new Map<string, string>();

  constructor(private readonly platform: NodeJS.Platform = process.platform) {
    this.#owners.set(PARTIAL_FOLDER, "");
  }

  /** `name` is relative to the run. Asking again gives the same path. */
  pathOf(name: string): string {
    const segments = name.split("/");
    let [path, original] = ["", ""];
    for (const [index, segment] of segments.entries()) {
      const separator = index < segments.length - 1 ? "/" : "";
      original += segment + separator;
      let chosen = path + safeSegment(segment, this.platform);
      if ((this.#owners.get(this.#comparable(chosen)) ?? original) !== original) {
        chosen = path + safeSegment(tagged(segment, original), this.platform);
      }
      this.#owners.set(this.#comparable(chosen), original);
      path = chosen + separator;
    }
    return path;
  }

  #comparable(path: string): string {
    return this.platform === "win32" || this.platform === "darwin" ? path.normalize().toLowerCase() : path;
  }
}

export function safeSegment(segment: string, platform: NodeJS.Platform): string {
  if (/^\.{0,2}$/.test(segment)) return percentEncode(segment || "/");
  let safe = segment.replace(/\p{Cc}/gu, percentEncode);
  if (platform === "win32") {
    safe = safe.replace(/[<>:"\\|?*]|[. ]$/g, percentEncode);
    if (RESERVED_ON_WINDOWS.test(safe)) safe = percentEncode(safe.charAt(0)) + safe.slice(1);
  }
  if (Buffer.byteLength(safe) <= LONGEST_NAME_BYTES) return safe;
  const characters = [...safe];
  return `${characters.slice(0, 40).join("")}~${keyOf(segment).slice(0, 8)}~${characters.slice(-20).join("")}`;
}

/** The tag goes before the extension, so that the file is still recognised. */
function tagged(segment: string, original: string): string {
  return segment.replace(/(?<=.)(?=\.)|$/, `~${keyOf(original).slice(0, 8)}`);
}

function percentEncode(text: string): string {
  return Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "%$&");
}
