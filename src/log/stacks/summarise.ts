import { groupBy } from "../../model/collections";
import { formatDuration } from "../../model/format";
import type { Dump, DumpSummary, Stack, StackGroup } from "../../model/stacks";
import { frameText, isAboveRuntime, moduleOf, projectFrame, tellingFrame } from "./frames";

/** The runtime's wait reasons in plain words. Older versions say only `semacquire`, and the calls tell the rest. */
const WAITS: [RegExp, string][] = [
  [/^(?:running|runnable)/, "is busy"],
  [/^chan \w+ \(nil chan\)/, "is stuck on a nil channel"],
  [/WaitGroup/, "waits on a WaitGroup"],
  [/RWMutex/, "waits on a read-write lock"],
  [/Mutex/, "waits on a mutex"],
  [/Cond\b/, "waits on a condition"],
  [/gomega\/internal\.\(\*AsyncAssertion\)|pkg\/util\/wait\.(?:Poll|poll|loopCondition|[wW]aitFor)/, "polls"],
  [/^chan receive/, "waits to receive"],
  [/^chan send/, "waits to send"],
  [/^select/, "waits in a select"],
  [/^sleep/, "sleeps"],
  [/os\/exec\.|os\.\(\*Process\)/, "waits for a process"],
  [/^IO wait/, "waits for I/O"],
  [/^syscall/, "is in a system call"],
];
const RUNS_SPEC = /\bginkgo\/(?:v2\/)?internal(?:\.\(\*Suite\)\.runNode\.func|\/leafnodes\.\(\*runner\)\.runSync)/;
const TEST_FUNCTION = /\.((?:Test|Benchmark|Fuzz|Example)\w*)/;
const MOST_LEADS = 3;

export function summariseDump(dump: Dump): DumpSummary {
  const { kind, line, endLine, stacks } = dump;
  const leading = leadingStacks(dump);
  const project = moduleOf(leading.map((stack) => projectFrame(stack)).find(Boolean));
  const leads = leading.map((stack) => ({
    text: `${subjectOf(dump, stack)} ${doingOf(dump, stack, project)}`,
    line: tellingFrame(stack, project)?.line ?? stack.line,
  }));
  const others = kind === "race" ? [] : stacks.filter((stack) => !leading.includes(stack) && !isOfTesting(stack));
  return {
    kind,
    line,
    endLine,
    headline: kind === "race" ? raceHeadline(leading, project) : (leads[0]?.text ?? dump.opening),
    isSure: kind === "race" || leading.slice(0, 1).some((stack) => isStuck(dump, stack)),
    leads,
    goroutines: kind === "race" ? leading.length : stacks.length,
    groups: groupsOf(others, project),
    folds: foldsOf(stacks, leading),
  };
}

function leadingStacks({ kind, stacks }: Dump): Stack[] {
  if (kind === "race") return stacks.filter(({ state }) => state !== "created").slice(0, 2);
  // Go prints the goroutine that crashed first, and Ginkgo the spec's.
  if (kind === "crash" || kind === "progress" || stacks.length === 1) return stacks.slice(0, 1);
  const holding = (pattern: RegExp): Stack[] =>
    stacks.filter(({ frames }) => frames.some(({ call }) => pattern.test(call)));
  const tests = holding(/^testing\.tRunner$/).filter((stack) => !isOfTesting(stack));
  const candidates = [holding(RUNS_SPEC), tests, holding(/^main\.main$/)].find((some) => some.length > 0) ?? [];
  return candidates.toSorted((a, b) => (b.minutes ?? 0) - (a.minutes ?? 0)).slice(0, MOST_LEADS);
}

/** The timeout's own timer, a parent that waits for its subtests, or a parallel test that waits for its turn. */
function isOfTesting({ frames }: Stack): boolean {
  return frames.find(isAboveRuntime)?.call.startsWith("testing.") === true;
}

/** In a package that is only slow, the test that happened to be running is not to blame. */
function isStuck(dump: Dump, stack: Stack): boolean {
  const running = runningOf(dump, stack);
  return stack.minutes !== null || (running !== undefined && dump.opening.endsWith(` ${running.took}`));
}

