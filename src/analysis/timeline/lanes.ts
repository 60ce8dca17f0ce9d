import type { RunIndex } from "../../indexing/runIndex";
import { compareText, getOrAdd } from "../../model/collections";
import type { Entry } from "../../model/entry";
import type { LogStream } from "../../model/episode";
import type { Episode } from "../../model/episode";
import { formatCount } from "../../model/format";
import { baseName, isSamePlace, keyOfPlace } from "../../model/places";
import type { Lane, Row, Timeline, TimelineQuery } from "../../model/timeline";
import { failureHolding } from "../attempts";
import type { Clue } from "../clues/clue";
import { clueOf } from "../clues/loggedClue";
import { dutiesOf } from "../clues/components";
import { silences } from "../clues/silence";
import { isComponentLog, streamsOn } from "../runFiles";
import { clueDraft, type Draft, draftAt, isWait, testDrafts, whileTestsRan } from "./drafts";
import { itemsOf, mostTelling, passes } from "./items";
import { nodeStates } from "./nodeStates";
import { extentOf, type Scene } from "./scene";

const MAX_ITEMS_IN_ROW = 120;
const MAX_TESTS = 400;
const MAX_ROWS = 8;
/** A row of many containers' logs shows the activity of its busiest. */
const MAX_ACTIVITIES = 4;

const STATE_ROW = "node state";
const OBJECTS_ROW = "events, status";
const OTHERS_ROW = "other logs";

interface RowDraft {
  label: string;
  streams: LogStream[];
  drafts: Draft[];
}

type Writer = Pick<Entry, "node" | "component">;

interface Absence {
  clue: Clue;
  entry: Entry;
}

/** Builds the lanes of one answer, and collects what they could not show. A lane that a filter empties is left out. */
export class LaneBuilder {
  readonly notes = new Set<string>();
  readonly untimed: Timeline["untimed"] = [];
  readonly #index: RunIndex;
  readonly #scene: Scene;
  readonly #query: TimelineQuery;
  readonly #failing: Set<string>;
  readonly #inferred: Absence[];

  constructor(index: RunIndex, scene: Scene, query: TimelineQuery) {
    this.#index = index;
    this.#scene = scene;
    this.#query = query;
    this.#inferred = this.#placed(scene.inferred.filter(isWait));
    this.#failing = new Set(testDrafts(index).flatMap((draft) => (draft.kind === "failure" ? keyOfPlace(draft) : [])));
  }

