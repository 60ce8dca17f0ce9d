/** Returns undefined for text that is not JSON. */
export function parseJson(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** Walks into parsed JSON, where any field can be absent or of another type. */
export function valueAt(json: unknown, ...keys: string[]): unknown {
  let value = json;
  for (const key of keys) {
    if (typeof value !== "object" || value === null) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

export function textAt(json: unknown, ...keys: string[]): string | null {
  const value = valueAt(json, ...keys);
  return typeof value === "string" && value !== "" ? value : null;
}

export function listAt(json: unknown, ...keys: string[]): unknown[] {
  const value = valueAt(json, ...keys);
  return Array.isArray(value) ? value : [];
}
