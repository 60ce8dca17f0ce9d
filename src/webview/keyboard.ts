import type { Chart } from "./chart";
import { send } from "./host";
import type { PlacedItem } from "./layout";

export const ZOOM_STEP = 2;
const PAN_SHARE = 0.25;

/** Keys work anywhere on the page but in a field. Those with Ctrl, Cmd or Alt are left to VS Code. */
export function listenToKeys(chart: Chart): void {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actionOf(event, chart);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function actionOf({ key, shiftKey }: KeyboardEvent, chart: Chart): (() => void) | undefined {
  const { focused, viewport, layout } = chart;
  const step = layout.items.find(({ item }) => String(item.step) === key);
  if (step) return () => chart.focus(step);
  switch (key) {
    case "+":
    case "=":
      return () => viewport.zoomBy(ZOOM_STEP, focused && Math.max(focused.item.from, viewport.view.from));
    case "-":
      return () => viewport.zoomBy(1 / ZOOM_STEP);
    case "0":
      return () => chart.showWholeRun();
    case "f":
      return () => chart.showFailure();
    case "ArrowLeft":
    case "ArrowRight": {
      const direction = key === "ArrowLeft" ? -1 : 1;
      if (shiftKey || !focused) return () => viewport.panBy(direction * PAN_SHARE);
      return () => chart.focus(focused.row.items[focused.row.items.indexOf(focused) + direction]);
    }
    case "ArrowUp":
    case "ArrowDown":
      return focused && (() => chart.focus(inNextRow(chart, focused, key === "ArrowUp" ? -1 : 1)));
    case "Enter":
    case " ":
      return focused && (() => send({ type: "open", at: { file: focused.item.file, line: focused.item.line } }));
    default:
      return undefined;
  }
}

/** The item nearest in time, in the next row that has any. */
function inNextRow({ layout }: Chart, from: PlacedItem, direction: number): PlacedItem | undefined {
  const rows = layout.rows.filter(({ items }) => items.length > 0);
  const distance = ({ item }: PlacedItem): number => Math.abs(item.from - from.item.from);
  return rows[rows.indexOf(from.row) + direction]?.items.toSorted((a, b) => distance(a) - distance(b))[0];
}
