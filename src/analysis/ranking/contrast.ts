import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import { type Episode, REPEATS } from "../../model/episode";
import { formatCount } from "../../model/format";
import type { Pod } from "../../model/identity";
import { isProblem } from "../../model/levels";
import { memoize, memoizeByPair } from "../../model/memo";
import { type Clue, isPrinted, isTrouble } from "../clues/clue";
import { beginsAtStartup } from "../clues/startup";
import { hasRun, namespaceOf, ownNamespaces } from "../entities";
import { AFTERMATH_MS } from "./edges";
import type { Focus } from "./focus";

/** Whether a kind of line sets this failure apart, and the fact that shows it. */
export interface Contrast {
  isUsual: boolean;
  fact: string | null;
}

/** A known fault may strike twice. This many earlier minutes, or tests or pods that got through it, excuse it. */
const EXCUSES_FOR_KNOWN = 3;
const PODS_FOR_USUAL = 2;
const PERSISTS_MS = 15_000;

/** Holds a clue against the others of its kind: in a passing run, on other pods, earlier, and on other nodes. */
export function contrastOf(index: RunIndex, focus: Focus, clue: Clue, ofKind: readonly Clue[]): Contrast {
  if (!clue.episode || isPrinted(clue)) return { isUsual: false, fact: null };
  const inBaseline = focus.inBaseline?.(clue.episode);
  // Some test of a passing run provokes each known fault, which does not make it harmless to this test's pod.
  const isOwnFault = isKnownFault(clue) && clue.pods.some((pod) => focus.pods.has(pod));
  if (inBaseline && !isOwnFault) return { isUsual: true, fact: "also in the passing run" };
  const { alike, hit } = alikeAmong(ofKind, clue.origin);
  const contrast = clue.pods.length > 0 ? amongPods(focus, clue, hit) : overTime(index, focus, clue, alike);
  return inBaseline === false && !contrast.isUsual ? { ...contrast, fact: "never in the passing run" } : contrast;
}

const alikeAmong = memoizeByPair((ofKind: readonly Clue[], origin: Clue["origin"]) => {
  const alike = ofKind.filter((other) => other.origin === origin && other.role !== "noise");
  return { alike, hit: distinct(alike.flatMap(({ pods }) => pods)) };
});

function amongPods({ pods: own }: Focus, clue: Clue, hit: readonly Pod[]): Contrast {
  const others = hit.filter((pod) => !own.has(pod) && !clue.pods.includes(pod));
  const ran = others.filter(hasRun).length;
  if (ran > 0) {
    // A test may provoke a known fault and pass, which does not make it harmless to this one. A hiccup that shows no
    // damage, and that several pods ran through, is.
    const isKnown = isKnownFault(clue);
    const isHarmful = isKnown && (clue.shows !== null || clue.count >= REPEATS);
    const isUsual = !isHarmful && ran >= (isKnown ? EXCUSES_FOR_KNOWN : PODS_FOR_USUAL) && ran >= others.length - ran;
    return { isUsual, fact: `also on ${formatCount(ran, "pod")} that ran` };
  }
  if (hit.length <= 1) return { isUsual: false, fact: "on no other pod" };
  return {
    isUsual: false,
    fact: `on ${hit.length} pods, ${hit.some(hasRun) ? "and on none that did well" : "all stuck"}`,
  };
}

function isKnownFault(clue: Clue): boolean {
  return clue.signature !== null && isTrouble(clue);
}

function overTime(index: RunIndex, { window, at, namespaces }: Focus, clue: Clue, alike: readonly Clue[]): Contrast {
  const isKnown = isKnownFault(clue);
  // A test may start the writer itself, as it does a CSI driver.
  const isOfTest = clue.entities.some((entity) => namespaces.includes(namespaceOf(entity)));
  // What befell other tests that then failed is no excuse.
  const isOfFailed = (one: Clue): boolean =>
    isOfTest &&
    (one.entities.some((entity) => failedNamespaces(index).has(namespaceOf(entity))) || isInFailedTest(one, index));
  // A writer that starts only now, and then gives up or goes on failing, has not shown that it can live with the error.
  const isInsistent = clue.level === "fatal" || ((clue.from ?? 0) >= window.from - AFTERMATH_MS && persists(clue));
  const early = alike.filter(
    (one) =>
      (one.until !== null && one.until < window.from - AFTERMATH_MS && !isOfFailed(one)) ||
      (!isKnown && !isOfTest && !isInsistent && one.episode && beginsAtStartup(index, one.episode)),
  );
  const excuses = Math.max(
    new Set(early.map(({ from }) => Math.floor((from ?? 0) / 60_000))).size,
    clue.reach === "cluster"
      ? testsPassed(index, at.file, clue.from ?? Infinity, Math.min(clue.until ?? 0, window.from))
      : 0,
  );
  const peers = peersWithout(index, clue);
  const isAlone = peers > 0 && (clue.until ?? 0) >= window.from;
  if (excuses >= (isKnown ? EXCUSES_FOR_KNOWN : 1) && !isAlone)
    return { isUsual: true, fact: "also seen earlier in the run" };
  const facts = [
    excuses === 0 && clue.origin === "log" && (clue.from ?? 0) >= window.from - AFTERMATH_MS ? "new in this run" : "",
    peers > 0 ? `on ${peers === 1 ? "no other node" : `none of the ${peers} other nodes`}` : "",
  ];
  return { isUsual: false, fact: facts.filter(Boolean).join(", ") || null };
}

function persists({ count, from, until, reason, level }: Clue): boolean {
  return count >= REPEATS && (until ?? 0) - (from ?? 0) > PERSISTS_MS && reason !== null && isProblem(level);
}

const failedNamespaces = memoize(
  (index: RunIndex) => new Set(index.failures.flatMap(({ attempts }) => ownNamespaces(attempts[0]))),
);

const isInFailedTest = memoize(({ mark: { file, line } }: Clue, index: RunIndex): boolean =>
  index.failures.some(
    ({ kind, attempts: [{ at, block }] }) =>
      kind === "test" && at.file === file && block.fromLine <= line && line <= block.toLine,
  ),
);

/** How many other nodes have a log of the same component, if none of them has this shape of line. */
function peersWithout(index: RunIndex, { episode, origin }: Clue): number {
  if (!episode || origin !== "log" || episode.node === null) return 0;
  if (isOnOtherNodes(episode, index)) return 0;
  return index.streams.filter(({ component, node }) => component === episode.component && node !== episode.node).length;
}

/** The counts are read from disk, and every failure and lens asks about the same episodes. */
const isOnOtherNodes = memoize((episode: Episode, index: RunIndex): boolean => {
  for (const { node } of index.countsOf(episode.shape)) if (node !== episode.node) return true;
  return false;
});

function testsPassed(index: RunIndex, file: string, from: number, to: number): number {
  if (from > to) return 0;
  return index
    .sections(file)
    .filter(({ status, window }) => status === "passed" && window && window.from >= from && window.to <= to).length;
}
