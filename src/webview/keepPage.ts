// The only script of the plain pages. It hands VS Code what brings a page back after a reload, at the same place.

interface State {
  page: unknown;
  scrollY: number;
}

declare function acquireVsCodeApi(): { getState(): State | undefined; setState(state: State): void };

const api = acquireVsCodeApi();
const page: unknown = JSON.parse(document.querySelector<HTMLElement>("[data-page]")?.dataset.page ?? "null");
const save = (): void => api.setState({ page, scrollY: window.scrollY });

window.addEventListener("load", () => {
  window.scrollTo(0, api.getState()?.scrollY ?? 0);
  save();
});
window.addEventListener("scrollend", save);

export {};
