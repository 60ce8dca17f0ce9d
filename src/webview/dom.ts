type Child = Node | string | false | null | undefined;

/** Makes an element. Its strings become text nodes, so nothing from a log is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

export function button(label: string, title: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", title, ariaLabel: title, onclick }, label);
}
