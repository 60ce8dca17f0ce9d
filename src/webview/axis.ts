import { axisTop } from "d3-axis";
import type { ScaleTime } from "d3-scale";
import { create } from "d3-selection";
import { baseName } from "../model/places";
import type { Cursor } from "../model/timeline";
import { element } from "./dom";
import { clock, widthOf } from "./words";

type Scale = ScaleTime<number, number>;

const HEIGHT = 24;
/** The scale rounds to whole units, and may give twice the ticks that it is asked for. */
const PIXELS_PER_TICK = 140;

export function ticksOf(scale: Scale): Date[] {
  return scale.ticks(Math.max(2, (scale.range()[1] ?? 0) / PIXELS_PER_TICK));
}

/** The times above the lanes, and a flag for the editor's cursor. */
export class Axis {
  readonly #svg = create("svg").attr("aria-hidden", true);
  readonly #ticks = this.#svg.append("g").attr("transform", `translate(0,${HEIGHT - 1})`);
  readonly #day = element("span");
  readonly #flag = element("button", { className: "cursor-flag", hidden: true });

  /** The part that is as wide as the picture. */
  readonly ruler = element("div", { className: "ruler" }, this.#svg.node(), this.#flag);
  readonly element = element("div", { className: "axis" }, this.#day, this.ruler);

  constructor(onFlagClick: () => void) {
    this.#flag.onclick = onFlagClick;
  }

  draw(scale: Scale, cursor: Cursor | null): void {
    const [, width = 0] = scale.range();
    const [flagLeft, flagRight] = cursor ? this.#placeFlag(cursor, scale(cursor.time), width) : [0, 0];
    const ticks = ticksOf(scale);
    const digits = ticks.some((tick) => tick.getUTCMilliseconds() !== 0) ? 12 : 8;
    // A time that the flag or an edge would cut is left out.
    const labelOf = (tick: Date): string => {
      const text = clock(tick.getTime()).slice(0, digits);
      const half = widthOf(text.replace(/\d/g, "0")) / 2;
      const [left, right] = [scale(tick) - half, scale(tick) + half];
      return left < 0 || right > width || (left < flagRight && right > flagLeft) ? "" : text;
    };
    this.#ticks.call(axisTop<Date>(scale).tickValues(ticks).tickFormat(labelOf));
    this.#day.textContent = `${scale.invert(0).toISOString().slice(0, 10)} UTC`;
    this.#flag.hidden = !cursor;
  }

  /** A cursor that is out of view has its flag at the edge, with an arrow. */
  #placeFlag({ file, line, time }: Cursor, x: number, width: number): [left: number, right: number] {
    const name = `${baseName(file)}:${line}`;
    this.#flag.hidden = false;
    this.#flag.textContent = `${x < 0 ? "◂ " : ""}${name}${x > width ? " ▸" : ""}`;
    this.#flag.title = `The editor's cursor, at ${clock(time)}`;
    const { offsetWidth } = this.#flag;
    const left = Math.max(0, Math.min(width - offsetWidth, x - offsetWidth / 2));
    this.#flag.style.left = `${left}px`;
    return [left, left + offsetWidth];
  }
}
