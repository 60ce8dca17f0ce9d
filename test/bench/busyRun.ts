import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { corpusRun } from "../support/corpus";
import { copier, copiesOf, namesIn, SPEC_RULE, withBusierLog, withPassingSpecs } from "../support/lookalikes";
import { keptRun, write } from "./keptRun";

/** Where the text is. All of it is in files that the failure touches, and within the minutes of its run. */
export type Busy = keyof typeof GROWERS;

const KUBELET = "artifacts/e2e-lw9d7-worker2/kubelet.log";
const CONTROL_PLANE = "artifacts/e2e-lw9d7-control-plane";
const POLLS_OF_A_SPEC = 80;
const AUDITED = { from: Date.UTC(2026, 11, 25, 8, 25, 35), ms: 100_000 };

const GROWERS = {
  kubelet: (run, bytes) => change(run, KUBELET, (log) => withBusierLog(log, bytes, namesOfFailure(run))),
  apiserver: (run, bytes) =>
    change(run, `${CONTROL_PLANE}/kube-apiserver.log`, (log) =>
      withBusierLog(log, bytes, [...namesOfFailure(run), "DELETE"]),
    ),
  audit: (run, bytes) => write(join(run, CONTROL_PLANE, "kube-apiserver-audit.log"), auditEvents(bytes)),
  buildLog: (run, bytes) => change(run, "build-log.txt", (log) => withPassingSpecs(log, bytes, POLLS_OF_A_SPEC)),
  events: (run, bytes) => change(run, "artifacts/events.json", (dump) => withEvents(dump, bytes, namesOfFailure(run))),
  failures: addFailures,
} satisfies Record<string, (run: string, amount: number) => Promise<void>>;

/** The run in which a test's ConfigMap is deleted. */
export function runToMakeBusy(): string {
  return corpusRun("recorded", "360761").root;
}

/** `amount` is in bytes, or in failures. */
export function busyRun(where: Busy, amount: number): Promise<string> {
  return keptRun(runToMakeBusy(), `${where}-${amount}`, (run) => GROWERS[where](run, amount));
}

function change(run: string, file: string, changed: (text: string) => Iterable<string>): Promise<void> {
  return write(join(run, file), changed(readFileSync(join(run, file), "utf8")));
}

function namesOfFailure(run: string): string[] {
  const blocks = readFileSync(join(run, "build-log.txt"), "utf8").split(SPEC_RULE);
  const names = namesIn(blocks.find(hasFailed) ?? "");
  return names.flatMap((name) => [name, name.replaceAll("-", "_")]);
}

function hasFailed(block: string): boolean {
  return block.includes("• [FAILED]");
}

function* auditEvents(bytes: number): Iterable<string> {
  const pod = { namespace: "load-1000", name: "web-0f8e2c1a-5b7d-4e3f-9a6c-2d4b8e1f7a90" };
  const event = (time: string): string =>
    JSON.stringify({
      kind: "Event",
      apiVersion: "audit.k8s.io/v1",
      level: "Request",
      auditID: "7c1d9e4b-2a6f-4c8d-b3e5-9f0a1c2d3e4f",
      stage: "ResponseComplete",
      requestURI: `/api/v1/namespaces/${pod.namespace}/pods/${pod.name}`,
      verb: "get",
      user: { username: "kubernetes-admin", groups: ["kubeadm:cluster-admins", "system:authenticated"] },
      sourceIPs: ["172.18.0.1"],
      userAgent: "e2e.test/v1.34.3 (linux/amd64) kubernetes/df11db1",
      objectRef: { resource: "pods", ...pod, apiVersion: "v1" },
      responseStatus: { metadata: {}, code: 200 },
      requestReceivedTimestamp: time,
      stageTimestamp: time,
      annotations: { "authorization.k8s.io/decision": "allow", "authorization.k8s.io/reason": "" },
    });
  const [steps, isoAt] = [1000, (ms: number): string => new Date(ms).toISOString().replace("Z", "000Z")];
  const perStep = Math.ceil(bytes / steps / event(isoAt(0)).length);
  for (let step = 0; step < steps; step++) {
    const copyOf = copier(`${event(isoAt(AUDITED.from + (step * AUDITED.ms) / steps))}\n`);
    yield copiesOf((copy) => copyOf(step * perStep + copy), perStep);
  }
}

function* withEvents(dump: string, bytes: number, spared: readonly string[]): Iterable<string> {
  const items = (JSON.parse(dump) as { items: object[] }).items.map((item) => JSON.stringify(item, null, 4));
  const isCopied = (item: string): boolean => !["kube-system", '"Node"', ...spared].some((it) => item.includes(it));
  const text = items.flatMap((item) => (isCopied(item) ? `,\n${item}`.replaceAll("\n", "\n        ") : [])).join("");
  const [copyOf, end] = [copier(text), dump.lastIndexOf("\n    ]")];
  yield dump.slice(0, end);
  for (let copy = 1; copy * text.length < bytes; copy++) yield copyOf(copy);
  yield dump.slice(end);
}

/** Each copy of the failed spec has a namespace, a pod and a ConfigMap of its own, in every log. */
async function addFailures(run: string, count: number): Promise<void> {
  const names = namesOfFailure(run);
  const copyOf = (text: string): ((copy: number) => string) => copier(text, (name) => names.includes(name));
  const withCopies = (line: string): string =>
    names.some((name) => line.includes(name)) && !line.endsWith("<\n")
      ? line + copiesOf(copyOf(line), count - 1)
      : line;
  for (const file of readdirSync(run, { recursive: true, encoding: "utf8" })) {
    if (file.endsWith(".log")) await change(run, file, (log) => log.split(/(?<=\n)/).map(withCopies));
  }
  rmSync(join(run, "artifacts/junit_01.xml"));
  const failedAgain = (block: string): string =>
    copiesOf((copy) => SPEC_RULE + copyOf(block)(copy).replaceAll("from pods", `from pods ${copy}`), count - 1);
  await change(run, "build-log.txt", (log) => [
    log
      .split(SPEC_RULE)
      .map((block) => (hasFailed(block) ? block + failedAgain(block) : block))
      .join(SPEC_RULE),
  ]);
}
