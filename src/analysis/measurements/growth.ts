import { groupBy } from "../../model/collections";
import type { Change } from "../../model/comparison";
import type { Fact } from "../../model/facts";
import { formatBytes, formatDuration } from "../../model/format";
import { GO_DURATION, millisecondsIn } from "../../model/goDuration";
import type { Measurement } from "../../model/measurements";
import { fact } from "../describe/fact";

interface Compared extends Measurement {
  before: number | undefined;
}

/** The parts of a pod's start that do not overlap, and who is at work in each. The other metrics are their sums. */
const PHASES: Record<string, string> = {
  create_to_schedule: "waiting for the scheduler",
  schedule_to_run: "kubelet starting the pod",
  run_to_watch: "the status reaching the watch",
};
/** Runs of one job differ by less than this for no reason. */
const LEAST_RATIO = 1.25;
const LEAST_GROWTH = { ms: 100, bytes: 10 << 20 };
const MOST_SHOWN = 3;
const MOST_CHANGES = 10;
const MEASURED = new RegExp(String.raw`\bgot:? (${GO_DURATION})\b`);

/** The parts of the measurement that a message names. With a baseline the one that grew most leads, else the longest. */
export function latencyFacts(own: readonly Measurement[], baseline: readonly Measurement[], message: string): Fact[] {
  const summary = summaryMeant(compared(own, baseline, "ms"), message);
  const phases = summary.filter(({ subject }) => Object.hasOwn(PHASES, subject));
  const noun = phases.length > 0 ? "phase" : "latency";
  return factsOf(
    phases.length > 0 ? phases : summary,
    noun,
    ({ subject }) => `${subject}${phases.length > 0 ? ` (${PHASES[subject]})` : ""}, 99th percentile`,
  );
}

export function memoryFacts(own: readonly Measurement[], baseline: readonly Measurement[]): Fact[] {
  return factsOf(compared(own, baseline, "bytes"), "memory use", ({ subject, summary }) => `${subject} in ${summary}`);
}

/** The figures that clearly grew, for a comparison's list of changes. */
export function grownMeasurements(own: readonly Measurement[], baseline: readonly Measurement[]): Change[] {
  return (["ms", "bytes"] as const).flatMap((unit) =>
    byGrowth(compared(own, baseline, unit).filter(hasGrown))
      .slice(0, MOST_CHANGES)
      .map(({ summary, subject, before = 0, value }) => ({
        what: `${unit === "ms" ? "99th percentile" : "Memory"} of ${subject} in ${summary}`,
        before: amount(before, unit),
        after: amount(value, unit),
      })),
  );
}

function factsOf(figures: Compared[], noun: string, nameOf: (figure: Compared) => string): Fact[] {
  const ordered = figures.some(hasGrown) ? byGrowth(figures) : figures.toSorted((a, b) => b.value - a.value);
  return ordered.slice(0, MOST_SHOWN).flatMap((figure, rank) => {
    const { value, before, unit, at } = figure;
    const lead = hasGrown(figure)
      ? `The ${noun} that grew most`
      : `The ${unit === "ms" ? "longest" : "largest"} ${noun}`;
    const against = before === undefined ? null : `against ${amount(before, unit)} in the baseline`;
    return fact(rank === 0 ? lead : `Next ${noun}`, [`${nameOf(figure)}: ${amount(value, unit)}`, against], at);
  });
}

/** One figure for each subject of a summary: where several nodes or pods have one, the largest. */
function compared(
  own: readonly Measurement[],
  baseline: readonly Measurement[],
  unit: Measurement["unit"],
): Compared[] {
  const largest = (all: readonly Measurement[]): Map<string, Measurement> =>
    new Map(
      all
        .filter((one) => one.unit === unit)
        .sort((a, b) => a.value - b.value)
        .map((one) => [`${one.summary} ${one.subject}`, one]),
    );
  const earlier = largest(baseline);
  return [...largest(own)].map(([key, figure]) => ({ ...figure, before: earlier.get(key)?.value }));
}

/** The summary that holds the figure which the message quotes, or else the one that it names. */
function summaryMeant(figures: Compared[], message: string): Compared[] {
  const [, got] = MEASURED.exec(message) ?? [];
  const quoted = got === undefined ? NaN : millisecondsIn(got);
  const [, method, identifier] =
    /measurement call (\w+) - (\w+)/.exec(message) ?? /\b(\w+Latency|APIResponsiveness\w*)\b/.exec(message) ?? [];
  const fit = (some: Compared[]): number => {
    const name = some[0]?.summary ?? "";
    const isQuoted = some.some(({ value }) => Math.abs(value - quoted) < 1);
    return 4 * Number(isQuoted) + 2 * Number(name.includes(`_${identifier}_`)) + Number(name.startsWith(`${method}_`));
  };
  const [best = []] = [...groupBy(figures, ({ summary }) => summary).values()].sort((a, b) => fit(b) - fit(a));
  return fit(best) > 0 ? best : [];
}

function hasGrown({ value, before, unit }: Compared): boolean {
  return before !== undefined && value >= before * LEAST_RATIO && value - before >= LEAST_GROWTH[unit];
}

function byGrowth(figures: Compared[]): Compared[] {
  const growth = (figure: Compared): number => figure.value - (figure.before ?? figure.value);
  return figures.toSorted((a, b) => Number(hasGrown(b)) - Number(hasGrown(a)) || growth(b) - growth(a));
}

function amount(value: number, unit: Measurement["unit"]): string {
  if (unit === "bytes") return formatBytes(value);
  // A limit can be missed by a tenth of a second.
  return value >= 10_000 && value < 60_000 ? `${(value / 1000).toFixed(1)} s` : formatDuration(value);
}
