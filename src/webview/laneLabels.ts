import type { Lane } from "../model/timeline";
import { element } from "./dom";
import { LANE_HEADING_HEIGHT, type Layout } from "./layout";

/** The headings, row names and rules that lie behind the picture. */
export function laneLabels({ lanes, rows }: Layout): HTMLElement[] {
  const headings = lanes
    .filter(({ lane }) => lane.kind !== "tests")
    .map(({ lane, top }) => at(top, LANE_HEADING_HEIGHT, heading(lane)));
  const names = rows.map(({ row, top, height }) => {
    const name = element("span", { title: row.files.join("\n") || row.label }, row.label);
    return at(top, height, element("div", { className: "row" }, name));
  });
  return [...headings, ...names];
}

function heading({ kind, label, implicated }: Lane): HTMLElement {
  return element(
    "div",
    { className: "lane" },
    element("strong", {}, label),
    kind === "control-plane" && element("span", { className: "tag" }, "control plane"),
    implicated && element("span", { className: "tag implicated" }, "implicated"),
  );
}

function at(top: number, height: number, box: HTMLElement): HTMLElement {
  Object.assign(box.style, { top: `${top}px`, height: `${height}px` });
  return box;
}
