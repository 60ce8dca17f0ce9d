import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Entry } from "../../model/entry";
import type { Reference } from "../../model/trace";
import { hostOf, isPodId, partsOf } from "../entities";
import type { Pause } from "../pause";
import { placeOf } from "../place";
import { gather } from "./gather";
import { idAt, type Position, spansOf } from "./idAt";
import { resolveSubject } from "./resolveSubject";
import { needlesOfId } from "./spelling";
import { furtherLines } from "./trace";

const MAX_ENTRIES = 5000;

/** How components say that they made or first took on each kind of thing. */
const CREATION: Partial<Record<Entity["kind"], RegExp>> = {
  sandbox: /returns sandbox id|Ran pod sandbox|Created PodSandbox/,
  container: /returns container id|Created container/,
  node: /Successfully registered node|Registered Node|observed a new Node/,
  address: /Determined the ip for pod|[Aa]ssigned|[Aa]llocated/,
};

/** Every line of the run that spells the name or id under the cursor, in time order. */
export async function references(index: RunIndex, position: Position, pause: Pause): Promise<Reference[]> {
  const entity = idAt(index, position)?.entity;
  if (!entity) return [];
  return (await entriesSpelling(index, entity, pause)).flatMap((entry) => referencesIn(index, entry, entity));
}

/** Where the name or id under the cursor was created, or else where the run first spells it. */
export async function definition(index: RunIndex, position: Position, pause: Pause): Promise<Reference | null> {
  const entity = idAt(index, position)?.entity;
  if (!entity) return null;
  const all = await entriesSpelling(index, entity, pause);
  // An object's times are cut to the second, which would put it ahead of the log line that made it.
  const logged = all.filter((entry) => index.file(entry.file)?.content === "log");
  const asked = index.entryAt(position.file, position.line);
  const ofHolder = logged.filter((entry) => sameHolder(index, entity, entry, asked));
  const created = ofHolder.filter((entry) => CREATION[entity.kind]?.test(entry.message));
  for (const entry of [...created, ...ofHolder, ...all]) {
    const [reference] = referencesIn(index, entry, entity);
    if (reference) return reference;
  }
  return null;
}

async function entriesSpelling(index: RunIndex, entity: Entity, pause: Pause): Promise<Entry[]> {
  const host = entity.kind === "address" ? { ...entity, value: hostOf(entity.value) } : entity;
  const needles = isPodId(entity) ? needlesOfId(entity.value) : [partsOf(host).name];
  const { claimed } = await gather(
    index,
    { ...resolveSubject(index, host), needles, followsIds: false },
    MAX_ENTRIES,
    pause,
  );
  return claimed.map(({ entry }) => entry);
}

function referencesIn(index: RunIndex, entry: Entry, entity: Entity): Reference[] {
  const further = furtherLines(index, entry, (text) => spansOf(text, entity).length > 0);
  return [entry, ...further].flatMap(({ line, text }) => {
    // The last one is in the message, where the first may be the host's name in the header.
    const span = entity.kind === "node" ? spansOf(text, entity).at(-1) : spansOf(text, entity)[0];
    return span ? [{ ...placeOf({ ...entry, line, text }), fromColumn: span.from, toColumn: span.to }] : [];
  });
}

/** A reused name or address is defined anew by each pod that holds it. */
function sameHolder(index: RunIndex, entity: Entity, entry: Entry, asked: Entry | undefined): boolean {
  if (entity.kind !== "pod" && entity.kind !== "address") return true;
  const meant = index.identity.podsOf(entity, asked?.time);
  return meant.length === 0 || index.identity.podsOf(entity, entry.time).some((pod) => meant.includes(pod));
}
