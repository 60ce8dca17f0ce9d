import { formatDuration, shorten } from "../model/format";
import type { Pod } from "../model/identity";

export function podName(pod: Pod): string {
  const name = pod.name ?? pod.uids[0] ?? "unnamed";
  return pod.namespace ? `${pod.namespace}/${name}` : name;
}

/** How `time` lies to `reference`, as in "47 s earlier". Null when either is unknown. */
export function timeApart(time: number | null, reference: number | null): string | null {
  if (time === null || reference === null) return null;
  if (Math.abs(time - reference) < 1000) return "at the same time";
  return `${formatDuration(Math.abs(time - reference))} ${time < reference ? "earlier" : "later"}`;
}

export function oneLine(text: string, length: number): string {
  return shorten(text.replace(/\s+/g, " ").trim(), length);
}

/** "a, b, c and 4 more". */
export function listed(names: readonly string[], limit: number): string {
  const more = names.length - limit;
  return names.slice(0, limit).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The value of a structured message's `err` or `error` field, still escaped. */
export function errorFieldOf(message: string): string | undefined {
  return /\berr(?:or)?="((?:[^"\\]|\\.)*)"/.exec(message)?.[1];
}

/** Fills in `{name}`, and drops a part in square brackets when one of its fields is unknown. */
export function fillIn(
  template: string,
  fields: Readonly<Record<string, string | null | undefined>>,
  write: (value: string) => string = String,
): string {
  const value = (name = ""): string | null | undefined => (Object.hasOwn(fields, name) ? fields[name] : null);
  return template
    .replace(/\[([^[\]]*\{\w+\}[^[\]]*)\]/g, (_, part: string) =>
      [...part.matchAll(/\{(\w+)\}/g)].every(([, name]) => value(name)) ? part : "",
    )
    .replace(/\{(\w+)\}/g, (_, name: string) => write(value(name) ?? `the ${name}`));
}
