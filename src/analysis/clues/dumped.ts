import type { RunIndex } from "../../indexing/runIndex";
import { objectsNamed } from "../../log/objects/find";
import { textAt, type Value } from "../../log/objects/value";
import { groupBy } from "../../model/collections";
import { memoizeByPair } from "../../model/memo";
import { baseName } from "../../model/places";
import { textOfDump } from "../describe/storedObject";

export interface Dumped {
  file: string;
  value: Value;
}

const DUMP_NAMES = {
  service: /^(?:services?|svc)\b/,
  pod: /^pods?\b/,
  persistentvolumeclaim: /^(?:pvc|persistentvolumeclaim)s?\b/,
  persistentvolume: /^(?:pv|persistentvolume)s?\b/,
};
type Kind = keyof typeof DUMP_NAMES;

/** The dumped objects of a kind in some namespaces, of which `""` stands for none. All failures share one parse of the dump. */
export async function dumpedIn(index: RunIndex, kind: Kind, namespaces: readonly string[]): Promise<Dumped[]> {
  const all = await byNamespace(index, kind);
  return namespaces.flatMap((namespace) => all.get(namespace) ?? []);
}

const byNamespace = memoizeByPair(async (index: RunIndex, kind: Kind) => {
  const objects: Dumped[] = [];
  for (const { path: file } of index.files.filter(({ path }) => DUMP_NAMES[kind].test(baseName(path)))) {
    for (const value of objectsNamed(await textOfDump(index, file), { kind, namespace: "", name: "" }))
      objects.push({ file, value });
  }
  return groupBy(objects, ({ value }) => textAt(value, "metadata", "namespace") ?? "");
});
