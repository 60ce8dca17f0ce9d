import type { Timeline, TimelineQuery } from "../model/timeline";
import type { Chart } from "./chart";
import { button, element, fill } from "./dom";
import { ZOOM_STEP } from "./keyboard";

const TYPING_PAUSE_MS = 150;
const LEVELS = { errors: "Errors only", problems: "Errors and warnings", all: "Harmless lines too" };

/** The filters, and the buttons that zoom. */
export class Toolbar {
  readonly element: HTMLElement;
  readonly #text = element("input", { type: "search", placeholder: "Text", ariaLabel: "Filter by text" });
  readonly #node = element("input", { type: "search", placeholder: "Node", ariaLabel: "Filter by node" });
  readonly #component = element("select", { ariaLabel: "Filter by component" });
  readonly #level = element("select", { ariaLabel: "Filter by level" });
  readonly #toFailure: HTMLButtonElement;

  constructor(chart: Chart, onChange: (changes: TimelineQuery) => void) {
    const report = (): void =>
      onChange({
        text: this.#text.value.trim(),
        node: this.#node.value.trim(),
        component: this.#component.value,
        level: this.#level.value as keyof typeof LEVELS,
      });
    let timer: number | undefined;
    this.#text.oninput = this.#node.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(report, TYPING_PAUSE_MS);
    };
    this.#component.onchange = this.#level.onchange = report;
    fill(this.#level, ...Object.entries(LEVELS).map(([value, label]) => new Option(label, value)));
    this.#toFailure = button("Failure", "Zoom to the failure (F)", () => chart.showFailure());
    const zoom = element(
      "div",
      { className: "zoom" },
      button("−", "Zoom out (-)", () => chart.viewport.zoomBy(1 / ZOOM_STEP)),
      button("+", "Zoom in (+)", () => chart.viewport.zoomBy(ZOOM_STEP)),
      this.#toFailure,
      button("Whole run", "Zoom to the whole run (0)", () => chart.showWholeRun()),
    );
    this.element = element("div", { className: "toolbar" }, this.#text, this.#node, this.#component, this.#level, zoom);
  }

  setQuery({ text = "", node = "", component = "", level = "problems" }: TimelineQuery): void {
    this.#text.value = text;
    this.#node.value = node;
    this.#level.value = level;
    this.#listComponents(component ? [component] : [], component);
  }

  update({ components, failures }: Timeline): void {
    this.#toFailure.hidden = failures === 0;
    this.#listComponents(components, this.#component.value);
  }

  #listComponents(components: string[], chosen: string): void {
    fill(this.#component, new Option("All components", ""), ...components.map((name) => new Option(name, name)));
    this.#component.value = chosen;
  }
}
