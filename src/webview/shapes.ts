import { create, type Selection } from "d3-selection";
import type { ItemKind } from "../model/timeline";

/** Each kind has a shape of its own, so that none is told apart by colour alone. They are centred on the origin. */
export const SHAPES: Record<ItemKind, string> = {
  failure: "M-7-4.5L-4.5-7L0-2.5L4.5-7L7-4.5L2.5 0L7 4.5L4.5 7L0 2.5L-4.5 7L-7 4.5L-2.5 0Z",
  failed: "",
  passed: "",
  outage: "M-5-5H5V5H-5Z",
  removal: "M-6-5H6L0 6Z",
  silence: "M-4.5-5H-1.5V5H-4.5ZM1.5-5H4.5V5H1.5Z",
  restart: "M-5-6H-3V6H-5ZM-1-6L7 0L-1 6Z",
  error: "M0-5.5L6 5H-6Z",
  warning: "M0-5L5 0L0 5L-5 0Z",
  harmless: "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  evidence: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
};

/** The hatching of a silence, which `timeline.css` refers to by its id. */
export function defineHatching(svg: Selection<SVGSVGElement, undefined, null, undefined>): void {
  svg
    .append("defs")
    .append("pattern")
    .attr("id", "hatching")
    .attr("width", 6)
    .attr("height", 6)
    .attr("patternUnits", "userSpaceOnUse")
    .attr("patternTransform", "rotate(45)")
    .append("rect")
    .attr("width", 2)
    .attr("height", 6);
}

/** A kind's look, for the legend. */
export function swatch(kind: ItemKind): SVGSVGElement | null {
  const svg = create("svg").attr("viewBox", "-8 -8 16 16").attr("class", `swatch ${kind}`).attr("aria-hidden", true);
  if (SHAPES[kind]) svg.append("path").attr("class", "mark").attr("d", SHAPES[kind]);
  else svg.append("path").attr("class", "bar").attr("d", "M-7-5H7V5H-7Z");
  return svg.node();
}
