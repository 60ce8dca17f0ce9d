import type { Item, ItemKind, Lane, Row } from "../model/timeline";
import { captionOf, widthOf } from "./words";

export const TRACK_HEIGHT = 20;
export const LANE_HEADING_HEIGHT = 22;
/** Half the width of a mark. */
export const MARK_RADIUS = 9;

const ROW_PADDING = 2;
const USUAL_TRACKS = 3;
const MOST_TRACKS = 7;
/** A clash with a step of the chain or a failed test. Nothing may hide those, even if that takes a further track. */
const GRAVE_CLASH = 1000;
const LONGEST_RESERVED_LABEL = 320;

const IMPORTANCE: ItemKind[] = ["failed", "failure", "outage", "removal", "silence", "restart", "error", "warning"];

export interface PlacedItem {
  item: Item;
  lane: Lane;
  row: PlacedRow;
  /** The middle of its track. */
  y: number;
  /** Its neighbours on the track, between which its label must fit. */
  previous: Item | undefined;
  next: Item | undefined;
}

export interface PlacedRow {
  row: Row;
  top: number;
  height: number;
  /** In time order. */
  items: PlacedItem[];
}

export interface Layout {
  lanes: { lane: Lane; top: number; height: number }[];
  rows: PlacedRow[];
  items: PlacedItem[];
  height: number;
}

/** Stacks what would overlap at one scale. Zooming keeps the result, or rows would jump under the pointer. */
export function layOut(lanes: Lane[], x: (time: number) => number): Layout {
  const layout: Layout = { lanes: [], rows: [], items: [], height: 0 };
  for (const lane of lanes) {
    const top = layout.height;
    if (lane.kind !== "tests") layout.height += LANE_HEADING_HEIGHT;
    for (const row of lane.rows) {
      const placed = placeRow(lane, row, layout.height, x);
      layout.rows.push(placed);
      layout.items.push(...placed.items);
      layout.height += placed.height;
    }
    layout.lanes.push({ lane, top, height: layout.height - top });
  }
  return layout;
}

function placeRow(lane: Lane, row: Row, top: number, x: (time: number) => number): PlacedRow {
  const tracks = packTracks(row.items, x);
  const padding = lane.kind === "tests" ? 3 * ROW_PADDING : ROW_PADDING;
  const placed: PlacedRow = { row, top, height: Math.max(1, tracks.length) * TRACK_HEIGHT + 2 * padding, items: [] };
  placed.items = tracks
    .flatMap((track, level) =>
      track.map((item, position) => ({
        item,
        lane,
        row: placed,
        y: top + padding + (level + 0.5) * TRACK_HEIGHT,
        previous: track[position - 1],
        next: track[position + 1],
      })),
    )
    .sort((a, b) => a.item.from - b.item.from);
  return placed;
}

interface Slot {
  item: Item;
  left: number;
  right: number;
}

function packTracks(items: Item[], x: (time: number) => number): Item[][] {
  const tracks: Slot[][] = [];
  for (const item of items.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const slot = slotOf(item, x);
    const clashes = (track: Slot[]): number =>
      track.reduce((sum, other) => sum + (slot.left < other.right && other.left < slot.right ? weightOf(other) : 0), 0);
    const ofItsTest = tracks.find((track) => track.some((other) => endsIn(other.item, item)));
    if (ofItsTest) {
      // The mark takes no room of its own, or it would push the next test onto another track.
      ofItsTest.push({ item, left: Infinity, right: Infinity });
      continue;
    }
    const [best] = tracks.toSorted((a, b) => clashes(a) - clashes(b));
    const bearable = tracks.length < USUAL_TRACKS || item.step ? 0 : GRAVE_CLASH - 1;
    if (best && (clashes(best) <= bearable || tracks.length >= MOST_TRACKS)) best.push(slot);
    else tracks.push([slot]);
  }
  return tracks.map((track) => track.map(({ item }) => item).sort((a, b) => a.from - b.from));
}

/** Tests that follow each other touch, and still share a track. */
function slotOf(item: Item, x: (time: number) => number): Slot {
  const [from, to] = [x(item.from), x(item.to)];
  if (item.kind === "passed" || item.kind === "failed") return { item, left: from + 1, right: to - 1 };
  const isTelling = item.step !== undefined || ["outage", "removal", "silence", "restart"].includes(item.kind);
  const label = isTelling ? Math.min(widthOf(captionOf(item)), LONGEST_RESERVED_LABEL) + MARK_RADIUS : 0;
  return { item, left: from - MARK_RADIUS, right: Math.max(to, from + MARK_RADIUS + label) };
}

function rankOf({ kind, step }: Item): number {
  if (step !== undefined && kind !== "failure") return step - 10;
  return IMPORTANCE.includes(kind) ? IMPORTANCE.indexOf(kind) : IMPORTANCE.length;
}

function weightOf({ item }: Slot): number {
  return item.step !== undefined || item.kind === "failed" ? GRAVE_CLASH : 1;
}

function endsIn(test: Item, failure: Item): boolean {
  return (
    test.kind === "failed" && failure.kind === "failure" && test.file === failure.file && test.line === failure.line
  );
}
