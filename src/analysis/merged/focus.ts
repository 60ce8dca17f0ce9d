import type { RunIndex } from "../../indexing/runIndex";
import type { Entry, TimeWindow } from "../../model/entry";
import type { MergedQuery } from "../../model/merged";
import { momentAt } from "../navigation/moment";

/** Where a merged log is centred, and how far it may reach. */
export interface Focus {
  time: number;
  bounds: TimeWindow;
  /** The entry that was asked for. */
  entry: Entry | undefined;
}

export function focusOf(index: RunIndex, around: MergedQuery["around"]): Focus {
  if ("window" in around) return { time: around.window.to, bounds: around.window, entry: undefined };
  if ("file" in around) {
    const time = momentAt(index, around.file, around.line);
    const bounds = { from: time, to: time };
    for (const { window } of index.files) {
      bounds.from = Math.min(bounds.from, window?.from ?? time);
      bounds.to = Math.max(bounds.to, window?.to ?? time);
    }
    return { time, bounds, entry: index.entryAt(around.file, around.line) };
  }
  const attempt = index.failures[around.failure]?.attempts[0];
  if (!attempt) throw new Error(`The run has no failure number ${around.failure + 1}.`);
  const { at, window } = attempt;
  return window ? { ...focusOf(index, { window }), entry: index.entryAt(at.file, at.line) } : focusOf(index, at);
}
