import { cutAround } from "../../failures/words/cut";
import { templateOf } from "../../log/template";
import type { Cause, Confidence } from "../../model/answers";
import { getOrAdd, groupBy } from "../../model/collections";
import type { Failure } from "../../model/failure";
import { memoize } from "../../model/memo";
import { baseName, keyOfPlace } from "../../model/places";
import { overlap } from "../../model/windows";
import type { Finding } from "./finding";
import { MAX_TITLE_LENGTH } from "./title";

interface Group {
  best: Finding;
  explains: Set<Failure>;
  /** The failures whose first choice it is. */
  leads: Set<Failure>;
  /** Where it struck those. */
  nodes: Set<string>;
}

const CONFIDENCE_RANK: Record<Confidence, number> = { high: 2, medium: 1, low: 0 };
/** From so many failures on, one kind of fault in each one's own pod is one finding. */
const MANY = 5;
/** A failure that was not looked into has the cause that this share of its like have. */
const AGREEING_SHARE = 0.8;

/**
 * The failures that need a cause, one of each kind in turn, so that a limit on their number cuts repeats before it cuts
 * anything new. Flakes and what later steps reported need none while anything else failed.
 */
export function needingCause(failures: readonly Failure[]): Failure[] {
  const turns = alikeFailures(failures).flatMap((alike) => alike.map((failure, turn) => ({ failure, turn })));
  return turns.sort((a, b) => a.turn - b.turn).map(({ failure }) => failure);
}

/** Makes one cause of the findings that share a root, best first. `found` has the failures that were looked into. */
export function groupCauses(failures: readonly Failure[], found: ReadonlyMap<Failure, readonly Finding[]>): Cause[] {
  const groups = new Map<string, Group>();
  const known = new Map<string, string>();
  // One test may state a fault in its message that another only meets in a log, or on another node.
  // The line of an outage is one root, whatever each test made of it.
  const keyOf = ({ cause: { signature, title, evidence }, key, outage }: Finding): string => {
    const names = [...(signature === null ? [] : [title]), ...(outage && evidence[0] ? [keyOfPlace(evidence[0])] : [])];
    const shared = names.map((name) => known.get(name)).find(Boolean) ?? key;
    for (const name of names) getOrAdd(known, name, () => shared);
    return shared;
  };
  const sure = groupBy(
    [...found.values()].flat().filter(({ cause }) => cause.confidence !== "low"),
    keyOf,
  );
  const add = (failure: Failure, finding: Finding, leads: boolean): void => {
    const { node, confidence } = finding.cause;
    const key = keyOf(finding);
    const surely = sure.get(key) ?? [];
    // A lead is no surer for being the sure cause of another failure, unless it is an outage that cost several.
    const isApart = !leads || finding.outage?.reach !== "cluster" || surely.length === 1;
    const isLead = confidence === "low" && isApart && surely.length > 0;
    const group = getOrAdd(groups, isLead ? `lead ${key}` : key, (): Group => ({
      best: finding,
      explains: new Set(),
      leads: new Set(),
      nodes: new Set(),
    }));
    if (finding.score > group.best.score) group.best = finding;
    group.explains.add(failure);
    if (node !== null && leads) group.nodes.add(node);
    if (leads) group.leads.add(failure);
  };
  const unexplained: Failure[] = [];
  for (const alike of alikeFailures(failures)) {
    const looked = alike.filter((failure) => found.has(failure));
    const findings = withSharedKeys(looked.map((failure) => found.get(failure) ?? []));
    looked.forEach((failure, at) => findings[at]?.forEach((finding, rank) => add(failure, finding, rank === 0)));
    const firsts = groupBy(
      findings.flatMap((list) => list.slice(0, 1)),
      ({ key }) => key,
    );
    const [usual] = [...firsts.values()].find(({ length }) => length >= looked.length * AGREEING_SHARE) ?? [];
    for (const failure of alike.filter((one) => !found.has(one))) {
      if (usual) add(failure, usual, true);
      else unexplained.push(failure);
    }
  }
  const outages = [...groups.values()].filter(
    ({ best, explains }) => best.outage?.reach === "cluster" && best.cause.confidence === "high" && explains.size > 1,
  );
  for (const failure of unexplained) {
    const { window } = failure.attempts[0];
    outages.find(({ best }) => window && best.outage && overlap(best.outage, window))?.explains.add(failure);
  }
  const positions = new Map(failures.map((failure, position) => [failure, position]));
  const ranked = [...groups.values()].sort(bestFirst);
  // A reader takes the first cause that lists a failure for that failure's own.
  ranked.forEach(({ leads }, place) => {
    for (const { explains } of ranked.slice(0, place)) for (const failure of leads) explains.delete(failure);
  });
  return ranked.map((group) => ({
    ...group.best.cause,
    ...placeOf(titleOf(group), group),
    explains: [...group.explains].map((failure) => positions.get(failure) ?? 0).sort((a, b) => a - b),
  }));
}

/** In groups whose reasons differ only in names and numbers. */
const alikeFailures = memoize((failures: readonly Failure[]): Failure[][] => {
  const real = failures.filter(({ flaky, incidental }) => !flaky && !incidental);
  return [...groupBy(real.length > 0 ? real : failures, ({ attempts }) => templateOf(attempts[0].reason)).values()];
});

function withSharedKeys(findings: readonly (readonly Finding[])[]): Finding[][] {
  const kindOf = ({ cause: { signature, title, pod } }: Finding): string =>
    `${signature} ${templateOf(pod ? title.replace(baseName(pod), "") : title)}`;
  const kinds = groupBy(findings.flat(), kindOf);
  return findings.map((list) =>
    list.map((one) => {
      const alike = kinds.get(kindOf(one)) ?? [];
      return new Set(alike.map(({ key }) => key)).size >= MANY ? { ...one, key: kindOf(one) } : one;
    }),
  );
}

function bestFirst(a: Group, b: Group): number {
  return (
    Number(b.leads.size > 0) - Number(a.leads.size > 0) ||
    CONFIDENCE_RANK[b.best.cause.confidence] - CONFIDENCE_RANK[a.best.cause.confidence] ||
    Number(a.best.isCutShort ?? false) - Number(b.best.isCutShort ?? false) ||
    b.explains.size - a.explains.size ||
    b.best.score - a.best.score
  );
}

/** A reason that several tests share is not named for one of them. */
function titleOf({ best: { cause }, explains }: Group): string {
  const named = explains.size > 1 ? [...explains].find(({ test }) => cause.title.startsWith(`${test}: `)) : undefined;
  return named ? cutAround(named.attempts[0].reason, MAX_TITLE_LENGTH) : cause.title;
}

/** A fault that struck several nodes is not named for one of them. */
function placeOf(ownTitle: string, { best: { cause }, nodes }: Group): Pick<Cause, "title" | "node"> {
  if (nodes.size <= 1 || cause.node === null) return { title: ownTitle, node: cause.node };
  const title = ownTitle.replace(` on ${cause.node}`, ` on ${nodes.size} nodes`);
  return { title, node: title.includes(cause.node) ? cause.node : null };
}
