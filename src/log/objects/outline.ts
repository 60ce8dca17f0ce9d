import { type Row, rowReader } from "./columns";
import { Placed } from "./value";

/** A line of `kubectl describe`, with the lines that are indented below it. */
export interface Item {
  line: number;
  endLine: number;
  raw: string;
  /** What stands before the first colon, or nothing where the line has none. */
  label: string;
  text: string;
  children: Item[];
}

const LABELLED = /^\s*([A-Za-z0-9][\w ./-]*):(?:\s+(.*))?$/;

export function outlineOf(text: string): Item[] {
  const top: Item[] = [];
  const open: { indent: number; item: Item }[] = [];
  for (const [index, untrimmed] of text.split("\n").entries()) {
    const raw = untrimmed.trimEnd();
    const indent = raw.search(/\S/);
    if (indent < 0) continue;
    const [, label = "", value = ""] = LABELLED.exec(raw) ?? [];
    const item: Item = {
      line: index + 1,
      endLine: index + 1,
      raw,
      label,
      text: value === "<none>" ? "" : value,
      children: [],
    };
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    (open.at(-1)?.item.children ?? top).push(item);
    for (const outer of open) outer.item.endLine = item.line;
    open.push({ indent, item });
  }
  return top;
}

export function find(items: Item[] | undefined, label: string): Item | undefined {
  return items?.find((item) => item.label === label);
}

/** A labelled value, on its own line. */
export function placed(items: Item[] | undefined, label: string): Placed | undefined {
  const item = find(items, label);
  return item && new Placed(item.text, item.line);
}

/** The rows of the table under a label, without its header and the dashes below that. */
export function rowsOf(section: Item | undefined): { item: Item; row: Row }[] {
  const [header, ...items] = section?.children ?? [];
  const read = rowReader(header?.raw ?? "");
  return items.filter((item) => !/^\s*--/.test(item.raw)).map((item) => ({ item, row: read(item.raw) }));
}
