import type { Activity } from "../model/episode";
import type { Layer } from "./drawItems";
import { type Layout, MARK_RADIUS, type PlacedItem, type PlacedRow, TRACK_HEIGHT } from "./layout";

type Scale = (time: number) => number;

/** One error a second must not fill a row, just because the run has no more. */
const LOWEST_PEAK_PER_MS = 10 / 1000;
/** A run with thousands of failures would be one red wall. */
const MAX_FAILURE_LINES = 20;

/** Each log's lines per second, against its own peak, and its errors per second, against the peak of all rows. */
export function drawActivity(layer: Layer, { rows }: Layout, x: Scale, width: number): void {
  const all = rows.flatMap((placed) => placed.row.activity.map((activity) => ({ placed, activity })));
  const errorPeak = Math.max(LOWEST_PEAK_PER_MS, ...all.map(({ activity }) => peakOf(activity, "errors")));
  for (const series of ["entries", "errors"] as const) {
    layer
      .selectAll(`.${series}`)
      .data(all)
      .join("path")
      .attr("class", series)
      .attr("d", ({ placed, activity }) => {
        const peak = series === "errors" ? errorPeak : Math.max(LOWEST_PEAK_PER_MS, peakOf(activity, series));
        return columns(placed, activity, series, peak, x, width);
      });
  }
}

export function drawGrid(layer: Layer, { items, height }: Layout, x: Scale, ticks: Date[]): void {
  const vertical = (time: number): string => `M${Math.round(x(time)) + 0.5} 0V${height}`;
  const failures = items.filter(({ item }) => item.kind === "failure");
  const ruled = failures.length > MAX_FAILURE_LINES ? failures.filter(({ item }) => item.step) : failures;
  const lines = [
    { name: "grid", path: ticks.map((tick) => vertical(tick.getTime())).join("") },
    { name: "failure-line", path: ruled.map(({ item }) => vertical(item.from)).join("") },
  ];
  layer
    .selectAll("path")
    .data(lines)
    .join("path")
    .attr("class", ({ name }) => name)
    .attr("d", ({ path }) => path);
}

/** Joins each step of the chain to the next. It runs along the edge of a track, where it strikes through no label. */
export function drawChain(layer: Layer, { items }: Layout, x: Scale): void {
  const steps = items.filter(({ item }) => item.step).sort((a, b) => (a.item.step ?? 0) - (b.item.step ?? 0));
  const links = steps.flatMap((to, position) => {
    const from = steps[position - 1];
    return from ? [link(from, to, x)] : [];
  });
  layer
    .selectAll("path")
    .data([links.join("")])
    .join("path")
    .attr("class", "chain")
    .attr("d", String);
}

function link(from: PlacedItem, to: PlacedItem, x: Scale): string {
  const [fromX, toX] = [x(from.item.from), x(to.item.from)];
  const direction = to.y >= from.y ? 1 : -1;
  const edge = from.y + direction * (TRACK_HEIGHT / 2);
  if (Math.abs(toX - fromX) < MARK_RADIUS) return `M${fromX} ${from.y}L${toX} ${to.y}`;
  return `M${fromX} ${from.y}V${edge}H${toX}V${to.y}`;
}

function peakOf(activity: Activity, series: "entries" | "errors"): number {
  return Math.max(0, ...activity[series]) / activity.bucketMs;
}

function columns(
  { top, height }: PlacedRow,
  { from, bucketMs, ...counts }: Activity,
  series: "entries" | "errors",
  peak: number,
  x: Scale,
  width: number,
): string {
  const paths = counts[series].map((count, bucket) => {
    const left = Math.max(0, x(from + bucket * bucketMs));
    const right = Math.min(width, x(from + (bucket + 1) * bucketMs));
    if (count === 0 || right <= left) return "";
    const tall = Math.max(2, Math.sqrt(count / bucketMs / peak) * TRACK_HEIGHT);
    return `M${left.toFixed(1)} ${top + height}v${(-tall).toFixed(1)}H${right.toFixed(1)}V${top + height}Z`;
  });
  return paths.join("");
}
