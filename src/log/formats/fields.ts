export type Fields = Record<string, unknown>;

const SIMPLE_MEMBER = /"([\w@.-]{1,64})": ?("(?:[^"\\]|\\.){0,8192}"?|[\d.e+]+)/g;
/** Deeper values are left out, since printing them back recurses. */
const MAX_DEPTH = 32;

/** Reads a JSON object. Of one that is cut or mangled, it reads the strings and numbers that are still whole. */
export function readFields(text: string): Fields {
  return asFields(parsed(text)) ?? salvage(text);
}

export function asFields(value: unknown): Fields | null {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : null;
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** Writes `message key="value" ...` as klog would, so that one signature fits a program's text and JSON output. */
export function renderFields(message: string, fields: Fields, omitted: readonly (string | undefined)[] = []): string {
  const pairs = Object.entries(fields)
    .filter(([key, value]) => value !== undefined && !omitted.includes(key))
    .map(([key, value]) => `${key}=${renderValue(value)}`);
  return (message ? [message, ...pairs] : pairs).join(" ");
}

function renderValue(value: unknown): string {
  if (tooDeep(value, MAX_DEPTH)) return "{...}";
  return JSON.stringify(Array.isArray(value) ? value.map(withReference) : withReference(value));
}

/** klog writes an object's reference as `namespace/name` in text, and as `{name, namespace}` in JSON. */
function withReference(value: unknown): unknown {
  const { name, namespace, ...others } = asFields(value) ?? {};
  if (typeof name !== "string" || Object.keys(others).length > 0) return value;
  return asText(namespace) ? `${asText(namespace)}/${name}` : name;
}

function tooDeep(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => tooDeep(member, levels - 1));
}

function salvage(text: string): Fields {
  const members = new Map<string, unknown>();
  for (const [, key = "", value = ""] of text.matchAll(SIMPLE_MEMBER)) {
    if (!members.has(key)) members.set(key, parsed(value) ?? parsed(`${value}"`) ?? value);
  }
  return Object.fromEntries(members);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
