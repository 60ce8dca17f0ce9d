import { formOf } from "./form";
import { parseJson } from "./json";
import { eachObject, kindOf } from "./read";
import { field, textAt, type Value } from "./value";
import { parseYaml } from "./yaml";

/** A kind or a namespace that is empty fits any. */
export interface ObjectName {
  kind: string;
  namespace: string;
  name: string;
}

const ANY_OBJECT: ObjectName = { kind: "", namespace: "", name: "" };
/** How Gomega announces an object that it then prints as YAML. */
const GO_VALUE = /<\*?v1\w*\.(\w+)(?: \| 0x\w+)?>:\s*$/;

/** The objects of that name in a dump of any form. An empty name fits any. */
export function objectsNamed(text: string, wanted: ObjectName): Value[] {
  const found: Value[] = [];
  eachObject(text, formOf(text), (value, kind) => {
    if (isNamed(value, kind, wanted)) found.push(value);
  });
  return found;
}

/** The body of a request or its answer, which the audit log keeps at its higher levels. */
export function objectInAudit(text: string, wanted: ObjectName): Value | undefined {
  const [event] = parseJson(text).documents;
  const bodies = [field(event, "responseObject"), field(event, "requestObject")];
  return bodies.find((body) => body && isNamed(body, kindOf(body), wanted));
}

/** The object that a failed assertion printed. Its lines count from the first of `lines`. */
export function objectInAssertion(
  lines: readonly string[],
  wanted: ObjectName = ANY_OBJECT,
): { value: Value; kind: string } | undefined {
  for (const [position, text] of lines.entries()) {
    const kind = GO_VALUE.exec(text)?.[1];
    const indent = lines[position + 1]?.search(/\S/) ?? -1;
    if (kind === undefined || indent <= text.search(/\S/)) continue;
    const rest = lines.slice(position + 1);
    const end = rest.findIndex((line) => line.slice(0, indent).trim() !== "");
    const yaml = rest.slice(0, end < 0 ? undefined : end).map((line) => line.slice(indent));
    const [value] = parseYaml("\n".repeat(position + 1) + yaml.join("\n"), () => undefined).documents;
    if (value && isNamed(value, kind, wanted)) return { value, kind };
  }
  return undefined;
}

function isNamed(value: Value, kind: string | null, wanted: ObjectName): boolean {
  const fits = (want: string, found: string | null): boolean => !want || !found || want === found;
  return (
    textAt(value, "metadata", "name") !== null &&
    fits(wanted.name, textAt(value, "metadata", "name")) &&
    fits(wanted.kind, kind?.toLowerCase() ?? null) &&
    fits(wanted.namespace, textAt(value, "metadata", "namespace"))
  );
}
