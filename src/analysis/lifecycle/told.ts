import type { Entry } from "../../model/entry";
import type { TraceStep } from "../../model/trace";

/** A step of a trace, with the entries that its places stand for. */
export interface Told extends Omit<TraceStep, "start" | "end" | "at"> {
  start: Entry;
  end: Entry | null;
  at: Entry;
}
