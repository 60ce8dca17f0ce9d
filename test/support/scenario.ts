import { triage } from "../../src/analysis/triage";
import type { RunIndex } from "../../src/indexing/runIndex";
import { indexFixture } from "./run";

/** A line of a component's log: the second of the run, the node, the component, and a level letter before the message. */
export type Logged = [second: number, node: string, component: string, line: string];

export const POD = { name: "web-0a1b2", namespace: "pods-4242", uid: "0f8e2a54-1111-4222-8333-944455556666" };
export const POD_REF = `${POD.namespace}/${POD.name}`;
export const SANDBOX = "5a".repeat(32);
export const CONTAINER = "c0".repeat(32);
const TEST_STARTS = 300;
const TEST_FAILS = 360;
export const PENDING = `Timed out after 60.001s.\n  Expected pod "${POD.name}" in namespace "${POD.namespace}" to be Running, but it is Pending`;

const START = Date.parse("2026-03-04T10:00:00Z");
export const iso = (second: number) => new Date(START + second * 1000).toISOString();

/** A run with a failed test for each message, on a small cluster, with the given lines in its components' logs. */
export function scenario(lines: Logged[], message = PENDING, ...moreMessages: string[]): Promise<RunIndex> {
  return scenarioWith({}, lines, message, ...moreMessages);
}

/** The same, with further files by their paths. */
export function scenarioWith(
  more: Record<string, string>,
  lines: Logged[],
  message = PENDING,
  ...moreMessages: string[]
): Promise<RunIndex> {
  const files = new Map(Object.entries(more).map(([path, text]) => [path, [text]]));
  for (const line of lines.toSorted((a, b) => a[0] - b[0])) {
    const path = `artifacts/${line[1]}/${line[2]}.log`;
    files.set(path, [...(files.get(path) ?? []), format(line)]);
  }
  const stamp = (second: number) => `03/04/26 ${iso(second).slice(11, 23)}`;
  return indexFixture(
    [
      "//- started.json",
      JSON.stringify({ timestamp: START / 1000 }),
      "//- finished.json",
      JSON.stringify({ timestamp: START / 1000 + 420, passed: false, result: "FAILURE" }),
      "//- build-log.txt",
      "------------------------------",
      ...[message, ...moreMessages].flatMap((text, position) => [
        `[sig-node] Pods should run ${position}`,
        "test/e2e/node/pods.go:10",
        `  STEP: Creating pod ${POD.name} in namespace ${POD.namespace} @ ${stamp(TEST_STARTS)}`,
        "• [FAILED] [60.000 seconds]",
        `[sig-node] Pods [It] should run ${position}`,
        "test/e2e/node/pods.go:10",
        "",
        `  [FAILED] ${text}`,
        `  In [It] at: test/e2e/node/pods.go:20 @ ${stamp(TEST_FAILS)}`,
        "------------------------------",
      ]),
      ...[...files].flatMap(([path, text]) => [`//- ${path}`, ...text]),
    ].join("\n"),
  );
}

/** The scenario, after a change to the text of all its files. */
export function rewritten(index: RunIndex, change: (text: string) => string): Promise<RunIndex> {
  const texts = index.files.map(({ path, lines }) => `//- ${path}\n${index.lines(path, 1, lines).join("\n")}`);
  return indexFixture(change(texts.join("\n")));
}

/** The scenario, whose first test announces one more step. */
export function withStep(index: RunIndex, second: number, words: string): Promise<RunIndex> {
  const step = `  STEP: ${words} @ 03/04/26 ${iso(second).slice(11, 23)}`;
  return rewritten(index, (text) => text.replace("• [FAILED]", `${step}\n• [FAILED]`));
}

export async function causesWithStep(...step: Parameters<typeof withStep>) {
  return (await triage(await withStep(...step))).causes;
}

export async function causesOf(lines: Logged[], message?: string, files: Record<string, string> = {}) {
  return (await triage(await scenarioWith(files, lines, message))).causes;
}

/** `causesOf`, with these lines in every run. */
export function causesAmid(background: Logged[]): typeof causesOf {
  return (lines, ...rest) => causesOf([...background, ...lines], ...rest);
}

export const kubelet = (second: number, line: string, node = "node-a"): Logged => [second, node, "kubelet", line];
export const controller = (second: number, line: string): Logged => [second, "cp-1", "kube-controller-manager", line];

/** What `kubectl get -o json` prints of these objects. */
export const dump = (...items: object[]) => JSON.stringify({ kind: "List", apiVersion: "v1", items }, null, 2);

