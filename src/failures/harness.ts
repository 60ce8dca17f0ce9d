import { finding, type Finding, type FoundAttempt, type Role } from "./facts";
import { keep } from "./keep";
import { messageOf, type OutputLine, spotOf } from "./lines";
import { entitiesOf } from "./mentions";

const MEASUREMENT = /measurement call (\S+) - (.+?) error: (.*)/;
const LOAD_TEST_ERRORS = /clusterloader\.go:\d+\] +Errors: \[(.+?)\]?$/;
const LEAK = /Error: \d+ leaked resources/;
const MAX_LEAKED = 50;

/** The failure of a harness step, under one name whichever harness or file reports it. */
export function stepFinding(name: string, attempt: FoundAttempt): Finding {
  const tearDown = /^(?:(?:Deferred )?TearDown|Down)$/.test(name);
  const role: Role =
    tearDown || name === "diffResources" ? "aside" : /dump|gather|observers?-|^Timeout$/i.test(name) ? "exit" : "step";
  return finding(role, "step", tearDown ? "TearDown" : keep(name), attempt);
}

/** An attempt that one line states, with the lines that explain it. */
export function statedAt(
  at: OutputLine,
  reasons: readonly OutputLine[],
  message: readonly OutputLine[] = [at],
): FoundAttempt {
  const numbers = [at, ...reasons, ...message].map(({ number }) => number);
  const spot = spotOf(at);
  return {
    at: spot,
    message: messageOf(message),
    block: { fromLine: Math.min(...numbers), toLine: Math.max(...numbers) },
    span: { from: null, to: spot.stamp },
    ...entitiesOf(message, reasons.toReversed()),
    reasons: reasons.map((line) => spotOf(line)),
  };
}

/** The objective that ClusterLoader2 reports as missed on this line. */
export function missedMeasurement(line: OutputLine): Finding | null {
  if (!line.text.includes("measurement call ")) return null;
  const [, method, identifier, error] = MEASUREMENT.exec(line.text) ?? [];
  if (error === undefined) return null;
  // The last error of a list carries the list's closing bracket.
  const unbalanced = error.split("]").length > error.split("[").length;
  const message = keep(unbalanced ? error.replace(/\]$/, "") : error);
  const name = identifier === method ? method : `${method} - ${identifier}`;
  return finding("own", "measurement", keep(`ClusterLoaderV2 ${name}`), { ...statedAt(line, [line]), message });
}

/** ClusterLoader2's closing list of errors, where it names no measurement. */
export function failedLoadTest(line: OutputLine): Finding | null {
  const errors = line.text.includes("Errors: [") ? LOAD_TEST_ERRORS.exec(line.text)?.[1] : undefined;
  return errors ? stepFinding("ClusterLoaderV2", { ...statedAt(line, [line]), message: keep(errors) }) : null;
}

export function reportsLeak(line: OutputLine): boolean {
  return line.text.includes("Error: ") && LEAK.test(line.text);
}

/** kubetest follows its count of leaked resources with the rows that its listing gained, headings included. */
export function leakFinding(count: OutputLine, rows: readonly OutputLine[]): Finding {
  const resources = rows.filter(({ text }) => /^\+(?!NAME\s|\[)\S/.test(text)).slice(0, MAX_LEAKED);
  const names = resources.map(({ text }) => text.slice(1).split(/\s/)[0]);
  const message = keep([LEAK.exec(count.text)?.[0], ...names].join("\n"));
  return stepFinding("diffResources", { ...statedAt(count, resources.length > 0 ? resources : [count]), message });
}
