import { settle } from "../../log/clock";
import type { ObjectFacts } from "../../log/objects/facts";
import { readObjects } from "../../log/objects/read";
import { compareTimes, getOrAdd } from "../../model/collections";
import type { RawEntry } from "../../model/entry";
import type { PartJob, SeenTie, ShapedEntry } from "../facts";
import { longHash, quickHash } from "../hash";
import { lookupKeys } from "../identity/tieKeys";
import { addTokenHashes, sortedHashes } from "../identity/tokens";
import { WARNING_LEVEL } from "../kernel/flags";
import { readRange } from "../read/lineReader";
import { countLines } from "./countLines";
import { FOR_EPISODES } from "./notables";
import { formOfDump } from "./objectPieces";
import { type KnownWriter, type PartFacts, PartTally } from "./partTally";
import type { Scanner } from "./scanner";
import { LEVELS } from "./shapeTable";

/** A piece is only this long when one object is. */
const MAX_PIECE_BYTES = 64 << 20;

/** Parses one piece of a dump, and keeps its entries and its ties. */
export function scanObjects(job: PartJob, { kernel, catalogue }: Scanner): PartFacts {
  const { entries, ties, nodes, problems } = readPiece(job);
  const tally = new PartTally(job, kernel);
  let size = 0;
  const stored = entries
    .toSorted((a, b) => a.line - b.line)
    .map((raw) => {
      const shaped: ShapedEntry = { shape: kernel.shapeOf(raw.message.split("\n", 1)[0] ?? ""), raw };
      const json = `${JSON.stringify(shaped)}\n`;
      const length = Buffer.byteLength(json);
      return {
        raw,
        shape: shaped.shape,
        json,
        length,
        offset: (size += length) - length,
        time: settle(raw.stamp, job.clock),
      };
    });
  // Most events say what others do.
  const matched = new Map<KnownWriter, Map<string, string>>();
  for (const { raw, shape, offset, length, time } of stored.toSorted((a, b) => compareTimes(a.time, b.time))) {
    const [writer, level] = [tally.writerOf(raw, raw.message), LEVELS.indexOf(raw.level)];
    const row = tally.add(writer, raw.tellingLine, time ?? NaN, level, shape);
    const signature = getOrAdd(
      getOrAdd(matched, writer, () => new Map<string, string>()),
      raw.message,
      () => catalogue.match(raw.message, writer.component)?.signature.id ?? "",
    );
    if (level < WARNING_LEVEL && signature === "") continue;
    const [variant, hash] = [quickHash(signature) >>> 16, longHash(JSON.stringify([raw.about, raw.message]))];
    tally.notables.add(FOR_EPISODES, { offset, length, line: raw.tellingLine, time, row, variant, hash });
  }
  tally.timed = timedLines(stored.map(({ raw }) => raw));

  const { summary, detail } = tally.finish(countLines(job, tally.blocks, kernel), job.to);
  const seen = seenTies(ties, job);
  const tokens = new Set<number>();
  for (const key of new Set(seen.flatMap(({ tie }) => lookupKeys(tie)))) addTokenHashes(key, tokens);
  const objects = Buffer.from(stored.map(({ json }) => json).join(""));
  return {
    summary: { ...summary, nodes, problems, notable: { ...summary.notable, ties: seen.length } },
    detail: { ...detail, objects, ties: seen, tokens: sortedHashes(new Uint32Array(), tokens) },
  };
}

/** Each event of a pod states its tie again. Only a UID proves that two of them are about one pod. */
function seenTies(ties: ObjectFacts["ties"], { clock }: PartJob): SeenTie[] {
  const seen = new Map<string | number, SeenTie>();
  ties.forEach(({ line, stamp, ...tie }, id) => {
    const first = { line, time: settle(stamp, clock) };
    const key = tie.uid === undefined ? id : JSON.stringify(tie);
    const known = getOrAdd(seen, key, () => ({ id, tie, localTo: null, first, lastTime: first.time }));
    if (compareTimes(first.time, known.first.time) < 0) known.first = first;
    if ((first.time ?? -Infinity) > (known.lastTime ?? -Infinity)) known.lastTime = first.time;
  });
  return [...seen.values()];
}

function readPiece({ survey, from, to, frame }: PartJob): ObjectFacts {
  const { before = "", after = "", linesBefore = 0 } = frame ?? {};
  if (to - from > MAX_PIECE_BYTES) {
    const problem = `An object after line ${linesBefore} is over ${MAX_PIECE_BYTES >> 20} MiB, and was not read.`;
    return { entries: [], ties: [], nodes: [], problems: [problem] };
  }
  const text = readRange({ path: survey.textPath, from, to }).toString();
  const facts = readObjects(before + text + after, formOfDump(survey));
  const addedLines = before.split("\n").length - 1;
  for (const tie of facts.ties) tie.line -= addedLines;
  for (const entry of facts.entries) {
    entry.line -= addedLines;
    entry.endLine -= addedLines;
    entry.tellingLine -= addedLines;
  }
  const inFile = (_: string, line: string): string => `line ${Number(line) - addedLines + linesBefore}`;
  return { ...facts, problems: facts.problems.map((problem) => problem.replace(/\bline (\d+)/, inFile)) };
}

/** Entries may share their lines: in minified JSON, all of them do. */
function timedLines(entries: readonly RawEntry[]): number {
  let count = 0;
  let countedTo = 0;
  for (const { stamp, line, endLine } of entries) {
    if (stamp === null || endLine <= countedTo) continue;
    count += endLine - Math.max(line - 1, countedTo);
    countedTo = endLine;
  }
  return count;
}
