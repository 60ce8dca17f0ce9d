import type { NumberedLine } from "../../model/brief";
import type { Dump, Frame, Stack } from "../../model/stacks";

const OPENINGS: [RegExp, Dump["kind"]][] = [
  [/^(?:panic: test timed out|\*\*\* Test killed|SIGQUIT: |fatal error: all goroutines are asleep)/, "timeout"],
  [/^(?:panic: |fatal error: |SIG[A-Z]+: )/, "crash"],
  [/^WARNING: DATA RACE/, "race"],
  [/\(Spec Runtime: [\d.hmsµn]+\)$/, "progress"],
];
const GOROUTINE = /^goroutine (\d+)(?: gp=\S+ m=\S+(?: mp=\S+)?)? \[([^\]]*?)(?: labels:\{.*\})?\]:?$/;
const ACCESS = /^((?:Previous )?(?:[Aa]tomic )?(?:[Rr]ead|[Ww]rite)) at 0x\w+ by (?:goroutine (\d+)|main goroutine):$/;
const RACE_CREATION = /^Goroutine (\d+) \(\w+\) created at:$/;
const LOCATION = /^(\S+\.(?:go|s):\d+)(?: \+0x.*| fp=.*)?$/;
const CALL = /^(?:> )?(created by )?(\S+?)(?:\((?!\*)[^()]*\))?(?: in goroutine \d+)?$/;
const RUNNING_TEST = /^((?:Test|Benchmark|Fuzz|Example)\S*) \(([\d.hms]+)\)$/;
const GINKGO_POSITION = /^(?:At \[By Step\] (.*) \(Step|In (\[.*) \(Node) Runtime: ([\d.hmsµn]+)\)$/;
/** Ginkgo prints the test's output and its poll's last error between the parts of a report. */
const MOST_LINES_BETWEEN = { progress: 400, other: 40 };
const MAX_LINE_LENGTH = 2000;

/** The goroutine dumps, Ginkgo progress reports and race reports among some lines, whose headers are already gone. */
export function readDumps(lines: Iterable<NumberedLine>): Dump[] {
  const dumps: Dump[] = [];
  let stack: Stack | undefined;
  let previous = "";
  for (const { line, text: written } of lines) {
    const text = written
      .slice(0, MAX_LINE_LENGTH)
      .replace(/^[\s•]+/, "")
      .trimEnd();
    if (text === "") continue;
    const last = dumps.at(-1);
    let dump =
      last && line - last.endLine <= MOST_LINES_BETWEEN[last.kind === "progress" ? last.kind : "other"]
        ? last
        : undefined;
    const open = (kind: Dump["kind"]): Dump => {
      const opened = { kind, opening: text, line, endLine: line, running: [], stacks: [] };
      dumps.push(opened);
      return opened;
    };

    const kind = OPENINGS.find(([pattern]) => pattern.test(text))?.[1];
    const started = stackStartedBy(text, line);
    const frame = stack && frameOf(previous, text, line);
    if (kind) {
      // A recovered panic is printed twice.
      if (!dump || dump.stacks.length > 0 || dump.kind !== kind) open(kind);
      stack = undefined;
    } else if (started) {
      const isRepeat = started.goroutine !== null && dump?.stacks[0]?.goroutine === started.goroutine;
      if (!dump || (isRepeat && dump.kind !== "race")) dump = open("stacks");
      dump.stacks.push((stack = started));
      dump.endLine = line;
    } else if (dump && stack && frame) {
      if (previous.startsWith("created by ")) stack.createdBy = frame;
      else stack.frames.push(frame);
      dump.endLine = stack.endLine = line;
    } else if (dump?.stacks.length === 0) {
      const [, test, took] = RUNNING_TEST.exec(text) ?? [];
      const [, step, node, runtime] = GINKGO_POSITION.exec(text) ?? [];
      const name = test ?? step ?? node;
      if (name !== undefined) dump.running.push({ name, took: took ?? runtime ?? "" });
      if (name !== undefined) dump.endLine = line;
    } else if (/^(?:-{10,}|={10,}|Begin Additional Progress Reports >>)$/.test(text)) {
      stack = undefined;
    }
    previous = text;
  }
  return dumps.filter(({ stacks }) => stacks.some(({ frames }) => frames.length > 0));
}

function stackStartedBy(text: string, line: number): Stack | undefined {
  const stackOf = (id: string | undefined, state: string, minutes: string | undefined): Stack => ({
    goroutine: id === undefined ? null : Number(id),
    state,
    minutes: minutes === undefined ? null : Number(minutes),
    line,
    endLine: line,
    frames: [],
    createdBy: null,
  });
  const [, id, status] = GOROUTINE.exec(text) ?? [];
  if (status !== undefined) return stackOf(id, status.split(",")[0] ?? "", /(\d+) minutes/.exec(status)?.[1]);
  const [, access, accessor] = ACCESS.exec(text) ?? [];
  if (access !== undefined) return stackOf(accessor, access, undefined);
  const created = RACE_CREATION.exec(text)?.[1];
  return created === undefined ? undefined : stackOf(created, "created", undefined);
}

function frameOf(above: string, text: string, line: number): Frame | undefined {
  const location = LOCATION.exec(text)?.[1];
  const call = location && CALL.exec(above)?.[2];
  return location && call ? { call, location, line } : undefined;
}
