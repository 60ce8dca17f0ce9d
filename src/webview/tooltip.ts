import { isSamePlace, keyOfPlace } from "../model/places";
import type { Explanation } from "../model/timeline";
import { element, fill } from "./dom";
import { send } from "./host";
import type { PlacedItem } from "./layout";
import { KIND_NAMES, when } from "./words";

const GAP = 8;

/** Explains the item under the pointer or the keyboard's focus. */
export class Tooltip {
  readonly element = element("div", { className: "tooltip", role: "tooltip", hidden: true });
  #shown: { placed: PlacedItem; x: number; anchor: DOMRect } | undefined;

  show(placed: PlacedItem, event: Event): void {
    if (!(event.currentTarget instanceof Element)) return;
    const anchor = event.currentTarget.getBoundingClientRect();
    this.#shown = { placed, anchor, x: event instanceof PointerEvent ? event.clientX : anchor.left };
    this.#draw(undefined);
    const { kind, file, line } = placed.item;
    if (kind !== "passed" && kind !== "failed" && kind !== "failure") send({ type: "explain", at: { file, line } });
  }

  explain(explanation: Explanation): void {
    const item = this.#shown?.placed.item;
    if (isSamePlace(explanation, item)) this.#draw(explanation);
  }

  hide(): void {
    this.#shown = undefined;
    this.element.hidden = true;
  }

  #draw(explanation: Explanation | undefined): void {
    if (!this.#shown) return;
    const { placed, x, anchor } = this.#shown;
    const { item } = placed;
    fill(
      this.element,
      element("strong", {}, item.label),
      element("div", { className: "quiet" }, `${KIND_NAMES[item.kind]} · ${when(item)}`),
      item.detail && element("div", {}, item.detail),
      // A silence is placed at the last line before it, whose own meaning is beside the point.
      item.kind === "silence" ? element("div", {}, "It begins after this line:") : prose(explanation?.meaning),
      explanation?.text && element("pre", {}, explanation.text),
      element("div", { className: "quiet" }, keyOfPlace(item)),
    );
    this.element.hidden = false;
    const { offsetWidth, offsetHeight } = this.element;
    const fitsBelow = anchor.bottom + GAP + offsetHeight <= innerHeight;
    this.element.style.left = `${Math.max(GAP, Math.min(x, innerWidth - offsetWidth - GAP))}px`;
    this.element.style.top = `${fitsBelow ? anchor.bottom + GAP : Math.max(0, anchor.top - GAP - offsetHeight)}px`;
  }
}

/** In a signature's prose, backticks mark code. */
function prose(text: string | null | undefined): HTMLElement | undefined {
  const parts = text?.split(/`([^`]+)`/).map((part, position) => (position % 2 ? element("code", {}, part) : part));
  return parts && element("div", {}, ...parts);
}
