import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { baseName } from "../../src/model/places";
import { trace } from "../../src/analysis/trace/trace";
import { nameOf, open, type Scoring } from "./scoring";

interface LogLine {
  place: string;
  text: string;
}

/** Checks each failing pod's trace against a plain search of the logs, which shares no code with it. */
export async function scoreTraces(scoring: Scoring): Promise<void> {
  for (const { run, pod } of scoring.runs.flatMap((run) => run.labels.map(({ pod }) => ({ run, pod })))) {
    if (!pod) continue;
    const lines = logLines(run.root);
    // Later sets label a pod with its namespace.
    const ids = idsOf(baseName(pod), lines);
    // One pod's name may begin another's.
    const anyId = new RegExp(`(${ids.join("|")})(?![a-z0-9])`);
    const isPods = (text: string) => anyId.test(text);
    const index = await open(run.root, scoring);
    const { entries } = await trace(index, { what: pod }, () => Promise.resolve());

    const traced = new Set(entries.map(({ file, line }) => `${file}:${line}`));
    const missed = lines.filter(({ place, text }) => isPods(text) && !traced.has(place));
    const strays = entries.filter(
      ({ file, line }) => file.endsWith(".log") && !isPods(index.entryAt(file, line)?.message ?? ""),
    );
    const times = entries.flatMap(({ time }) => time ?? []);
    const isInOrder = times.every((time, position) => position === 0 || times[position - 1] <= time);
    scoring.report.check(
      "the trace has every line of the pod, in order, and no other's",
      missed.length + strays.length === 0 && isInOrder,
      `${nameOf(run)}: missed ${missed[0]?.place}, stray ${strays[0]?.file}:${strays[0]?.line}, in order ${isInOrder}`,
    );
  }
}

/** The pod's name, its UIDs, and the ids that the runtime gave out for it. */
function idsOf(pod: string, lines: LogLine[]): string[] {
  const captured = (keys: string[], pattern: RegExp) =>
    lines.flatMap(({ text }) => (keys.some((key) => text.includes(key)) ? (pattern.exec(text)?.[1] ?? []) : []));
  const names = [`/${pod}"`, `Name:${pod},`];
  const uids = captured(names, /(?:podUID="|Uid:)([0-9a-f-]{32,36})/);
  const sandboxes = captured(names, /(?:returns sandbox id|network for sandbox|is reserved for) \\+"([0-9a-f]{64})/);
  const containers = captured([...new Set(sandboxes)], /returns container id \\"([0-9a-f]{64})/);
  return [...new Set([pod, ...uids, ...sandboxes, ...containers])];
}

function logLines(root: string): LogLine[] {
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".log"))
    .flatMap((path) =>
      readFileSync(join(root, path), "utf8")
        .split("\n")
        .map((text, position) => ({ place: `${path.replaceAll("\\", "/")}:${position + 1}`, text })),
    );
}
