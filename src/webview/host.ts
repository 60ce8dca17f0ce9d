import type { FromPage, PageState, ToPage } from "../model/timeline";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): PageState | undefined;
  setState(state: PageState): void;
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
export function savedState(): PageState {
  return api.getState() ?? (JSON.parse(page.dataset.start ?? "") as PageState);
}

export function save(changes: Partial<PageState>): void {
  api.setState({ ...savedState(), ...changes });
}
