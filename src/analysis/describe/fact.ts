import type { Value } from "../../log/objects/value";
import type { LineRef, Mark } from "../../model/entry";
import type { Fact } from "../../model/facts";
import { clockTime } from "../../model/format";
import { oneLine } from "../wording";

const FACT_LENGTH = 400;

/** None where there is nothing to say. */
export function fact(label: string, parts: (string | null | undefined | false)[], at: LineRef | null): Fact[] {
  const text = oneLine(
    parts
      .filter(Boolean)
      .join(", ")
      .replace(/(?<=[a-z])\., (?=at |\d+ times)/, ", "),
    FACT_LENGTH,
  );
  return text === "" ? [] : [{ label: oneLine(label, 80), text, at: at && { file: at.file, line: at.line } }];
}

/** Such as "at 10:02:07", or "5 times from 10:02:07 to 10:03:00". Null for one entry with no time. */
export function whenOf(marks: readonly Mark[]): string | null {
  const [from, to] = [marks[0]?.time ?? null, marks.at(-1)?.time ?? null];
  if (marks.length === 1) return from === null ? null : `at ${clockTime(from)}`;
  const span = from === null || to === null ? "" : ` from ${clockTime(from)} to ${clockTime(to)}`;
  return `${marks.length} times${span}`;
}

/** The clock of an object's timestamp. */
export function clockOf(timestamp: string | null): string | null {
  const time = Date.parse(timestamp ?? "");
  return time > 0 ? clockTime(time) : null;
}

/** A part of an object on one line, such as `cpu 1, memory 32Mi`. */
export function flat(value: Value | undefined): string {
  const nested = (part: Value): string =>
    part.fields ? `{${flat(part)}}` : part.items ? `[${flat(part)}]` : flat(part);
  if (value?.items) return value.items.map(nested).join(", ");
  if (!value?.fields) return value?.text ?? "";
  return [...value.fields].flatMap(([key, part]) => (flat(part) ? `${key} ${nested(part)}` : [])).join(", ");
}
