import { formatCount } from "../model/format";
import { element } from "./dom";

/** In a lower page the list would leave the lanes too little room. */
const tallPage = matchMedia("(height >= 700px)");
/** What the user chose, which outlasts a redraw and a resize. */
let chosen: boolean | undefined;

/** A button that folds the list of the cause's steps. */
export function stepsToggle(steps: HTMLElement): HTMLElement {
  const toggle = element("button", { type: "button", className: "fold" }, formatCount(steps.children.length, "step"));
  const update = (): void => {
    steps.hidden = !(chosen ?? tallPage.matches);
    toggle.ariaExpanded = String(!steps.hidden);
  };
  toggle.onclick = () => {
    chosen = Boolean(steps.hidden);
    update();
  };
  tallPage.onchange = update;
  update();
  return toggle;
}
