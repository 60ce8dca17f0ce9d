import type { TimeWindow } from "../model/entry";
import type { FromPage, TimelineQuery, ToPage } from "../model/timeline";

/** What VS Code keeps for the page while it is hidden, and across a restart. */
export interface SavedState {
  root: string;
  query: TimelineQuery;
  view: TimeWindow | null;
}

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
};

const api = acquireVsCodeApi();

/** The element that the editor gives the page to fill. */
export const page = document.getElementById("page") ?? document.body;

export function send(message: FromPage): void {
  api.postMessage(message);
}

export function onMessage(listener: (message: ToPage) => void): void {
  window.addEventListener("message", (event: MessageEvent<ToPage>) => listener(event.data));
}

/** A new page starts from what the editor wrote into it. */
export function savedState(): SavedState {
  const { root = "", failure } = page.dataset;
  return api.getState() ?? { root, query: failure ? { failure: Number(failure) } : {}, view: null };
}

export function save(changes: Partial<SavedState>): void {
  api.setState({ ...savedState(), ...changes });
}
