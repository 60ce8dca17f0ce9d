import { escapeHtml } from "../shell/page";
import { commandUri } from "../shell/safeText";

/** HTML that is known to be safe. Only `markup` makes it, so text from a log cannot pass for it. */
export interface Markup {
  readonly html: string;
}

type Content = Markup | string | number | false | null | undefined | Content[];

/** A template whose strings are escaped. What is false or absent is left out. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return { html: parts.map((part, position) => part + render(contents[position])).join("") };
}

export function commandAnchor(label: Content, command: string, ...args: unknown[]): Markup {
  return markup`<a href="${commandUri(command, args)}">${label}</a>`;
}

/** Without a web address, the label stands alone. */
export function webAnchor(label: Content, url: string | null | undefined): Markup {
  return url?.startsWith("https://") ? markup`<a href="${url}">${label}</a>` : markup`${label}`;
}

function render(content: Content): string {
  if (content === false || content === null || content === undefined) return "";
  if (Array.isArray(content)) return content.map(render).join("");
  return typeof content === "object" ? content.html : escapeHtml(String(content));
}
