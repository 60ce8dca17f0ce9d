import type { RunIndex } from "../../indexing/runIndex";
import type { Cause } from "../../model/answers";
import { distinct, groupBy } from "../../model/collections";
import type { Entry, TimeWindow } from "../../model/entry";
import type { Attempt, Failure } from "../../model/failure";
import { memoize } from "../../model/memo";
import { windowAround } from "../../model/windows";
import { failureHolding } from "../attempts";
import { investigate } from "../causes/investigate";
import type { Clue } from "../clues/clue";
import { clueOf } from "../clues/loggedClue";
import { controlPlaneNodes } from "../runFiles";

/** What all lanes share: the cause that is drawn, and the failure that it leads to. */
export interface Scene {
  chain: { entry: Entry; why: string }[];
  /** The node that the cause struck. */
  struck: string | null;
  /** That node, and then those that wrote a step of the chain. */
  involved: string[];
  failureWindow: TimeWindow | null;
  /** The silences, stalls and requests that the search for the cause worked out. */
  inferred: Clue[];
  /** What the control plane and the run's objects say, by the node that it struck. */
  reports: Map<string | null, Clue[]>;
}

export async function sceneOf(index: RunIndex, cause: Cause | undefined, chosen: Failure | undefined): Promise<Scene> {
  const chain = (cause?.evidence ?? []).flatMap(({ file, line, time, why }) => {
    const entry = index.entryAt(file, line);
    // A failure may have a time that its line does not state.
    return entry ? [{ entry: { ...entry, line, time: time === null ? null : Date.parse(time) }, why }] : [];
  });
  const last = chain.at(-1)?.entry;
  const failure = chosen ?? (last && failureHolding(index, last)) ?? index.failures[cause?.explains[0] ?? 0];
  const attempt = failure?.attempts[0];
  const clues = failure && attempt ? (await investigate(index, failure, attempt)).clues : [];
  return {
    chain,
    struck: cause?.node ?? null,
    involved: distinct([cause?.node, ...chain.map(({ entry }) => entry.node)]),
    failureWindow: attempt ? windowOfAttempt(attempt) : null,
    inferred: clues.filter(({ origin }) => origin === "absence"),
    reports: await reportsByNode(index),
  };
}

/** An object's times reach back to before the run, so they count only where no log has a time. */
export const extentOf = memoize((index: RunIndex): TimeWindow | null => {
  const logs = index.files.filter(({ content, window }) => content === "log" && window !== null);
  const windows = [
    ...(logs.length > 0 ? logs : index.files).map(({ window }) => window),
    ...index.failures.flatMap(({ attempts }) => attempts.map(windowOfAttempt)),
  ];
  return windowAround(windows.flatMap((window) => [window?.from, window?.to]));
});

const reportsByNode = memoize(async (index: RunIndex): Promise<Scene["reports"]> => {
  const reports = (await index.readEpisodes({ nodes: [...controlPlaneNodes(index), null] }))
    .filter(({ signature }) => signature !== null)
    .map((episode, _, all) => clueOf(episode, index, all))
    .filter(({ node, episode }) => node !== episode?.node);
  return groupBy(reports, ({ node }) => node);
});

function windowOfAttempt({ window, at }: Attempt): TimeWindow | null {
  return window ?? windowAround([at.time]);
}
