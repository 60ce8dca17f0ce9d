import type { LineRef } from "../model/entry";
import { causeHeading, clockTime, formatCount } from "../model/format";
import { keyOfPlace } from "../model/places";
import type { ChainStep, ItemKind, Timeline, TimelineQuery } from "../model/timeline";
import { button, element } from "./dom";
import { send } from "./host";
import { swatch } from "./shapes";
import { stepsToggle } from "./stepsToggle";
import { KIND_NAMES } from "./words";

const MORE_NODES = 20;
const GESTURES = "Drag to pan · Ctrl+wheel to zoom · Click to open";

type Refine = (changes: TimelineQuery) => void;

/** What stands above the picture: the likely cause, and its chain in words. */
export function summary(title: string, timeline: Timeline, refine: Refine): HTMLElement[] {
  const { causes, cause: position, chain } = timeline;
  const cause = causes[position];
  const heading = cause && position === 0 ? causeHeading(cause.confidence) : "Other cause";
  const headline = cause
    ? [element("span", { className: "quiet" }, `${heading}: `), cause.title]
    : [withoutCause(timeline)];
  const facts = [cause && `${cause.confidence} confidence`, title, !timeline.complete && "still scanning"];
  const steps = element("ol", { className: "steps", hidden: true }, ...chain.map(stepRow));
  return [
    element("h1", { title: cause?.title ?? "" }, ...headline),
    element(
      "p",
      { className: "quiet" },
      chain.length > 0 && stepsToggle(steps),
      element("span", {}, facts.filter(Boolean).join(" · ")),
      causes.length > (cause ? 1 : 0) && causePicker(timeline, refine),
    ),
    steps,
  ];
}

/** What stands below the picture: what it leaves out. */
export function omissions(timeline: Timeline, refine: Refine): (HTMLElement | false)[] {
  const { extent, lanes, foldedNodes, notes, untimed } = timeline;
  const nodeLimit = lanes.filter(({ kind }) => kind === "node").length + MORE_NODES;
  const more = `Show ${formatCount(Math.min(foldedNodes, MORE_NODES), "more node")}`;
  const isBare = lanes.every(({ kind }) => kind === "tests");
  const emptiness = extent ? "No log matches the filters." : "No line of this run has a time, so nothing can be drawn.";
  return [
    foldedNodes > 0 && button(more, more, () => refine({ nodeLimit })),
    ...[...(isBare && timeline.complete ? [emptiness] : []), ...notes].map((note) => element("p", {}, note)),
    untimed.length > 0 &&
      element(
        "details",
        { open: !extent },
        element("summary", {}, `Without a time, and so not drawn: ${formatCount(untimed.length, "item")}`),
        ...untimed.map((item) =>
          lineButton(item, element("span", {}, item.label), element("span", { className: "quiet" }, keyOfPlace(item))),
        ),
      ),
  ];
}

/** Only the kinds that are in the picture. */
export function legend({ lanes }: Timeline): HTMLElement[] {
  const items = lanes.flatMap(({ rows }) => rows).flatMap((row) => row.items);
  const drawn = new Set(items.flatMap(({ kind, step }) => (step && kind !== "silence" ? [] : kind)));
  const kinds = (Object.keys(KIND_NAMES) as ItemKind[]).filter((kind) => drawn.has(kind));
  return [
    ...kinds.map((kind) => element("span", {}, swatch(kind), KIND_NAMES[kind])),
    element("span", {}, element("i", { className: "entries" }), "Lines/s"),
    element("span", {}, element("i", { className: "errors" }), "Errors/s"),
    element("span", { className: "gestures" }, GESTURES),
  ];
}

function withoutCause({ complete, failures }: Timeline): string {
  if (!complete) return "Reading the run…";
  return failures > 0 ? "No cause found in these files" : "No failure in this run";
}

function causePicker({ causes, cause }: Timeline, refine: Refine): HTMLElement {
  const options = causes.map(({ title }, position) => new Option(`${position + 1} of ${causes.length}: ${title}`));
  const picker = element("select", { ariaLabel: "Cause to draw" }, ...options);
  picker.selectedIndex = cause;
  picker.onchange = () => refine({ cause: picker.selectedIndex });
  return picker;
}

function stepRow(step: ChainStep, position: number): HTMLElement {
  const row = lineButton(
    step,
    element("span", { className: "number" }, String(position + 1)),
    element("time", { className: "quiet" }, step.time === null ? "no time" : clockTime(step.time)),
    element("span", { className: "why" }, step.why),
    element("span", { className: "quiet source" }, step.source),
  );
  row.title = `${step.why}\n${keyOfPlace(step)}`;
  return element("li", {}, row);
}

function lineButton({ file, line }: LineRef, ...children: HTMLElement[]): HTMLButtonElement {
  const onclick = (): void => send({ type: "open", at: { file, line } });
  return element("button", { type: "button", className: "line", onclick }, ...children);
}
