import { getOrAdd } from "../../model/collections";
import type { TimeWindow } from "../../model/entry";
import { windowAround } from "../../model/windows";
import type { TieAsk } from "../ask/ties";
import type { SeenTie } from "../facts";
import type { NodeNames } from "../merge/nodeNames";
import { markOf, mayReach, type Part, type ScannedFile } from "../scannedFile";
import type { Pool } from "../workers/pool";
import type { PlacedTie } from "./holders";
import { linkingKeys, lookupKeys } from "./tieKeys";
import { keySieve } from "./tokens";

/** A part that states ties, and those that have been read of it. */
interface Source {
  file: ScannedFile;
  part: Part;
  tokens?: Uint32Array;
  ties: Map<number, PlacedTie>;
  isRead: boolean;
}

type Ask = TieAsk & { source: Source };

const SMALL_DUMP_PARTS = 20;

/** The ties of a run: in the paths of containers' logs, and in its files, where each is parsed when it is first needed. */
export class TieStore {
  readonly #names: NodeNames;
  readonly #pool: Pool;
  readonly #sources: Source[];
  readonly #fromPaths: PlacedTie[];
  readonly #byKey = new Map<string, PlacedTie[]>();
  /** The keys of which every tie has been read. */
  readonly #searched = new Set<string>();

  constructor(files: readonly ScannedFile[], names: NodeNames, pool: Pool) {
    this.#names = names;
    this.#pool = pool;
    this.#sources = files.flatMap((file) =>
      file.parts.flatMap((part) =>
        part.summary.notable.ties > 0 ? { file, part, ties: new Map(), isRead: false } : [],
      ),
    );
    this.#fromPaths = files.flatMap((file) => pathTie(file, names));
    for (const tie of this.#fromPaths) this.#list(tie);
  }

  /** Every tie that has a name or an id. The parts' tokens leave few lines to read, so this thread does. */
  with(key: string): readonly PlacedTie[] {
    if (!this.#searched.has(key)) this.#readNow(this.#asksFor([key], this.#sources));
    this.#searched.add(key);
    return this.#byKey.get(key) ?? [];
  }

  inObjectsWith(key: string): readonly PlacedTie[] {
    const isDump = ({ file }: Source): boolean => file.survey.content === "objects";
    const dumps = this.#sources.filter(isDump);
    this.#readNow(this.#asksFor([key], dumps));
    const paths = new Set(dumps.map(({ file }) => file.file.path));
    return (this.#byKey.get(key) ?? []).filter(({ first }) => paths.has(first.file));
  }

  /** Has the pool read what `with` would for each key. */
  async read(keys: readonly string[]): Promise<void> {
    const unknown = keys.filter((key) => !this.#searched.has(key));
    await this.#read(this.#asksFor(unknown, this.#sources));
    for (const key of unknown) this.#searched.add(key);
  }

  /** The ties in the logs of some nodes, or in every file. It may give some that lie outside the window. */
  async written(nodes: readonly string[] | undefined, window: TimeWindow | undefined): Promise<PlacedTie[]> {
    const sources = this.#sourcesOn(nodes).filter(({ part }) => mayReach(part, window));
    await this.#read(wholeAsks(sources, window));
    return this.#tiesOf(sources);
  }

  writtenNow(nodes: readonly string[] | undefined): PlacedTie[] {
    const sources = this.#sourcesOn(nodes);
    this.#readNow(wholeAsks(sources, undefined));
    return this.#tiesOf(sources);
  }

  #sourcesOn(nodes: readonly string[] | undefined): Source[] {
    const wanted = new Set<string | null>(nodes);
    const isWanted = ({ file, part }: Source): boolean =>
      part.summary.streams.some(({ host }) => wanted.has(this.#names.writerOf(file, host)));
    return nodes ? this.#sources.filter(isWanted) : this.#sources;
  }

  #tiesOf(sources: readonly Source[]): PlacedTie[] {
    const fromPaths = sources.length === this.#sources.length ? this.#fromPaths : [];
    return [...fromPaths, ...sources.flatMap(({ ties }) => [...ties.values()])];
  }

  #asksFor(keys: readonly string[], sources: readonly Source[]): Ask[] {
    const unread = keys.length === 0 ? [] : sources.filter(({ isRead }) => !isRead);
    const keysIn = keySieve(unread.length === 0 ? [] : keys);
    return unread.flatMap((source) => {
      const held = keysIn((source.tokens ??= source.part.read("tokens")));
      if (held.length === 0) return [];
      // A small dump is asked about again and again, and its ties were parsed with it.
      const isSmallDump = source.file.survey.content === "objects" && source.file.parts.length <= SMALL_DUMP_PARTS;
      return { source, part: source.part.stored, keys: isSmallDump ? null : held };
    });
  }

  async #read(asks: readonly Ask[]): Promise<void> {
    this.#keep(asks, await this.#pool.run("ties", asks.map(withoutSource), null));
  }

  #readNow(asks: readonly Ask[]): void {
    this.#keep(asks, this.#pool.runHere("ties", asks, null));
  }

  #keep(asks: readonly Ask[], found: readonly SeenTie[][]): void {
    asks.forEach(({ source, keys, window }, index) => {
      source.isRead ||= keys === null && window === undefined;
      for (const seen of found[index] ?? []) {
        if (source.ties.has(seen.id) || linkingKeys(seen.tie).length === 0) continue;
        const tie = this.#placed(source, seen);
        source.ties.set(seen.id, tie);
        this.#list(tie);
      }
    });
  }

  #list(tie: PlacedTie): void {
    for (const key of lookupKeys(tie)) getOrAdd(this.#byKey, key, () => []).push(tie);
  }

  #placed({ file, part }: Source, { id, tie, localTo, first, lastTime }: SeenTie): PlacedTie {
    const names = this.#names;
    const stated = tie.node === undefined ? undefined : (names.find(tie.node)?.name ?? tie.node);
    const node = stated ?? (localTo && names.writerOf(file, localTo.host)) ?? undefined;
    // A table of pods does not say which of them share their node's address.
    const hostNetwork = tie.hostNetwork ?? (tie.address !== undefined && names.find(tie.address) !== undefined);
    return { ...tie, id, node, hostNetwork, first: markOf(file, part, first), lastTime };
  }
}

function wholeAsks(sources: readonly Source[], window: TimeWindow | undefined): Ask[] {
  return sources.flatMap((source) => (source.isRead ? [] : { source, part: source.part.stored, keys: null, window }));
}

function withoutSource({ part, keys, window }: Ask): TieAsk {
  return { part, keys, window };
}

function pathTie(file: ScannedFile, names: NodeNames): PlacedTie[] {
  const { pod, path } = file.file;
  if (!pod) return [];
  const window = windowAround(file.parts.flatMap(({ summary }) => [summary.window?.from, summary.window?.to]));
  const tie: PlacedTie = {
    id: -1,
    name: pod.name,
    namespace: pod.namespace ?? undefined,
    uid: pod.uid ?? undefined,
    container: pod.containerId ?? undefined,
    node: names.writerOf(file, null) ?? undefined,
    first: { file: path, line: 1, time: window?.from ?? null },
    lastTime: window?.to ?? null,
  };
  return [tie];
}
