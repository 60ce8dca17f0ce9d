import { getOrAdd } from "../../model/collections";
import { compareUrl } from "../../model/commits";
import type { Change, RunSetup, SetupTopic } from "../../model/comparison";
import { shorten } from "../../model/format";
import type { RepoRef, RunInfo } from "../../model/run";
import { grownMeasurements } from "../measurements/growth";
import { isSecretName, maskSecrets, SECRET_MASK } from "../report/secrets";

const MAX_VALUE_LENGTH = 300;
const MOST_FLAGS_ADDED = 12;
const WORDS_OF_CONTEXT = 3;
/** Rows come in this order, after the commits. Any other row is a version or an image. */
const ORDER = [/^Feature gate /, /^(?!Job |Flag )/, /^Job /, /^Flag /];

/** What differs in how two runs were set up. A topic that only one of them records proves nothing, and is left out. */
export function changesBetween(before: RunSetup, after: RunSetup): Change[] {
  const rows = new Map<string, { change: Change; components: string[] }>();
  for (const [topic, ours] of after.setup) {
    const theirs = before.setup.get(topic);
    for (const change of theirs ? changesIn(theirs, ours) : []) {
      const { components } = getOrAdd(rows, JSON.stringify(change), () => ({ change, components: [] }));
      if (ours.component) components.push(ours.component);
    }
  }
  const settings = [...rows.values()].map(({ change, components }) =>
    components.length > 0 ? { ...change, what: `${change.what} (${components.sort().join(", ")})` } : change,
  );
  const rank = ({ what }: Change): number => ORDER.findIndex((pattern) => pattern.test(what));
  return [
    ...codeChanges(before.info, after.info),
    ...grownMeasurements(after.measurements ?? [], before.measurements ?? []),
    ...settings.sort((a, b) => rank(a) - rank(b)),
  ];
}

/** A component logs all its flags, and a release adds or removes a few. A log that lacks more than that was cut. */
export function hasCutFlags(before: SetupTopic, after: SetupTopic): boolean {
  const oneSided = namesIn(before, after).filter((name) => before.settings.has(name) !== after.settings.has(name));
  return oneSided.filter((name) => name.startsWith("Flag ")).length > MOST_FLAGS_ADDED;
}

function namesIn(before: SetupTopic, after: SetupTopic): string[] {
  return [...new Set([...before.settings.keys(), ...after.settings.keys()])].sort();
}

function changesIn(before: SetupTopic, after: SetupTopic): Change[] {
  const isCut = hasCutFlags(before, after);
  return namesIn(before, after).flatMap((what) => {
    const [was = [], is = []] = [before.settings.get(what), after.settings.get(what)];
    const [lost, gained] = [valuesOnlyIn(was, is), valuesOnlyIn(is, was)];
    // A run with logs from fewer nodes may simply lack the node that had the other value.
    const isSetInBoth = was.length > 0 && is.length > 0;
    const isSame =
      (lost.length === 0 || (isSetInBoth && after.sources < before.sources)) &&
      (gained.length === 0 || (isSetInBoth && before.sources < after.sources));
    if (isSame || (isCut && !isSetInBoth)) return [];
    const [wasText, isText] = [was, is].map((values) => shown(what, values));
    return { what, ...aroundDifference(wasText ?? null, isText ?? null) };
  });
}

/** Go prints a set or a map in any order. */
function valuesOnlyIn(values: string[], others: string[]): string[] {
  const sorted = (value: string): string =>
    value
      .replace(/^\[(.*)\]$/, "$1")
      .split(",")
      .sort()
      .join(",");
  return values.filter((value) => !others.some((other) => sorted(other) === sorted(value)));
}

function shown(what: string, values: string[]): string | null {
  if (values.length === 0) return null;
  const isSecret = isSecretName(what) && values.some((value) => !/^(?:true|false|\/.*|)$/.test(value));
  return isSecret ? SECRET_MASK : maskSecrets(values.join(" | "));
}

/** A job's command may be a whole script, of which one word changed. */
function aroundDifference(before: string | null, after: string | null): Pick<Change, "before" | "after"> {
  const [was = [], is = []] = [before, after].map((text) => text?.split(/(?<=[\s,])(?=\S)/) ?? []);
  const shortest = Math.min(was.length, is.length);
  let [head, tail] = [0, 0];
  while (head < shortest && was[head] === is[head]) head++;
  while (head + tail < shortest && was.at(-1 - tail) === is.at(-1 - tail)) tail++;
  const isLong = Math.max(before?.length ?? 0, after?.length ?? 0) > MAX_VALUE_LENGTH / 2;
  const [cutHead = 0, cutTail = 0] = isLong ? [head, tail].map((same) => Math.max(0, same - WORDS_OF_CONTEXT)) : [];
  const excerpt = (words: string[]): string => {
    const text = `${cutHead > 0 ? "…" : ""}${words.slice(cutHead, words.length - cutTail).join("")}`;
    return shorten(`${text}${cutTail > 0 ? "…" : ""}`.replace(/\s+/g, " "), MAX_VALUE_LENGTH);
  };
  return { before: before === null ? null : excerpt(was), after: after === null ? null : excerpt(is) };
}

function codeChanges(before: RunInfo, after: RunInfo): Change[] {
  const changes = after.repos.flatMap((repo) => {
    const earlier = before.repos.find((other) => other.org === repo.org && other.repo === repo.repo);
    return earlier ? repoChanges(earlier, repo) : [];
  });
  const [was, is] = [before.revision, after.revision];
  if (was === null || is === null || isSameCommit(was, is) || changes.some(({ after }) => after === is)) return changes;
  // A build of Kubernetes between releases ends its version in its commit.
  const [from, to] = [was, is].map((version) => /^v1\.\d+\.\d+\S*\+([\da-f]{7,40})$/.exec(version)?.[1]);
  const url = from && to ? rangeUrl("kubernetes/kubernetes", from, to) : {};
  return [...changes, { what: "Version under test", before: was, after: is, ...url }];
}

function repoChanges(before: RepoRef, after: RepoRef): Change[] {
  const name = `${after.org}/${after.repo}`;
  const [was = null, is = null] = [before, after].map(
    ({ pulls }) => pulls.map(({ number, commit }) => `#${number}${commit ? ` at ${commit}` : ""}`).join(", ") || null,
  );
  const [from, to] = [before.commit, after.commit];
  const hasMoved = from !== null && to !== null && !isSameCommit(from, to);
  return [
    ...(hasMoved ? [{ what: `Commit of ${name}`, before: from, after: to, ...rangeUrl(name, from, to) }] : []),
    ...(was === is ? [] : [{ what: `Pull request of ${name}`, before: was, after: is }]),
  ];
}

function isSameCommit(a: string, b: string): boolean {
  return a === b || (/^[\da-f]{7,}$/.test(a + b) && (a.startsWith(b) || b.startsWith(a)));
}

function rangeUrl(repo: string, from: string, to: string): Pick<Change, "url"> {
  const url = compareUrl(repo, from, to);
  return url === null ? {} : { url };
}
