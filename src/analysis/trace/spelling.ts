import type { Pod } from "../../model/identity";

/** Runtimes and the kernel cut a container's id to 12 or 13 digits. */
export const SHORT_ID_LENGTH = 12;
const FULL_ID_LENGTH = 64;

/** An escape such as `\n`, `\u003c` or `%2F` ends in a letter or digit, and still parts two words. */
const WORD_BEFORE = /(?<!\\|%[\da-f]|\\u[\da-f]{3})[a-z\d]$|[a-z\d][.-]$/i;
/** An event is named after its object, with a dot and a hexadecimal time. */
const WORD_AFTER = /^(?:-?[a-z\d]|\.(?![\da-f]{16}\b|log\b)[a-z\d])/i;

export interface Span {
  from: number;
  to: number;
}

/** Where a text holds a name or an address as a whole, and not as part of a longer one. */
export function spansOfName(text: string, name: string): Span[] {
  const isIpv6 = name.includes("::") || name.split(":").length > 2;
  return positionsOf(text, name)
    .map((from) => ({ from, to: from + name.length }))
    .filter(({ from, to }) => {
      const [before, after] = [text.slice(Math.max(0, from - 6), from), text.slice(to, to + 18)];
      return !WORD_BEFORE.test(before) && !WORD_AFTER.test(after) && !(isIpv6 && /^:[\da-f]/i.test(after));
    });
}

/** Where a text holds a UID, with dashes or a cgroup's underscores, or a container's id, whole or cut short. */
export function spansOfId(text: string, id: string): Span[] {
  return needlesOfId(id)
    .flatMap((needle) => positionsOf(text, needle).map((from) => ({ from, to: from + needle.length })))
    .flatMap(({ from, to }) => {
      if (id.length !== FULL_ID_LENGTH) return [{ from, to }];
      const digits = /^[\da-f]+/.exec(text.slice(from, from + FULL_ID_LENGTH))?.[0] ?? "";
      return id.startsWith(digits) ? [{ from, to: from + digits.length }] : [];
    });
}

export function needlesOfId(id: string): string[] {
  return id.length === FULL_ID_LENGTH ? [id.slice(0, SHORT_ID_LENGTH)] : [...new Set([id, id.replaceAll("-", "_")])];
}

export function idsOf(pod: Pod): string[] {
  return [...pod.uids, ...pod.sandboxes, ...pod.containers];
}

export function holdsName(text: string, name: string): boolean {
  return spansOfName(text, name).length > 0;
}

export function holdsId(text: string, id: string): boolean {
  return spansOfId(text, id).length > 0;
}

/** Whether a name is unlikely to be an ordinary word too, or the name of an image or a container, as `nginx` is. */
export function isDistinctive(name: string): boolean {
  return /\d/.test(name) || name.split("-").length > 2;
}

function positionsOf(text: string, needle: string): number[] {
  const positions: number[] = [];
  for (let at = text.indexOf(needle); at >= 0 && needle !== ""; at = text.indexOf(needle, at + needle.length))
    positions.push(at);
  return positions;
}