  /** No filter hides a failure, since everything else is read against it. */
  testsLane(): Lane[] {
    const drafts = testDrafts(this.#index)
      .map((draft) => (draft.kind === "failure" ? { ...draft, step: this.#stepAt(draft) } : draft))
      .filter((draft) => draft.kind !== "passed" || passes(draft, this.#query));
    const row = this.#finish({ label: "tests", streams: [], drafts }, MAX_TESTS);
    return row.items.length > 0 ? [{ kind: "tests", label: "Tests", implicated: false, rows: [row] }] : [];
  }

  async nodeLane(node: string, kind: Lane["kind"]): Promise<Lane[]> {
    const rows = await this.#rowsOf(node);
    return rows.length > 0 ? [{ kind, label: node, implicated: this.#scene.struck === node, rows }] : [];
  }

  /** What no node wrote: the build log, events and the logs of a run that names no nodes. */
  async clusterLane(): Promise<Lane[]> {
    const rows = await this.#rowsOf(null);
    return rows.length > 0 ? [{ kind: "cluster", label: "Job and cluster", implicated: false, rows }] : [];
  }

  async #rowsOf(node: string | null): Promise<Row[]> {
    const { component, text } = this.#query;
    const rows = this.#draftRows(node, await this.#index.readEpisodes({ nodes: [node] }))
      .filter(({ label }) => !component || label === component)
      .map((row) => ({ ...row, drafts: row.drafts.filter((draft) => passes(draft, this.#query)) }))
      .filter(
        ({ label, drafts, streams }) => drafts.length > 0 || (!text && label !== OBJECTS_ROW && streams.length > 0),
      )
      .sort((a, b) => orderOf(this.#index, a) - orderOf(this.#index, b) || compareText(a.label, b.label));
    return foldRows(this.#index, rows).map((row) => this.#finish(row, MAX_ITEMS_IN_ROW));
  }

  #draftRows(node: string | null, episodes: readonly Episode[]): RowDraft[] {
    const index = this.#index;
    const rows = new Map<string, RowDraft>();
    const rowOf = (label: string): RowDraft => getOrAdd(rows, label, () => ({ label, streams: [], drafts: [] }));
    for (const stream of streamsOn(index, node)) rowOf(this.#labelOf(stream.first.file, stream)).streams.push(stream);

    const logged = episodes.map((episode) => clueOf(episode, index, episodes));
    const byPlace = new Map<string, Draft>();
    const add = (draft: Draft, writer: Writer): void => {
      if (this.#failing.has(keyOfPlace(draft))) return;
      byPlace.set(keyOfPlace(draft), draft);
      rowOf(this.#labelOf(draft.file, writer)).drafts.push(draft);
    };
    for (const clue of logged) {
      if (!this.#isFailuresOwn(clue)) add(clueDraft(index, clue, logged), clue.episode ?? clue);
    }
    for (const { clue, entry } of this.#absences(node, logged)) add(clueDraft(index, clue, logged), entry);
    this.#scene.chain.forEach(({ entry, why }, position) => {
      if (entry.node !== node) return;
      if (!byPlace.has(keyOfPlace(entry))) add(draftAt(entry, "evidence", why.split(";")[0] ?? why), entry);
      const draft = byPlace.get(keyOfPlace(entry));
      if (draft) draft.step = position + 1;
    });

    const extent = extentOf(index);
    if (node !== null && extent) {
      const requested = this.#scene.inferred.filter(({ shows }) => shows === "node-removed");
      const about = [...logged, ...requested].filter((clue) => clue.node === node);
      const states = nodeStates([...about, ...(this.#scene.reports.get(node) ?? [])], extent);
      rowOf(STATE_ROW).drafts.push(...states.map((state) => ({ ...state, keywords: "" })));
    }
    return [...rows.values()];
  }

  /** Each is drawn in the row of the log that holds the line before it. */
  #absences(node: string | null, logged: readonly Clue[]): Absence[] {
    const window = whileTestsRan(this.#index);
    const silent = window ? silences(this.#index, streamsOn(this.#index, node), window, logged, new Set()) : [];
    const all = [...this.#placed(silent), ...this.#inferred].filter(({ entry }) => entry.node === node);
    return [...new Map(all.map((absence) => [keyOfPlace(absence.clue.mark), absence])).values()];
  }

  #placed(clues: readonly Clue[]): Absence[] {
    return clues.flatMap((clue) => {
      const entry = this.#index.entryAt(clue.mark.file, clue.mark.line);
      return entry ? [{ clue, entry }] : [];
    });
  }

  /** The test runner's own words for a failure say no more than its mark does. */
  #isFailuresOwn({ signature, origin, mark }: Clue): boolean {
    return !signature && origin !== "log" && failureHolding(this.#index, mark) !== undefined;
  }

  /** A test's dump of a node's events is no part of that node's own logs. */
  #labelOf(file: string, { node, component }: Writer): string {
    const isCopy = node !== null && !isComponentLog(this.#index, file);
    if (isCopy || this.#index.file(file)?.content === "objects") return OBJECTS_ROW;
    return component ?? baseName(file);
  }

  #stepAt(draft: Draft): number | undefined {
    return this.#scene.chain.findIndex(({ entry }) => isSamePlace(entry, draft)) + 1 || undefined;
  }

  #finish({ label, streams, drafts }: RowDraft, limit: number): Row {
    for (const { from, file, line, label } of drafts) if (from === null) this.untimed.push({ file, line, label });
    const all = itemsOf(drafts);
    if (all.length > limit) {
      const kept = formatCount(limit, label === "tests" ? "test" : "episode");
      this.notes.add(`A crowded row shows the ${kept} that matter most to the failure. Filter by text to see others.`);
    }
    const busiest = streams.toSorted((a, b) => b.entries - a.entries).slice(0, MAX_ACTIVITIES);
    return {
      label,
      files: busiest.flatMap(({ files }) => files),
      activity: busiest.map(({ activity }) => activity),
      items: mostTelling(all, limit, this.#scene.failureWindow),
    };
  }
}

function orderOf(index: RunIndex, { label }: RowDraft): number {
  if (label === STATE_ROW) return 0;
  if (label === "kubelet") return 1;
  return label === OBJECTS_ROW ? 4 : dutiesOf(index, label) ? 2 : 3;
}

/**
 * A node may have dozens of logs. Those with a step of the chain keep their rows, and then those with the most to show.
 */
function foldRows(index: RunIndex, rows: RowDraft[]): RowDraft[] {
  if (rows.length <= MAX_ROWS) return rows;
  const claim = (row: RowDraft): number =>
    row.drafts.some(({ step }) => step !== undefined) || orderOf(index, row) <= 2
      ? Number.MAX_VALUE
      : row.drafts.length;
  const rest = rows.toSorted((a, b) => claim(b) - claim(a)).slice(MAX_ROWS - 1);
  const streams = rest.flatMap((row) => row.streams);
  const others = { label: OTHERS_ROW, streams, drafts: rest.flatMap((row) => row.drafts) };
  return [...rows.filter((row) => !rest.includes(row)), others];
}
