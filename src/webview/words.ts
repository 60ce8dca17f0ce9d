import { formatClock, formatCount, formatDuration, shorten } from "../model/format";
import type { Item, ItemKind } from "../model/timeline";

export const KIND_NAMES: Record<ItemKind, string> = {
  failure: "Failure",
  failed: "Failed test",
  passed: "Passed test",
  outage: "Node down",
  removal: "Node removed",
  silence: "Silence or stall",
  restart: "Restart",
  error: "Error",
  warning: "Warning",
  harmless: "Harmless",
  evidence: "Evidence",
};

/** The font of every label in the picture, as `timeline.css` sets it. */
const LABEL_FONT_SIZE = "11px";
const SHORTEST_LABEL = 8;

const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map<string, number>();

export function clock(time: number): string {
  return formatClock(new Date(time).toISOString());
}

/** Such as "20:49:58.100, for 47 s, 12 times". */
export function when({ from, to, count }: Item): string {
  const parts = [clock(from), to > from && `for ${formatDuration(to - from)}`, count > 1 && formatCount(count, "time")];
  return parts.filter(Boolean).join(", ");
}

export function captionOf({ label, count }: Item): string {
  return count > 1 ? `${label} ×${count}` : label;
}

export function widthOf(text: string): number {
  let width = widths.get(text);
  if (width === undefined && ruler) {
    // Bold is the wider of the two weights in use.
    ruler.font = `600 ${LABEL_FONT_SIZE} ${getComputedStyle(document.body).fontFamily}`;
    widths.set(text, (width = ruler.measureText(text).width));
  }
  return width ?? 0;
}

/** As much of a text as fits, or nothing when too little would be left to read. */
export function fitted(text: string, room: number): string {
  const length = Math.floor((text.length * room) / Math.max(1, widthOf(text)));
  if (length >= text.length) return text;
  return length >= SHORTEST_LABEL ? shorten(text, length - 1) : "";
}
