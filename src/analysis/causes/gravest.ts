import { uniqBy } from "es-toolkit";
import { explained } from "../../failures/explained";
import { outputLines } from "../../failures/lines";
import { MAX_MESSAGE } from "../../failures/specAttempt";
import { cutAround } from "../../failures/words/cut";
import { plainWords } from "../../failures/words/plain";
import { isWrapper, soundsWrong, weightOf } from "../../failures/words/weight";
import type { RunIndex } from "../../indexing/runIndex";
import type { Cause, Confidence } from "../../model/answers";
import type { Entry, Level } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { formatCount } from "../../model/format";
import type { Role } from "../../model/signature";
import { signatureOf } from "../episodes";
import { evidenceAt } from "../place";
import type { UnassignedCause } from "./finding";
import { toldBy } from "./telling";
import { MAX_TITLE_LENGTH } from "./title";

const MAX_PROBLEMS = 3;
const GRAVITY = {
  role: { cause: 3, symptom: 1.5, noise: 0, context: -Infinity } satisfies Record<Role, number>,
  level: { fatal: 3, error: 1, warning: 0.25, info: 0, debug: 0 } satisfies Record<Level, number>,
  /** What a log got over matters less than what it ends in. */
  lasting: 1.5,
  perWeight: 0.3,
  perTenfold: 0.15,
  least: 1,
  sure: 5,
};
const LAST_LINES = { share: 0.02, least: 3 };
/** A paste is short, as is the log of a program that never started, and their lines may have no levels. */
const MAX_PASTE_LINES = 500;

/** The gravest problems of logs that state neither a failure nor a result. They explain no failure. */
export async function gravestProblems(index: RunIndex): Promise<Cause[]> {
  const weighed = (await index.readEpisodes())
    .filter(
      ({ first, template, signature }) => !isUnread(index, first.file) && (signature !== null || !isWrapper(template)),
    )
    .map((episode) => ({ episode, gravity: gravityOf(index, episode) }))
    .filter(({ gravity }) => gravity >= GRAVITY.least)
    .sort((a, b) => b.gravity - a.gravity);
  const kinds = uniqBy(weighed, ({ episode }) => episode.signature ?? episode.template).slice(0, MAX_PROBLEMS);
  const problems = kinds.flatMap(({ episode, gravity }, rank) => {
    const entry = index.entryAt(episode.first.file, episode.first.line);
    const why = `Seen ${formatCount(episode.count, "time")}${lasts(index, episode) ? ", until the log ends" : ""}`;
    return entry ? [peeled(index, entry, why, rank === 0 && gravity >= GRAVITY.sure ? "medium" : "low")] : [];
  });
  const complaint = problems.length === 0 ? complaintInPaste(index) : undefined;
  if (complaint) problems.push(peeled(index, complaint, "The line that reads most like an error", "low"));
  return uniqBy(problems, ({ title }) => title).map((problem) => ({ ...problem, explains: [] }));
}

/** A line such as `Timed out after 60s.` only opens a message, whose reason is further down. */
function peeled(index: RunIndex, entry: Entry, why: string, confidence: Confidence): UnassignedCause {
  const { file, line } = entry;
  const told = toldBy(index, entry, why, confidence);
  if (!isWrapper(plainWords(entry.text))) return told;
  const last = Math.min(line + MAX_MESSAGE, index.file(file)?.lines ?? line);
  const { reason, lines } = explained([...outputLines(index.lines(file, line, last), line)]);
  if (reason.isWrapper || !lines[0]) return { ...told, confidence: "low", owner: null };
  const root = evidenceAt(
    index,
    { file, line: lines[0].number, time: entry.time },
    null,
    "What the message goes on to say",
  );
  const title = cutAround(reason.text, MAX_TITLE_LENGTH);
  return { ...told, title, signature: null, owner: null, next: null, evidence: [root, ...told.evidence] };
}

function gravityOf(index: RunIndex, episode: Episode): number {
  const role = signatureOf(index, episode)?.role;
  return (
    (role ? GRAVITY.role[role] : 0) +
    GRAVITY.level[episode.level ?? "info"] +
    (lasts(index, episode) && (role !== "noise" || endsLog(index, episode)) ? GRAVITY.lasting : 0) +
    (role === "noise" && !endsLog(index, episode) ? -Infinity : 0) +
    weightOf(episode.template) * GRAVITY.perWeight +
    Math.log10(episode.count) * GRAVITY.perTenfold
  );
}

/** A saved web page is skipped as a log, though its lines are indexed. */
function isUnread({ skipped }: RunIndex, path: string): boolean {
  return /\.html?$/i.test(path) && skipped.some(({ file }) => file === path);
}

function lasts(index: RunIndex, { last }: Episode): boolean {
  const lines = index.file(last.file)?.lines ?? 0;
  return lines - last.line <= Math.max(LAST_LINES.least, lines * LAST_LINES.share);
}

/** An error that is usual at start-up is no longer so when the program never wrote anything else. */
function endsLog(index: RunIndex, episode: Episode): boolean {
  const lines = index.file(episode.last.file)?.lines ?? 0;
  return lines <= LAST_LINES.least && index.files.length > 1;
}

function complaintInPaste(index: RunIndex): Entry | undefined {
  const maxLines = index.files.length === 1 ? MAX_PASTE_LINES : LAST_LINES.least;
  const short = index.files.filter(
    ({ path, content, lines }) => content === "log" && lines <= maxLines && !isUnread(index, path),
  );
  const unmarked = short
    .slice(0, MAX_PASTE_LINES)
    .flatMap(({ path }) => [...index.entries(path)])
    .filter(
      ({ level, message, component }) =>
        level === null && soundsWrong(message) && !isWrapper(message) && !index.catalogue.match(message, component),
    );
  return unmarked.sort((a, b) => weightOf(b.message) - weightOf(a.message))[0];
}
