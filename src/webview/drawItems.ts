import { select, type Selection } from "d3-selection";
import type { Item } from "../model/timeline";
import { MARK_RADIUS, type PlacedItem } from "./layout";
import { SHAPES } from "./shapes";
import { captionOf, fitted, KIND_NAMES, when, widthOf } from "./words";

export type Layer = Selection<SVGGElement, undefined, null, undefined>;
export type ItemNodes = Selection<SVGGElement, PlacedItem, SVGGElement, undefined>;

const BAR_HEIGHT = 16;
const LABEL_GAP = 3;

/** Makes each item's elements once. The gravest come last, and so lie on top. */
export function createItems(layer: Layer, items: PlacedItem[]): ItemNodes {
  const height = ({ item }: PlacedItem): number => (item.step ? 2 : item.kind === "failure" ? 1 : 0);
  layer.selectChildren().remove();
  const nodes = layer
    .selectAll<SVGGElement, PlacedItem>("g")
    .data(items.toSorted((a, b) => height(a) - height(b)))
    .join("g")
    .attr("class", ({ item }) => `item ${item.kind}${item.step ? " in-chain" : ""}`)
    .attr("role", "button")
    .attr("tabindex", -1)
    .attr("aria-label", describe);
  nodes
    .append("rect")
    .attr("class", "bar")
    .attr("y", -BAR_HEIGHT / 2)
    .attr("height", BAR_HEIGHT)
    .attr("rx", 3);
  const heads = nodes.append("g").attr("class", "head");
  heads
    .filter(({ item }) => SHAPES[item.kind] !== "")
    .append("circle")
    .attr("class", "ring")
    .attr("r", MARK_RADIUS);
  heads
    .filter(({ item }) => !item.step)
    .append("path")
    .attr("class", "mark")
    .attr("d", ({ item }) => SHAPES[item.kind]);
  heads
    .filter(({ item }) => item.step !== undefined)
    .append("text")
    .attr("class", "number")
    .text(({ item }) => item.step ?? "");
  nodes.append("text").attr("class", "label");
  return nodes;
}

export function positionItems(nodes: ItemNodes, x: (time: number) => number, width: number): void {
  nodes.each(function (placed) {
    const [from, to] = [x(placed.item.from), x(placed.item.to)];
    const isInView = to >= -MARK_RADIUS && from <= width + MARK_RADIUS;
    const node = select(this).attr("display", isInView ? null : "none");
    if (!isInView) return;
    // Deep in a zoom a bar is millions of pixels long, which browsers draw wrongly.
    const [left, right] = [Math.max(from, -2 * MARK_RADIUS), Math.min(to, width + MARK_RADIUS)];
    const isTest = SHAPES[placed.item.kind] === "";
    const label = labelOf(placed, { left, right, isTest }, x, width);
    node.attr("transform", `translate(${left},${placed.y})`);
    node.select(".bar").attr("width", isTest ? Math.max(1, right - left - 1) : right - left > 2 ? right - left : 0);
    node
      .select(".label")
      .attr("x", label.x - left)
      .attr("text-anchor", label.anchor)
      .text(label.text);
  });
}

/** A label follows its mark. Where there is more room before the mark, as at the right edge, it goes there. */
function labelOf(
  { item, previous, next }: PlacedItem,
  { left, right, isTest }: { left: number; right: number; isTest: boolean },
  x: (time: number) => number,
  width: number,
): { x: number; text: string; anchor: "start" | "end" } {
  const caption = item.kind === "failure" && previous?.kind === "failed" ? "" : captionOf(item);
  const start = Math.max(left + (isTest ? LABEL_GAP : MARK_RADIUS), 0) + LABEL_GAP;
  const end = Math.min(next ? x(next.from) - MARK_RADIUS : width, isTest ? right : width) - LABEL_GAP;
  const before = left - MARK_RADIUS - LABEL_GAP;
  const roomBefore = before - (previous ? Math.max(0, reachOf(previous, x)) : 0);
  const fitsBetterBefore = !isTest && end - start < Math.min(widthOf(caption), roomBefore);
  if (fitsBetterBefore) return { x: before, text: fitted(caption, roomBefore), anchor: "end" };
  return { x: start, text: fitted(caption, end - start), anchor: "start" };
}

/** How far to the right an item and its label can reach. */
function reachOf(item: Item, x: (time: number) => number): number {
  return Math.max(x(item.to), x(item.from) + MARK_RADIUS + widthOf(captionOf(item))) + 3 * LABEL_GAP;
}

function describe({ item, lane, row }: PlacedItem): string {
  const step = item.step ? `Step ${item.step}. ` : "";
  return `${step}${KIND_NAMES[item.kind]}: ${item.label}. ${lane.label}, ${row.row.label}, ${when(item)}`;
}
