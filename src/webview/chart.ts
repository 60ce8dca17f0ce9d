import { scaleLinear } from "d3-scale";
import { create, pointer } from "d3-selection";
import type { LineRef, TimeWindow } from "../model/entry";
import type { Cursor, Timeline } from "../model/timeline";
import { Axis, ticksOf } from "./axis";
import { element, fill } from "./dom";
import { drawActivity, drawChain, drawGrid } from "./drawBackground";
import { createItems, type ItemNodes, positionItems } from "./drawItems";
import { save, send } from "./host";
import { laneLabels } from "./laneLabels";
import { layOut, type Layout, type PlacedItem } from "./layout";
import { defineHatching } from "./shapes";
import type { Tooltip } from "./tooltip";
import { Viewport, withMargin } from "./viewport";

/** The picture: an axis that stays at the top, and the lanes that scroll under it. */
export class Chart {
  readonly #svg = create("svg").attr("class", "plot").attr("role", "group").attr("aria-label", "Timeline");
  readonly #axis = new Axis(() => this.#cursor && this.viewport.reveal(this.#cursor.time));
  readonly #labels = element("div", { className: "labels", ariaHidden: "true" });
  readonly #layers = {
    activity: this.#svg.append("g"),
    grid: this.#svg.append("g"),
    chain: this.#svg.append("g"),
    items: this.#svg.append("g"),
    cursor: this.#svg.append("path").attr("class", "cursor"),
  };
  readonly #tooltip: Tooltip;
  #timeline: Timeline | undefined;
  #nodes: ItemNodes | undefined;
  #cursor: Cursor | null = null;

  readonly viewport = new Viewport(this.#svg, () => this.#draw());
  readonly element = element(
    "div",
    { className: "chart", hidden: true },
    this.#axis.element,
    element("div", { className: "lanes" }, this.#labels, this.#svg.node()),
  );
  layout: Layout = layOut([], Number);

  constructor(tooltip: Tooltip) {
    this.#tooltip = tooltip;
    defineHatching(this.#svg);
    this.#svg.on("dblclick.open", (event: MouseEvent) => this.#openLogAt(event));
    new ResizeObserver(() => {
      const { width, view } = this.viewport;
      if (this.#timeline && this.#axis.ruler.clientWidth !== width) this.show(this.#timeline, view);
    }).observe(this.#axis.ruler);
  }

  /** Without a view, it opens on the failure. */
  show(timeline: Timeline, view: TimeWindow | null): void {
    const { extent, opening, lanes } = (this.#timeline = timeline);
    this.element.hidden = !extent || lanes.length === 0;
    const width = this.#axis.ruler.clientWidth;
    if (!extent || !opening || width === 0) return;

    const focused = this.focused?.item;
    const home = withMargin(opening);
    this.layout = layOut(lanes, scaleLinear([home.from, home.to], [0, width]));
    fill(this.#labels, ...laneLabels(this.layout));
    this.#svg.attr("height", this.layout.height);
    this.#nodes = createItems(this.#layers.items, this.layout.items)
      .on("click", (_event, { item: { file, line } }) => send({ type: "open", at: { file, line } }))
      .on("pointerenter focus", (event: Event, placed) => this.#tooltip.show(placed, event))
      .on("pointerleave blur", () => this.#tooltip.hide());
    const whole = withMargin(extent);
    this.viewport.frame({ from: Math.min(whole.from, home.from), to: Math.max(whole.to, home.to) }, width);
    this.viewport.show(view ?? home);
    if (focused) this.focus(this.itemAt(focused));
  }

  showFailure(): void {
    if (this.#timeline?.opening) this.viewport.show(withMargin(this.#timeline.opening));
  }

  showWholeRun(): void {
    this.viewport.zoomBy(Number.MIN_VALUE);
  }

  showCursor(cursor: Cursor | null): void {
    this.#cursor = cursor;
    if (this.#nodes) this.#drawCursor();
  }

  get focused(): PlacedItem | undefined {
    return this.#nodes?.filter(":focus").data()[0];
  }

  itemAt({ file, line }: LineRef): PlacedItem | undefined {
    return this.layout.items.findLast(({ item }) => item.file === file && item.line === line);
  }

  focus(placed: PlacedItem | undefined): void {
    if (!placed) return;
    const { from, to } = this.viewport.view;
    if (placed.item.to < from || placed.item.from > to) this.viewport.reveal(placed.item.from);
    const node = this.#nodes
      ?.attr("tabindex", (other) => (other === placed ? 0 : -1))
      .filter("[tabindex='0']")
      .node();
    node?.scrollIntoView({ block: "nearest" });
    node?.focus({ preventScroll: true });
  }

  #draw(): void {
    const { scale, width, view } = this.viewport;
    drawActivity(this.#layers.activity, this.layout, scale, width);
    drawGrid(this.#layers.grid, this.layout, scale, ticksOf(scale));
    drawChain(this.#layers.chain, this.layout, scale);
    if (this.#nodes) positionItems(this.#nodes, scale, width);
    this.#keepTabStop();
    this.#drawCursor();
    this.#tooltip.hide();
    save({ view });
  }

  /** Tab enters the picture at one item, and the arrow keys go on from there. That item has to be in view. */
  #keepTabStop(): void {
    const inView = this.#nodes?.filter(":not([display])");
    if (!inView?.filter("[tabindex='0']").empty()) return;
    const root = inView.data().find(({ item }) => item.step === 1) ?? inView.data().at(-1);
    this.#nodes?.attr("tabindex", (placed) => (placed === root ? 0 : -1));
  }

  #drawCursor(): void {
    const { scale } = this.viewport;
    this.#axis.draw(scale, this.#cursor);
    this.#layers.cursor.attr("d", this.#cursor && `M${scale(this.#cursor.time)} 0V${this.layout.height}`);
  }

  #openLogAt(event: MouseEvent): void {
    if (event.target instanceof Element && event.target.closest(".item")) return;
    const [x, y] = pointer(event, this.#svg.node());
    const files = this.layout.rows.find(({ top, height }) => y >= top && y < top + height)?.row.files;
    if (files?.length) send({ type: "openAtTime", files, time: this.viewport.scale.invert(x).getTime() });
  }
}
