import type { RunIndex } from "../indexing/runIndex";
import { templateOf } from "../log/template";
import { groupBy } from "../model/collections";
import type { Entry } from "../model/entry";
import type { Episode } from "../model/episode";
import type { Signature } from "../model/signature";
import { entitiesOf } from "./entities";

export function signatureOf(index: RunIndex, { signature }: Episode): Signature | undefined {
  return signature === null ? undefined : index.catalogue.get(signature);
}

export function signatureOfEntry(index: RunIndex, { message, component }: Entry): Signature | undefined {
  return index.catalogue.match(message, component)?.signature;
}

/** An episode folds every wording of its signature, so its template stands only for a line that has none. */
export function kindOfEpisode({ signature, template }: Episode): string {
  return signature ?? template;
}

/** Makes one episode of each kind out of lone entries. */
export function foldByKind(lone: readonly Episode[]): Episode[] {
  return [...groupBy(lone, kindOfEpisode).values()].flatMap(([first, ...rest]) =>
    first ? { ...first, last: (rest.at(-1) ?? first).last, count: rest.length + 1 } : [],
  );
}

/** Whether it is a daemon saying that it starts. The catalogue's ids mark these by their ending. */
export function announcesStart({ signature }: Episode): boolean {
  return signature?.endsWith("-started") ?? false;
}

/** The episode that an entry is part of, among those of its file, or else the entry as one of its own. */
export function episodeHolding(index: RunIndex, entry: Entry, ofFile: readonly Episode[]): Episode {
  const alone = episodeOfEntry(index, entry);
  const holds = ({ first, last, signature, template }: Episode): boolean =>
    first.line <= entry.endLine &&
    last.line >= entry.startLine &&
    signature === alone.signature &&
    (signature !== null || template === alone.template);
  return ofFile.findLast(holds) ?? alone;
}

/** One entry, as an episode of its own. */
export function episodeOfEntry(index: RunIndex, entry: Entry): Episode {
  const match = index.catalogue.match(entry.message, entry.component);
  const { file, line, time, level, node, component, shape } = entry;
  return {
    signature: match?.signature.id ?? null,
    fields: match?.fields ?? {},
    template: templateOf(entry.message),
    shape,
    level,
    node,
    component,
    entities: entitiesOf(entry),
    first: { file, line, time },
    last: { file, line, time },
    count: 1,
  };
}