function subjectOf(dump: Dump, stack: Stack): string {
  if (dump.kind === "race") return stack.state;
  if (dump.kind === "progress" || stack.frames.some(({ call }) => RUNS_SPEC.test(call))) return "The spec";
  return (
    runningOf(dump, stack)?.name ??
    testOf(stack) ??
    (stack.goroutine === 0 ? "The thread" : `Goroutine ${stack.goroutine}`)
  );
}

function testOf({ frames }: Stack): string | undefined {
  return frames.map(({ call }) => TEST_FUNCTION.exec(call)?.[1]).findLast(Boolean);
}

/** A stack names only the test's function, so a subtest is named only where no sibling was running too. */
function runningOf({ kind, running }: Dump, stack: Stack): Dump["running"][number] | undefined {
  if (kind === "progress") return running.at(-1);
  const family = running.filter(({ name }) => name.split("/")[0] === testOf(stack));
  const leaves = family.filter(({ name }) => !family.some((other) => other.name.startsWith(`${name}/`)));
  return leaves.length === 1 ? leaves[0] : undefined;
}

function doingOf(dump: Dump, stack: Stack, project: string | null): string {
  if (dump.kind === "race") return `by goroutine ${stack.goroutine ?? "1"}${placeOf(stack, project)}`;
  if (dump.kind === "crash" && stack.state === "idle")
    return "was idle when the signal came, which suggests that it was sent from outside";
  if (dump.kind === "crash") return `crashed${placeOf(stack, project)}`;
  const running = runningOf(dump, stack);
  // The test's time is not the wait's, which the runtime may not state.
  const took =
    stack.minutes === null && running
      ? `, ${running.took} into ${dump.kind === "progress" ? `"${running.name}"` : "the test"}`
      : "";
  return waitText([stack], project) + took;
}

function waitText(alike: readonly Stack[], project: string | null): string {
  const [stack] = alike;
  if (!stack) return "";
  const own = projectFrame(stack, project);
  const calls = stack.frames.slice(0, own ? stack.frames.indexOf(own) : 3).map(({ call }) => call);
  const clues = [stack.state, ...calls].join(" ");
  const wait = WAITS.find(([pattern]) => pattern.test(clues))?.[1] ?? `is in "${stack.state}"`;
  const longest = alike.reduce((most, { minutes }) => Math.max(most, minutes ?? 0), 0);
  const upTo = alike.some(({ minutes }) => minutes !== longest) ? "up to " : "";
  return `${wait}${longest > 0 ? ` for ${upTo}${formatDuration(longest * 60_000)}` : ""}${placeOf(stack, project)}`;
}

function placeOf(stack: Stack, project: string | null): string {
  const frame = tellingFrame(stack, project);
  return frame ? ` in ${frameText(frame)}` : "";
}

function raceHeadline(accesses: readonly Stack[], project: string | null): string {
  const sides = accesses.map((stack) => stack.state.toLowerCase().replace("previous ", "") + placeOf(stack, project));
  return `Data race: ${sides.join(", ")}`;
}

function groupsOf(stacks: readonly Stack[], project: string | null): StackGroup[] {
  const groups = groupBy(stacks, ({ state, frames }) => [state, ...frames.map(({ location }) => location)].join());
  return [...groups.values()]
    .flatMap((alike) => {
      const [first] = alike;
      if (!first) return [];
      const isOwn = projectFrame(first, project) !== undefined;
      const line = tellingFrame(first, project)?.line ?? first.line;
      return [{ isOwn, group: { count: alike.length, text: waitText(alike, project), line } }];
    })
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn) || b.group.count - a.group.count)
    .map(({ group }) => group);
}

function foldsOf(stacks: readonly Stack[], leading: readonly Stack[]): DumpSummary["folds"] {
  const folds: DumpSummary["folds"] = [];
  stacks.forEach((stack, position) => {
    if (leading.includes(stack)) return;
    const open = position > 0 && !leading.includes(stacks[position - 1] as Stack) ? folds.at(-1) : undefined;
    if (open) open.toLine = stack.endLine;
    else folds.push({ fromLine: stack.line, toLine: stack.endLine });
  });
  return folds;
}