export const FAILURE_LINE = 9;

/** The routine lines of a busy daemon, one every two seconds. */
export function chatter(node: string, component: string, from = 0, to = 420): Logged[] {
  return every(2, from, to, node, component, 'I "Routine work done"');
}

/** The routine lines of one kubelet and the whole control plane. */
export const healthyCluster = [
  ...chatter("node-a", "kubelet"),
  ...chatter("cp-1", "kube-apiserver"),
  ...chatter("cp-1", "kube-scheduler"),
  ...chatter("cp-1", "kube-controller-manager"),
];

export function every(step: number, from: number, to: number, node: string, component: string, line: string): Logged[] {
  return Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => [from + i * step, node, component, line]);
}

export function bound(second: number, node: string, pod = POD_REF): Logged {
  return [second, "cp-1", "kube-scheduler", `I "Successfully bound pod to node" pod="${pod}" node="${node}"`];
}

export function received(second: number, node: string, pod = POD_REF): Logged {
  return [second, node, "kubelet", `I "SyncLoop ADD" source="api" pods=["${pod}"]`];
}

/** The test's pod gets its node, and no further. */
export const arrives = [bound(300, "node-a"), received(300.1, "node-a")];

export function sandboxRequest(second: number, node: string, outcome = "", { name, namespace, uid } = POD): Logged {
  return [
    second,
    node,
    "containerd",
    `I RunPodSandbox for &PodSandboxMetadata{Name:${name},Uid:${uid},Namespace:${namespace},Attempt:0,}${outcome}`,
  ];
}

export function request(second: number, verb: string, uri: string, client: string, status = 200): Logged {
  return [
    second,
    "cp-1",
    "kube-apiserver",
    `I "HTTP" verb="${verb}" URI="${uri}" latency="2ms" userAgent="${client}/v1.34.0 (linux/amd64)" resp=${status}`,
  ];
}

/** A pod of another test. */
export function otherPod(number: number): typeof POD {
  return { name: `peer-${number}`, namespace: "other-1", uid: `${number}`.padStart(8, "a") + POD.uid.slice(8) };
}

/** A pod, from its binding to its running container. */
export function started(second: number, node: string, pod = POD): Logged[] {
  const [sandbox, container] = [SANDBOX, CONTAINER].map((id) => (pod === POD ? id : pod.uid.slice(0, 8) + id.slice(8)));
  const create = `I CreateContainer within sandbox "${sandbox}" for`;
  return [
    bound(second, node, `${pod.namespace}/${pod.name}`),
    received(second + 0.1, node, `${pod.namespace}/${pod.name}`),
    sandboxRequest(second + 0.5, node, "", pod),
    sandboxRequest(second + 1, node, ` returns sandbox id "${sandbox}"`, pod),
    [second + 1.1, node, "containerd", `${create} container &ContainerMetadata{Name:main,Attempt:0,}`],
    [
      second + 1.2,
      node,
      "containerd",
      `${create} &ContainerMetadata{Name:main,Attempt:0,} returns container id "${container}"`,
    ],
    [second + 1.3, node, "containerd", `I StartContainer for "${container}"`],
    [second + 1.5, node, "containerd", `I StartContainer for "${container}" returns successfully`],
  ];
}

export const SYSTEM_POD_UID = "ab".repeat(16);

/** A container's log as kind exports it. A line that starts with `- ` has no level. */
export function podLog(
  node: string,
  namespace: string,
  pod: string,
  container: string,
  lines: [second: number, line: string][],
  restarts = 0,
): Record<string, string> {
  const text = lines.map(
    ([second, line]) =>
      `${iso(second)} stderr F ${line[0] === "-" ? line.slice(2) : format([second, node, container, line])}`,
  );
  const folder = `artifacts/${node}/pods/${namespace}_${pod}_${SYSTEM_POD_UID}/${container}`;
  return { [`${folder}/${restarts}.log`]: text.join("\n") };
}

function format([second, node, component, line]: Logged): string {
  const [level, message] = [line[0], line.slice(2)];
  const clock = `${iso(second).slice(11, 23)}000`;
  if (component === "kern") return `Mar 04 ${clock} ${node} kernel: ${message}`;
  if (component !== "containerd") return `${level}0304 ${clock}      12 main.go:${message.length}] ${message}`;
  return `time="${iso(second)}" level=${level === "E" ? "error" : "info"} msg=${JSON.stringify(message)}`;
}
