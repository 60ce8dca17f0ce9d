import type { Entity, Level, Stamp } from "../../model/entry";

/** What one format reads from a line, and the text that it leaves for the next. */
export interface Layer {
  /**
   * - `carrier`: put before each line of another program's output, as the journal does. Any format may follow.
   * - `header`: opens a record, and another format may follow.
   * - `record`: opens a record, and the rest is its message.
   * - `remark`: a whole record that never has further lines.
   */
  role: "carrier" | "header" | "record" | "remark";
  rest: string;
  stamp?: Stamp | null;
  level?: Level | null;
  host?: string;
  component?: string;
  source?: string;
  about?: Entity[];
  /** Tells apart the writers that share a carrier: a process id, or a container's stdout and stderr. */
  stream?: string;
  /** Set by a container runtime: whether it cut the line here, so that the stream's next line holds more of it. */
  partial?: boolean;
}

export type Format = (text: string) => Layer | null;

/**
 * A format whose header is one regular expression. `read` gets the text after the header and the groups, in which one
 * that took no part is empty.
 */
export function headerFormat(pattern: string, read: (rest: string, ...groups: string[]) => Layer | null): Format {
  const header = new RegExp(`^${pattern}`);
  return (text) => {
    const match = header.exec(text);
    if (!match) return null;
    const parts: [string, ...string[]] = [text.slice(match[0].length)];
    for (let group = 1; group < match.length; group++) parts.push(match[group] ?? "");
    return read(...parts);
  };
}
