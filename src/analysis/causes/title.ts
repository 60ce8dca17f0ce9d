import type { Clue } from "../clues/clue";
import { errorFieldOf, oneLine } from "../wording";

export const MAX_TITLE_LENGTH = 100;
/** How much of a cut error goes to its end. */
const TAIL_SHARE = 0.6;
/** The limits that are tried on each name in turn, until the title fits. */
const FIELD_LENGTHS = [80, 70, 60, 52, 44, 38, 32, 28, 24, 20, 16];

/** Fills a signature's `finding`. Long names give way, so that the words around them survive. */
export function fillFinding(template: string, fields: Readonly<Record<string, string | null | undefined>>): string {
  const value = (name: string): string | undefined =>
    Object.hasOwn(fields, name) ? (fields[name] ?? undefined) : undefined;
  const known = template.replace(/\[([^[\]]*\{\w+\}[^[\]]*)\]/g, (_, part: string) =>
    [...part.matchAll(/\{(\w+)\}/g)].every(([, name]) => value(name ?? "")) ? part : "",
  );
  const filled = FIELD_LENGTHS.map((length) =>
    known.replace(/\{(\w+)\}/g, (_, name: string) => shortName(value(name) ?? `the ${name}`, length)),
  );
  return oneLine(filled.find((title) => title.length <= MAX_TITLE_LENGTH) ?? filled.at(-1) ?? "", MAX_TITLE_LENGTH);
}

/** Generated names differ at their ends. */
function shortName(name: string, length: number): string {
  const kept = Math.floor(length / 2);
  return name.length <= length
    ? oneLine(name, length)
    : oneLine(`${name.slice(0, length - kept - 1)}…${name.slice(-kept)}`, length);
}

export function titleOf(root: Clue, message: string, node: string | null, pod: string | null, lead: string): string {
  const fields = { ...root.fields, node, pod: pod?.slice(pod.indexOf("/") + 1), component: root.component };
  if (root.signature) {
    const template = lead + (root.signature.finding ?? `${root.signature.title}[ on {node}]`);
    const title = fillFinding(template, fields);
    // A pod's fault that takes a component down is that component's fault.
    const isComponents =
      root.signature.reach === "pod" && root.reach !== "pod" && !title.includes(root.component ?? "");
    return isComponents ? fillFinding(`{component}: ${template}`, fields) : title;
  }
  const where = fillFinding(`${lead}Unusual error[ in {component}]`, fields);
  return oneLine(`${where}: ${gistOf(message, MAX_TITLE_LENGTH - where.length - 2)}`, MAX_TITLE_LENGTH);
}

/** A structured message's own words and its error, without the other fields. */
function gistOf(message: string, length: number): string {
  const [line = ""] = message.split("\n", 1);
  const words = /^"((?:[^"\\]|\\.)*)"/.exec(line)?.[1] ?? line.replace(/ \w+=["{[].*/, "");
  const error = errorFieldOf(line);
  const parts = [words === "Unhandled Error" ? "" : words, error].filter(Boolean);
  return keepEnds(parts.join(": ").replaceAll("\\", ""), length);
}

/** A Go error ends in its innermost reasons, so a long one loses its middle. */
export function keepEnds(message: string, length: number): string {
  const cut = message.indexOf(": ", message.length - Math.floor(length * TAIL_SHARE));
  if (message.length <= length || cut < 0) return message;
  return `${oneLine(message, length - (message.length - cut))}${message.slice(cut)}`;
}
