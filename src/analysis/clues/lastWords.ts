// Why a program ended, in its own words. Most give their errors no level, so the index keeps few of these lines.
import type { RunIndex } from "../../indexing/runIndex";
import type { Entry, LineRef, Mark } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { isError } from "../../model/levels";
import { episodeOfEntry } from "../episodes";
import { entriesBetween } from "../runFiles";
import { CLOCK_SLACK_MS, type Clue } from "./clue";
import { dutiesOf } from "./components";
import { clueOf } from "./loggedClue";
import { errorIn, hasFaultWords, isVague, reasonIn, tellsOfFault } from "./reason";
import { roleInRun } from "./startup";

type Ending = "exit" | "kill" | "unknown";

const LINES_READ = 8;
/** The controller manager lists about a hundred flags, before or after its complaint of a bad one. */
const LONGEST_USAGE = 400;
const USAGE = /^Usage(?: of \S+)?:/;
/** A Unix program puts its name before a complaint, whatever the words. */
const COMPLAINT = /^[a-z./][\w./-]*: \S+ \S/;
const GIVES_UP =
  /command failed|[Ff]atal|exiting|Failed to (?:run|start)|Error running|^error execution phase|^Error: /;
/** systemd also says that a unit failed when it was killed, or timed out. */
const EXITED = /code=exited|exit-code/;
/** Other daemons write to the journal while one goes down. */
const JOURNAL_LINES = 200;
/** kubelet reports a back-off only once the next start is due. */
const BACK_OFF_MS = 20_000;

/** What the containers of a pod wrote last. `deaths` are the clues that show any container dying. */
export function lastWordsOfPod(index: RunIndex, pod: Pod, deaths: readonly Clue[]): Clue[] {
  const ofComponent = deaths.filter(({ pods, reach }) => reach !== "pod" && pods.includes(pod));
  const logs = index.files.filter(
    (file) => file.pod?.name === pod.name && file.pod.namespace === pod.namespace && file.duplicateOf === null,
  );
  return logs.flatMap(({ path, lines }): Clue[] => {
    const last = lastEntries(index, { file: path, line: lines });
    if (ofComponent.length === 0) return workloadsEnd(index, pod, last);
    return daemonsEnd(index, partingWords(last, endingAfter(last, ofComponent)), ofComponent);
  });
}

/** The unknown errors that turned out to be a daemon's last words, and that tell less without that. */
export function restatedAsLastWords(logged: readonly Clue[], inferred: readonly Clue[]): Set<Clue> {
  const ends = inferred.filter(({ level, reach, signature }) => level === "fatal" && reach !== "pod" && !signature);
  const isTwin = (clue: Clue, { mark, template }: Clue): boolean =>
    clue.level !== "fatal" && clue.template === template && clue.mark.file === mark.file;
  return new Set(ends.flatMap((end) => logged.filter((clue) => isTwin(clue, end))));
}

/** How kubelet saw a container end, just after its last entry. */
function endingAfter(last: readonly Entry[], deaths: readonly Clue[]): Ending {
  const exit = deaths.find(
    ({ fields, episode }) => fields.code !== undefined && isJustBefore(last.at(-1), episode?.last),
  );
  if (!exit) return "unknown";
  return exit.signature?.id === "container-exited" ? "exit" : "kill";
}

function workloadsEnd(index: RunIndex, pod: Pod, last: readonly Entry[]): Clue[] {
  const complaints = last.filter(
    (entry) => hasFaultWords(entry.message) || (entry === last.at(-1) && complains(entry)),
  );
  // Even a vague one says more than the exit code does.
  const entry = complaints.findLast(({ message }) => !isVague(reasonIn(errorIn(message)))) ?? complaints.at(-1);
  const clue = entry && clueOf(episodeOfEntry(index, entry), index, []);
  if (!entry || !clue || clue.signature) return [];
  const reason = reasonIn(errorIn(entry.message));
  return [{ ...clue, level: "fatal", reach: "pod", pods: [pod], duties: [], explains: ["container-died"], reason }];
}

