import { stripAnsi } from "../log/ansi";
import { baseName } from "../model/places";
import { anyOf } from "./anyOf";
import { type FailureFacts, type Found, nothingFound } from "./facts";
import { readLog } from "./logs/readLog";
import { readGinkgoJson } from "./reports/ginkgoJson";
import { readJunit } from "./reports/junit";
import { isProwRecord, readProwRecord } from "./reports/prow";

const HEAD_LENGTH = 4096;
const JUNIT = /^\s*(?:<\?xml[^>]*>\s*)?<testsuites?[\s>]/m;
const GINKGO_JSON = /^\s*\[\s*\{\s*"SuitePath":/m;
const TEST_LOG_NAME = anyOf(
  /(?:build-log|^ginkgo.*|^e2e)\.(?:txt|log|out|stdout)(?:\.gz)?$/,
  /(?:^|[-_.])tests?(?:[-_.](?:out(?:put)?|log|results?))?\.(?:txt|log|out|stdout)(?:\.gz)?$/,
);
const TEST_OUTPUT = anyOf(
  /Running Suite: |=== RUN {3}|--- FAIL: |• (?:\[FAILED\]|Failure)/m,
  /"Action":"(?:start|run|output)"|^(?:ok {2}|FAIL)\t|make(?:\[\d+\])?: \*\*\* /m,
);
const PASTED_FAILURE = /^#+ (?:Which (?:jobs|tests) |Reason for failure)|\[FAILED\]|--- FAIL: /m;
const WEB_PAGE =
  'This is a saved web page, not a log. Download the run\'s "Raw build-log.txt" instead, or give Prowlens the link to the run.';
const NOT_A_BUILD_LOG = anyOf(
  /kube(?:let|-)|containerd|crio|etcd|journal|kern|dmesg|syslog|serial|audit/,
  /^clone-log|\.(?:jsonl?|ya?ml|md|html?|xml)$/,
);

/** Tells from a file's path in its run and from its first few KB whether `readFailures` should read it. */
export function mayHoldFailures(path: string, head: string): "log" | "report" | null {
  const source = sourceOf(path, head);
  if (source !== "log") return "report";
  const name = baseName(path).toLowerCase();
  // A container's log often ends in `-test.log` without being a test's output, so there only content counts.
  if (TEST_LOG_NAME.test(name) && !/(?:^|\/)(?:pods|containers)\//.test(path)) return "log";
  const isAtTop = !path.includes("/");
  if (isAtTop && (isWebPage(head) || (name.endsWith(".md") && head.includes("```") && PASTED_FAILURE.test(head))))
    return "log";
  if (!/\.(?:md|html?|ya?ml|go|sh)$/.test(name) && TEST_OUTPUT.test(stripAnsi(head))) return "log";
  // People save a build log under any name, and its tests may start long after its head.
  return isAtTop && !NOT_A_BUILD_LOG.test(name) ? "log" : null;
}

/** Reads one file in a single pass. It never throws on what the file holds. */
export function readFailures(path: string, lines: Iterable<string>): FailureFacts {
  const rest = lines[Symbol.iterator]();
  const head: string[] = [];
  for (let length = 0; length < HEAD_LENGTH;) {
    const next = rest.next();
    if (next.done) break;
    head.push(next.value);
    length += next.value.length + 1;
  }
  const source = sourceOf(path, head.join("\n"));
  if (source === "log" && isWebPage(head.join("\n")))
    return { file: path, source, ...nothingFound(), problems: [WEB_PAGE] };
  return { file: path, source, ...readAs(source, path, resume(head, rest)) };
}

function isWebPage(head: string): boolean {
  return /^\s*(?:<!--[^>]*>\s*)?<(?:!doctype html|html[\s>])/i.test(head);
}

function sourceOf(path: string, text: string): FailureFacts["source"] {
  if (isProwRecord(path)) return "prow";
  const head = text.slice(0, HEAD_LENGTH);
  // A build log may print a report, and is a log all the same.
  if (path.endsWith("build-log.txt")) return "log";
  if (JUNIT.test(head) || (/\.xml$/i.test(path) && head.includes("<testsuite"))) return "junit";
  return GINKGO_JSON.test(head) ? "ginkgo-json" : "log";
}

function readAs(source: FailureFacts["source"], path: string, lines: Iterable<string>): Found {
  switch (source) {
    case "prow":
      return readProwRecord(path, lines);
    case "junit":
      return readJunit(lines);
    case "ginkgo-json":
      return readGinkgoJson(lines);
    case "log":
      return readLog(lines);
  }
}

/** A generator would cost more for each line than reading it does. */
function resume(head: readonly string[], rest: Iterator<string>): Iterable<string> {
  let at = 0;
  const next = (): IteratorResult<string> => (at < head.length ? { value: head[at++] ?? "" } : rest.next());
  return { [Symbol.iterator]: () => ({ next }) };
}
