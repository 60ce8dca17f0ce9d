// The timeline's page. It draws what the editor sends, and asks again whenever a filter changes.
import type { Timeline, TimelineQuery } from "../model/timeline";
import { Chart } from "./chart";
import { element, fill } from "./dom";
import { onMessage, page, save, savedState, send } from "./host";
import { listenToKeys } from "./keyboard";
import { legend, omissions, summary } from "./summary";
import { Toolbar } from "./toolbar";
import { Tooltip } from "./tooltip";

const tooltip = new Tooltip();
const chart = new Chart(tooltip);
const toolbar = new Toolbar(chart, refine);
const header = element("header", {}, element("h1", {}, "Reading the run…"));
const alert = element("p", { className: "alert", role: "alert" });
const belowChart = element("div", { className: "omissions", role: "status" });
const footer = element("footer");
const main = element("main", { onscroll: () => tooltip.hide() }, chart.element, belowChart, footer);
/** What the view was last opened on. When that changes, as while a run is scanned, the view follows. */
let openedOn: string | undefined;

fill(page, header, alert, toolbar.element, main, tooltip.element);
listenToKeys(chart);
onMessage((message) => {
  switch (message.type) {
    case "timeline":
      return draw(message.title, message.timeline);
    case "openOn":
      return refine({ at: message.at, cause: undefined });
    case "cursor":
      return chart.showCursor(message.cursor);
    case "explanation":
      return tooltip.explain(message.explanation);
    case "error":
      return fill(alert, message.message);
  }
});
toolbar.setQuery(savedState().query);
refine({});

function refine(changes: TimelineQuery): void {
  const query = { ...savedState().query, ...changes };
  save({ query });
  send({ type: "query", query });
}

function draw(title: string, timeline: Timeline): void {
  const opening = JSON.stringify(timeline.opening);
  const view = (openedOn ?? opening) === opening ? savedState().view : null;
  openedOn = opening;
  fill(alert);
  fill(header, ...summary(title, timeline, refine));
  fill(belowChart, ...omissions(timeline, refine));
  fill(footer, ...legend(timeline));
  toolbar.update(timeline);
  chart.show(timeline, view);
}
