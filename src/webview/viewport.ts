import { type ScaleTime, scaleUtc } from "d3-scale";
import type { Selection } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { TimeWindow } from "../model/entry";

type Surface = Selection<SVGSVGElement, undefined, null, undefined>;

const SHORTEST_VIEW_MS = 50;
const MARGIN_SHARE = 0.06;

/** Which span of time is in view, and the gestures that change it. */
export class Viewport {
  readonly #surface: Surface;
  readonly #whole = scaleUtc();
  readonly #zoom = zoom<SVGSVGElement, undefined>();
  #scale = scaleUtc();

  constructor(surface: Surface, onChange: () => void) {
    this.#surface = surface;
    this.#zoom
      // A plain wheel scrolls the lanes. A pinch arrives as a wheel with Ctrl.
      .filter((event: MouseEvent) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button))
      .wheelDelta(({ deltaY }: WheelEvent) => -Math.max(-0.5, Math.min(0.5, deltaY * 0.02)))
      .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, undefined>) => {
        this.#scale = transform.rescaleX(this.#whole);
        onChange();
      });
    surface
      .call(this.#zoom)
      .on("dblclick.zoom", null)
      .on("wheel.pan", (event: WheelEvent) => this.#panByWheel(event), { passive: false });
  }

  get scale(): ScaleTime<number, number> {
    return this.#scale;
  }

  get width(): number {
    return this.#whole.range()[1] ?? 0;
  }

  get view(): TimeWindow {
    return { from: this.#scale.invert(0).getTime(), to: this.#scale.invert(this.width).getTime() };
  }

  /** Sets how far the view can go, and how wide it is drawn. */
  frame(bounds: TimeWindow, width: number): void {
    const corners: [[number, number], [number, number]] = [
      [0, 0],
      [width, 1],
    ];
    this.#whole.domain([bounds.from, bounds.to]).range([0, width]);
    const deepest = Math.max(1, (bounds.to - bounds.from) / SHORTEST_VIEW_MS);
    this.#zoom.extent(corners).translateExtent(corners).scaleExtent([1, deepest]);
  }

  show({ from, to }: TimeWindow): void {
    const [left, right] = [Math.max(0, this.#whole(from)), Math.min(this.width, this.#whole(to))];
    const transform = right > left ? zoomIdentity.scale(this.width / (right - left)).translate(-left, 0) : zoomIdentity;
    this.#surface.call(this.#zoom.transform, transform);
  }

  /** Zooms about a time, or else about the middle. */
  zoomBy(factor: number, time?: number): void {
    this.#surface.call(this.#zoom.scaleBy, factor, [time === undefined ? this.width / 2 : this.#scale(time), 0]);
  }

  /** Moves later by a share of the view. */
  panBy(share: number): void {
    const { from, to } = this.view;
    this.#surface.call(this.#zoom.translateTo, this.#whole(from + (0.5 + share) * (to - from)), 0);
  }

  /** Brings a time into view, if it is not. */
  reveal(time: number): void {
    const { from, to } = this.view;
    if (time < from || time > to) this.#surface.call(this.#zoom.translateTo, this.#whole(time), 0);
  }

  #panByWheel(event: WheelEvent): void {
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (!event.shiftKey && Math.abs(sideways) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    this.panBy(sideways / this.width);
  }
}

/** Leaves room on both sides, for the marks at the very ends. */
export function withMargin({ from, to }: TimeWindow): TimeWindow {
  const margin = Math.max(500, (to - from) * MARGIN_SHARE);
  return { from: from - margin, to: to + margin };
}
