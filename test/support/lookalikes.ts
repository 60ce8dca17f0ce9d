// Makes more of a recorded run's own text, about other pods, for the benchmark and for the tests of size.

const UID = String.raw`[0-9a-f]{8}(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}`;
const TEST_NAMESPACE = String.raw`(?<![\w-])[a-z]+(?:-[a-z]+)*-\d{3,4}(?![\w-])`;
const POD_NAME_END = String.raw`(?<=(?:pod="[\w-]+/|/pods/)[a-z][a-z0-9-]*)(?<!${UID})(?=["/?])`;
const NAME = new RegExp(`([0-9a-f]{64}|${UID}|${TEST_NAMESPACE}|${POD_NAME_END})`);
const NAMES = new RegExp(`[0-9a-f]{64}|${UID}|${TEST_NAMESPACE}`, "g");
const ROUTINE_LINE = /^(?:.*?: )?I\d{4} .*[^<]\n/;
export const SPEC_RULE = `${"-".repeat(30)}\n`;

/** Gives copies of a text. Each has ids, namespaces and pod names of its own, which all copies of that number share. */
export function copier(text: string, isRenamed: (name: string) => boolean = () => true): (copy: number) => string {
  const pieces = text.split(NAME).map((piece, at) => (at % 2 === 1 && isRenamed(piece) ? renamer(piece) : piece));
  return (copy) => pieces.reduce<string>((all, piece) => all + (typeof piece === "string" ? piece : piece(copy)), "");
}

/** The ids and test namespaces that a text has. */
export function namesIn(text: string): string[] {
  return [...new Set(text.match(NAMES))];
}

/** Follows each info line that has an id, and none of `spared`, with copies, up to about a size. They keep its time. */
export function* withBusierLog(log: string, bytes: number, spared: readonly string[]): Iterable<string> {
  const isCopied = (line: string): boolean =>
    ROUTINE_LINE.test(line) && new RegExp(UID).test(line) && !spared.some((name) => line.includes(name));
  const lines = log.split(/(?<=\n)/);
  const copies = Math.ceil(bytes / lines.filter(isCopied).join("").length);
  for (const line of lines) yield isCopied(line) ? line + copiesOf(copier(line), copies) : line;
}

/** Copies a passing spec, if the build log shows one, before its last block. Each polls its pod so many times. */
export function* withPassingSpecs(buildLog: string, bytes: number, polls: number): Iterable<string> {
  const blocks = buildLog.split(SPEC_RULE);
  const passed = blocks.findLast((block) => /^• \[[\d.]+ seconds\]$/m.test(block));
  if (!passed) return yield buildLog;
  const header = /^ {2}I\d{4} \S+ +\d+ /m.exec(passed)?.[0] ?? "";
  const poll = `${header}resource.go:175] Pod "pod-${new RegExp(UID).exec(buildLog)?.[0]}" is Pending, and not yet ready\n`;
  const spec = copier(passed.replace(/^(?= {2}STEP: Destroying)/m, poll.repeat(polls)));
  yield blocks.slice(0, -1).join(SPEC_RULE);
  for (let copy = 1; copy * spec(1).length < bytes; copy++) yield SPEC_RULE + spec(copy).replace("\n", ` ${copy}\n`);
  yield SPEC_RULE + (blocks.at(-1) ?? "");
}

export function copiesOf(copyOf: (copy: number) => string, count: number): string {
  return Array.from({ length: count }, (_, copy) => copyOf(copy + 1)).join("");
}

function renamer(name: string): (copy: number) => string {
  if (name.length < 36) return (copy) => `${name}x${copy}`;
  const [seed, middle] = [parseInt(name.slice(0, 8), 16), name.slice(8, -8)];
  return (copy) => hexOf(seed, copy) + middle + hexOf(~seed, copy);
}

function hexOf(seed: number, copy: number): string {
  const mixed = Math.imul(seed ^ Math.imul(copy, 0x9e3779b1), 0x85ebca6b);
  return ((mixed ^ (mixed >>> 15)) >>> 0).toString(16).padStart(8, "0");
}