/** What a service wrote before systemd last saw it fail. */
export function lastWordsOfUnit(index: RunIndex, failure: Clue): Clue[] {
  const [first, last] = [failure.mark, failure.episode?.last ?? failure.mark].map((mark) => {
    const lines = entriesBetween(index, mark.file, Math.max(1, mark.line - JOURNAL_LINES), mark.line);
    const before = [...lines].filter((entry) => isJustBefore(entry, mark));
    const end = before.findLast(({ message }) => message.startsWith(`${failure.component}.service: `));
    const own = before.filter(({ component }) => component === failure.component);
    return partingWords(own.slice(-LINES_READ), EXITED.test(end?.message ?? "") ? "exit" : "kill");
  });
  // kubelet fails for want of its config until kubeadm writes it, and may then fail for another reason.
  const entry = first?.shape === last?.shape ? first : last;
  return daemonsEnd(index, entry && inOwnLog(index, entry), [failure]);
}

/** A journal's entry, where the run also has its writer's lines in a file of their own. */
function inOwnLog(index: RunIndex, entry: Entry): Entry {
  const { node, component, time, message } = entry;
  const own = index.files.find((file) => file.node === node && file.component === component && !file.duplicateOf);
  const entries = own && time !== null ? [...index.entries(own.path, { window: { from: time, to: time } })] : [];
  return entries.find((one) => one.message === message) ?? entry;
}

function isJustBefore(entry: Entry | undefined, end: Mark | undefined): boolean {
  return Math.abs((end?.time ?? 0) - (entry?.time ?? NaN)) <= CLOCK_SLACK_MS;
}

/** Which of a daemon's last entries says why it gave up. Unless it exited then, it may have lived past an error. */
function partingWords(last: readonly Entry[], ending: Ending): Entry | undefined {
  const end = last.at(-1);
  if (end && ending !== "kill" && (givesUp(end) || (ending === "exit" && complains(end)))) return end;
  const fatal = last.findLast(({ level }) => level === "fatal");
  return fatal ?? last.findLast(({ level }) => ending === "exit" && isError(level));
}

/** Whether a log's last entry says so. A program that gives up may print why past its logger, and so with no level. */
export function givesUp({ level, message, component }: Entry): boolean {
  if (level === null) return tellsOfFault(message) || message.startsWith(`${component}: `);
  return level === "fatal" || (isError(level) && GIVES_UP.test(message));
}

function complains({ level, message }: Entry): boolean {
  return level === null && COMPLAINT.test(message);
}

/** The last entries of a log, or those before the usage that it ends in. */
function lastEntries(index: RunIndex, { file, line }: LineRef): Entry[] {
  const upTo = (end: number, lines: number): Entry[] =>
    [...entriesBetween(index, file, Math.max(1, end - lines), end)].filter(({ message }) => message.trim() !== "");
  const last = upTo(line, LINES_READ);
  if (partingWords(last, "unknown") || last.some(({ level }) => level === "info")) return last;
  const usage = upTo(line, LONGEST_USAGE).findLast(({ level, message }) => level === "info" || USAGE.test(message));
  return usage?.level === null && usage.startLine > 1 ? upTo(usage.startLine - 1, LINES_READ) : last;
}

/** Only the last of a daemon's crashes may have left a log. It holds for as long as the crashes went on. */
function daemonsEnd(index: RunIndex, entry: Entry | undefined, deaths: readonly Clue[]): Clue[] {
  if (!entry) return [];
  const episode = { ...episodeOfEntry(index, entry), level: "fatal" as const };
  const clue = clueOf(episode, index, []);
  const ended = clue.from ?? NaN;
  const same = deaths.filter(
    ({ from, until }) => (from ?? 0) <= ended + BACK_OFF_MS && (until ?? 0) >= ended - CLOCK_SLACK_MS,
  );
  const [death] = same;
  if (!death) return [];
  const from = Math.min(ended, ...same.map((one) => one.from ?? ended));
  const until = Math.max(ended, ...same.map((one) => one.until ?? ended));
  const lasted = { first: { ...episode.first, time: from }, last: { ...episode.last, time: until } };
  const role = roleInRun(index, { ...episode, ...lasted }, []);
  const reason = reasonIn(errorIn(entry.message));
  const { node, component, reach, pods } = death;
  return [
    {
      ...clue,
      ...{ from, until, node, component, reach, pods },
      // What is usual at a start is still why it ended this time.
      role: role === "noise" ? "symptom" : role,
      explains: [...clue.explains, ...(dutiesOf(index, component)?.explains ?? [])],
      reason: clue.reason ?? (isVague(reason) ? null : reason),
    },
  ];
}
