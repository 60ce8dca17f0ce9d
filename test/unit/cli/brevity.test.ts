import assert from "node:assert/strict";
import type { FilteredTrace } from "../../../src/model/brief";
import { assertRefused, prowlens, prowlensJson } from "../../support/cli";
import { KUBELET_LOG, RUNTIME_LOG, writeSmallRun } from "../../support/smallRun";

const BUSY_LOG = "artifacts/node-b/kubelet.log.1";
const clock = (second: number): string => new Date(second * 1000).toISOString().slice(14, 19);
const busyLines = Array.from({ length: 300 }, (_, at) => {
  const header = (level: string): string => `${level}0301 09:${clock(3000 + at)}.000000 9 kubelet.go:${at % 3}]`;
  return at % 3 === 0
    ? `${header("E")} "Lost the widget" pod="shop-41/web-0" attempt=${at}`
    : `${header("I")} "Routine ${"abcdefghij".slice(at % 10)} step" pod="shop-41/web-0"`;
});
const AUDIT = JSON.stringify({
  kind: "Event",
  apiVersion: "audit.k8s.io/v1",
  auditID: "a1",
  stage: "ResponseComplete",
  requestURI: "/api/v1/namespaces/shop-41/pods/web-0",
  verb: "delete",
  user: { username: "admin" },
  userAgent: "kubectl/v1.34.0 (linux/amd64)",
  responseStatus: { code: 200 },
  stageTimestamp: "2026-03-01T10:03:00.000000Z",
});

suite("Short answers", () => {
  const run = writeSmallRun(
    `//- ${BUSY_LOG}\n${busyLines.join("\n")}\n//- artifacts/kube-apiserver-audit.log\n${AUDIT}`,
  );
  const output = async (...args: string[]): Promise<string> => {
    const { code, stdout, stderr } = await prowlens([args[0], run, ...args.slice(1)]);
    assert.equal(code, 0, stderr);
    return stdout;
  };

  test("a brief trace keeps trouble and changes, folds repeats, and says how to get the rest", async () => {
    const text = await output("trace", "shop-41/web-0", "--brief");
    assert.match(text, /\(100 times, until 09:54:57.000\) "Lost the widget" attempt=0\n/);
    assert.match(text, /kubectl as admin deleted pod shop-41\/web-0\n/);
    assert.match(text, /"SyncLoop ADD"/);
    assert.ok(text.split("\n").length < 25, text);
    assert.match(text, /\d+ of 30\d entries\. --full prints all/);
  });

  test("a pipe and JSON still get every entry as it was written", async () => {
    const text = await output("trace", "shop-41/web-0");
    assert.equal(text.match(/Routine/g)?.length, 200);
    assert.ok(text.includes(AUDIT));
    const { entries } = await prowlensJson<FilteredTrace>(["trace", run, "shop-41/web-0"]);
    assert.equal(entries.find(({ text }) => text === AUDIT)?.sentence, "kubectl as admin deleted pod shop-41/web-0");
  });

  test("a trace takes a level and a time window, whose last second counts", async () => {
    const args = ["trace", run, "web-0", "--level", "error", "--since", "09:54:54", "--until", "10:02:07"];
    const { entries } = await prowlensJson<FilteredTrace>(args);
    assert.deepEqual(
      entries.map(({ time }) => time?.slice(11)),
      ["09:54:54.000Z", "09:54:57.000Z", "10:02:07.100Z"],
    );
    assertRefused(await prowlens(["trace", run, "web-0", "--since", "soon"]), /"soon" is not a time/);
    assertRefused(await prowlens(["trace", run, "web-0", "--since", "15:00"]), /no lines at that time/);
  });

  test("show gives a line's surroundings, a span or a time window", async () => {
    const numbers = async (...args: string[]): Promise<string> =>
      [...(await output("show", ...args)).matchAll(/^([> ]) +(\d+) /gm)].map(([, mark, line]) => mark + line).join("");
    assert.equal(await numbers(`${BUSY_LOG}:2`, "-C", "2"), " 1>2 3 4");
    assert.equal(await numbers(`${BUSY_LOG}:299-400`), " 299 300");
    assert.equal(await numbers(RUNTIME_LOG, "--since", "10:02"), " 2 3");
    assertRefused(await prowlens(["show", run, `${KUBELET_LOG}:4`]), /has no line 4: it ends at line 3/);
  });

  test("search gives context lines once, and marks a gap", async () => {
    const text = await output("search", "--regex", "attempt=(0|3|12)$", "-A", "3");
    assert.equal(text.match(/^(\d+[:-]|--)/gm)?.join(" "), "1: 2- 3- 4: 5- 6- 7- -- 13: 14- 15- 16-");
  });

  test("a brief merge folds repeats within a time window", async () => {
    const text = await output("merge", "--brief", "--level", "error", "--since", "09:50", "--until", "09:50");
    assert.match(text, /^09:50:\S+ \S+ \(20 times\) .*Lost the widget[^\n]*\n$/);
  });
});
