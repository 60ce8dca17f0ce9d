import type { RunIndex } from "../../indexing/runIndex";
import { parseJson } from "../../log/objects/json";
import { field, itemsAt, textAt, type Value } from "../../log/objects/value";
import { type Measurement, SUMMARY_FILE } from "../../model/measurements";
import { memoize } from "../../model/memo";
import { baseName } from "../../model/places";

const LARGEST_SUMMARY = 16 << 20;
/** The benchmarks' "MB" are of 1,024 × 1,024 bytes. */
const SCALES: Record<string, [Measurement["unit"], number]> = {
  ms: ["ms", 1],
  s: ["ms", 1000],
  MB: ["bytes", 1 << 20],
  MiB: ["bytes", 1 << 20],
};
/** The labels that say what an item is about, in reading order. Others count calls, or name this run's machine. */
const SUBJECT_LABELS = ["Metric", "Verb", "Resource", "Subresource", "Scope", "container", "latencytype"];

/** The figures in a run's JSON summaries. */
export const measurementsOf = memoize((index: RunIndex): Measurement[] =>
  index.files
    .filter(({ path, textSize }) => SUMMARY_FILE.test(path) && textSize <= LARGEST_SUMMARY)
    .flatMap(({ path, lines }) => {
      const [document] = parseJson(index.lines(path, 1, lines).join("\n")).documents;
      const summary = summaryName(path, document);
      const figures = [...perfData(document), ...resourceUsage(document)].filter(({ value }) => Number.isFinite(value));
      return figures.map(({ line, ...figure }) => ({ ...figure, summary, at: { file: path, line } }));
    }),
);

type Figure = Pick<Measurement, "subject" | "unit" | "value"> & { line: number };

/** The same in every run of a job. */
function summaryName(path: string, document: Value | undefined): string {
  const [test, image] = ["test", "image"].map((label) => textAt(document, "labels", label));
  if (test) return image ? `${test} on ${image.split(" ")[0]}` : test;
  return baseName(path).replace(/(?:_\d{4}-\d\d-\d\dT[^/]*)?\.json(?:\.gz)?$/, "");
}

/** The format that perfdash reads, which both ClusterLoader2 and the node benchmarks write. */
function perfData(document: Value | undefined): Figure[] {
  return itemsAt(document, "dataItems").flatMap((item) => {
    const [unit, scale] = SCALES[textAt(item, "unit") ?? ""] ?? [];
    const figure = field(item, "data", "Perc99") ?? field(item, "data", "rss");
    const subject = SUBJECT_LABELS.flatMap((label) => textAt(item, "labels", label) ?? []).join(" ");
    return unit && scale && figure ? [{ subject, unit, value: Number(figure.text) * scale, line: figure.line }] : [];
  });
}

/** ClusterLoader2's usage of each system container, by percentile. A pod's name holds its node's, so it is left out. */
function resourceUsage(document: Value | undefined): Figure[] {
  return itemsAt(document, "99").flatMap((container) => {
    const memory = field(container, "Mem");
    const subject = baseName(textAt(container, "Name") ?? "");
    return memory ? [{ subject, unit: "bytes", value: Number(memory.text), line: memory.line }] : [];
  });
}
