import { continues } from "../../log/continuation";
import { type ParsedLine, parseLine } from "../../log/line";
import { isStackLine, reportOpenedBy } from "../../log/reports";
import type { Stamp } from "../../model/entry";
import type { Catalogue } from "../../signatures/catalogue";
import type { Writer } from "../facts";
import { quickHash } from "../hash";
import { BY_AUDITOR, CLOCK, FORMED, HIT, KLOG, MATCHES, OPEN, OWN_TIME, PLAIN } from "../kernel/flags";
import { RECORD, REMARK, STARTS_AFTER, STARTS_ALWAYS } from "../kernel/flags";
import type { Kernel } from "../kernel/kernel";
import { lineIn } from "../read/lineReader";
import { LEVELS } from "./shapeTable";

const MAX_REMEMBERED = 100_000;
const CLOCKS: (Stamp["clock"] | undefined)[] = [undefined, "yearless", "zoneless", "absolute"];

/** What a line's prefix says of its writer. */
export interface Carrier extends Writer {
  /** Lines of one form may be read differently behind another unit. */
  salt: number;
}

const NO_CARRIER: Carrier = { host: null, component: null, salt: 0 };

/** Asks the plain reader about the first line of each form and of each carrier, so that the others need no parsing. */
export class LineKinds {
  readonly #kernel: Kernel;
  readonly #catalogue: Catalogue;
  readonly #carriers = new Map<number, Carrier | null>();
  readonly #kinds = new Map<number, number>();

  constructor(kernel: Kernel, catalogue: Catalogue) {
    this.#kernel = kernel;
    this.#catalogue = catalogue;
  }

  /** Of a line in the kernel's chunk. Null where the plain reader sees its prefix otherwise than the kernel does. */
  carrierAt(index: number): Carrier | null {
    const { writers, chunk, starts, payloads } = this.#kernel;
    const hash = writers[index] ?? 0;
    if (hash === 0) return NO_CARRIER;
    let carrier = this.#carriers.get(hash);
    if (carrier === undefined) {
      const start = starts[index] ?? 0;
      const { host, component, payload } = parseLine(
        `${chunk.toString("utf8", start, start + (payloads[index] ?? 0))}x`,
      );
      const isJournal = /^\D/.test(String.fromCharCode(chunk[start] ?? 0));
      carrier =
        payload === "x" && isJournal === (host !== null) ? { host, component, salt: quickHash(`${component}`) } : null;
      remember(this.#carriers, hash, carrier);
    }
    return carrier;
  }

  /** Gives each line of the kernel's chunk its kind. */
  setKinds(count: number): void {
    const { run, writers, flags, kinds } = this.#kernel;
    let carrier: Carrier | null = null;
    for (let index = 0, hash = NaN; index < count;) {
      if (flags[index] !== 0 && writers[index] !== hash) {
        hash = writers[index] ?? 0;
        carrier = this.carrierAt(index);
      }
      if (carrier && ((flags[index] ?? 0) & KLOG) !== 0) index = run.setKlogKinds(index, count);
      else {
        kinds[index] = carrier ? this.#kindAt(index, carrier) : 0;
        index++;
      }
    }
  }

  #kindAt(index: number, carrier: Carrier): number {
    const flags = this.#kernel.flags[index] ?? 0;
    if ((flags & FORMED) === 0) return 0;
    const form = (this.#kernel.forms[index] ?? 0) + carrier.salt + (flags & (CLOCK | OWN_TIME | HIT));
    return this.#kinds.get(form) ?? remember(this.#kinds, form, this.#examine(index, carrier));
  }

  #examine(index: number, carrier: Carrier): number {
    const { chunk, starts, payloads, stamps } = this.#kernel;
    const [start = 0, next = 0, flags = 0] = [starts[index], starts[index + 1], this.#kernel.flags[index]];
    const line = parseLine(lineIn(chunk, start, next - 1));
    const { stamp, host, component } = line;
    const isAsGuessed = stamp?.clock === CLOCKS[flags & CLOCK] && (stamp?.ms ?? 0) === stamps[index];
    const isOwnPayload = line.payload === lineIn(chunk, start + (payloads[index] ?? 0), next - 1);
    // An inner time that the kernel did not see may equal an outer one by chance.
    const hasUnseenTime =
      stamp && !((flags & OWN_TIME) !== 0 && isOwnPayload) && parseLine(line.payload).stamp?.clock === stamp.clock;
    // An audit event names the API server, which is then the writer of its log.
    const isSameWriter = host === carrier.host && (component === carrier.component || line.opens === "remark");
    if (!isAsGuessed || hasUnseenTime || !isSameWriter || line.about || (line.piece && !isOwnPayload)) return 0;
    if (line.message.endsWith("=<")) return 0;

    const matches = (flags & HIT) === 0 && this.#catalogue.match(line.message, null) !== undefined;
    const ownWriter = component === carrier.component ? 0 : component === AUDITOR ? BY_AUDITOR : null;
    if (ownWriter === null) return 0;
    return LEVELS.indexOf(line.level) | whatFollows(line) | startsAfter(line) | (matches ? MATCHES : 0) | ownWriter;
  }
}

export const AUDITOR = "kube-apiserver";

function whatFollows({ opens, writer, level, message, payload }: ParsedLine): number {
  if (opens === "remark") return REMARK;
  if (level === "fatal" || reportOpenedBy(message) || isStackLine(payload)) return OPEN;
  return opens === null && writer === null ? PLAIN : RECORD;
}

/** Tries the line after the entries of each sort that take in the most. */
function startsAfter(line: ParsedLine): number {
  const isTakenBy = (first: ParsedLine): boolean => continues({ first, last: first }, line);
  const bare = { ...line, level: "error" as const, message: "x", payload: "x" };
  const records = [line.writer, line.writer ?? "another"].map((writer) => ({
    ...bare,
    opens: "record" as const,
    host: "x",
    writer,
  }));
  if (records.some(isTakenBy))
    return (REMARK | (isTakenBy({ ...bare, opens: null, writer: null }) ? 0 : PLAIN)) << STARTS_AFTER;
  return line.opens === null ? (RECORD | PLAIN | REMARK) << STARTS_AFTER : STARTS_ALWAYS;
}

function remember<Value>(memo: Map<number, Value>, key: number, value: Value): Value {
  if (memo.size === MAX_REMEMBERED) memo.clear();
  memo.set(key, value);
  return value;
}
