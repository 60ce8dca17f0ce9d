import type { RunIndex } from "../../indexing/runIndex";
import type { RunProfile, Standing } from "../../model/comparison";
import { isProblem } from "../../model/levels";
import { episodeHolding } from "../episodes";
import { entriesBetween } from "../runFiles";
import { describeVerdict, isNewError, judgeAgainst } from "./standing";

/** The errors and warnings in a range of lines that differ from the baseline. */
export async function newLines(
  index: RunIndex,
  baseline: RunProfile,
  { file, fromLine, toLine }: { file: string; fromLine: number; toLine: number },
): Promise<{ line: number; standing: Standing }[]> {
  const judge = await judgeAgainst(index, baseline);
  const episodes = await index.readEpisodes({ files: [file] });
  const found: { line: number; standing: Standing }[] = [];
  for (const entry of entriesBetween(index, file, fromLine, toLine)) {
    if (!isProblem(entry.level) || entry.line < fromLine || entry.line > toLine) continue;
    const { standing } = judge(episodeHolding(index, entry, episodes));
    if (isNewError(entry.level, standing)) found.push({ line: entry.line, standing });
  }
  return found;
}

/** What a hover says of a line against the baseline. Null on a line of a kind that runs do not count. */
export async function standingAt(
  index: RunIndex,
  baseline: RunProfile,
  file: string,
  line: number,
): Promise<string | null> {
  const judge = await judgeAgainst(index, baseline);
  const episodes = await index.readEpisodes({ files: [file] });
  const entry = index.entryAt(file, line);
  const verdict = entry && judge(episodeHolding(index, entry, episodes));
  return verdict && verdict.here > 0 ? `${describeVerdict(verdict, baseline)}.` : null;
}
