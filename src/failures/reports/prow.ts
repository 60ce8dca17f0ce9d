import { entitiesIn } from "../../log/entities";
import type { Entity, Stamp } from "../../model/entry";
import { finding, type Finding, type Found, type FoundAttempt, NO_SPAN, nothingFound } from "../facts";
import { keep } from "../keep";
import { isoStamp } from "../lines";
import { Json } from "./json";

/** Prow's own records of a run, by their file names. */
const READERS = new Map<string, (json: Json) => Finding[]>([
  ["prowjob.json", readProwJob],
  ["podinfo.json", readPodInfo],
  ["clone-records.json", readCloneRecords],
  ["finished.json", readFinished],
]);
const MAX_TROUBLES = 10;

/** Something wrong with the job's pod. */
interface Trouble {
  at: Json;
  text: string;
  stamp: Stamp | null;
}

/** Only at the top of a run: a nested `finished.json` is a step's. */
export function isProwRecord(path: string): boolean {
  return READERS.has(path);
}

export function readProwRecord(path: string, lines: Iterable<string>): Found {
  return { ...nothingFound(), findings: READERS.get(path)?.(Json.parse([...lines].join("\n"))) ?? [] };
}

function readProwJob(job: Json): Finding[] {
  const status = job.at("status");
  const state = status.at("state");
  if (!["failure", "error", "aborted"].includes(state.text)) return [];
  const description = status.at("description");
  // A plain failure is for the log to explain. "Job triggered." survives on a run that a newer one replaced.
  const telling = state.text !== "failure" && !["", "Job triggered."].includes(description.text);
  const message = telling ? `Job execution failed: ${description.text}` : `The job ended in the state "${state.text}".`;
  const span = { from: isoStamp(status.at("startTime").text), to: isoStamp(status.at("completionTime").text) };
  const attempt = { ...attemptAt(telling ? description : state, message, span.to), span };
  return [finding(telling ? "status" : "guess", "job", null, attempt)];
}

function readFinished(finished: Json): Finding[] {
  const result = finished.at("result").exists ? finished.at("result") : finished.at("passed");
  const ms = Number(finished.at("timestamp").text) * 1000;
  const stamp: Stamp | null = ms > 0 && Number.isSafeInteger(ms) ? { clock: "absolute", ms } : null;
  return [
    finding("guess", "job", null, attemptAt(result, "The job did not pass, and no log or report says why.", stamp)),
  ];
}

function readCloneRecords(records: Json): Finding[] {
  return records.items
    .filter((record) => record.at("failed").text === "true")
    .map((record) => {
      // clonerefs retries a fetch and aborts a failed merge, so the last error is the one that counted.
      const command = record
        .at("commands")
        .items.findLast((run) => run.at("error").text !== "" && !run.at("command").text.includes("--abort"));
      const at = command?.at(command.at("output").text ? "output" : "error") ?? record.at("failed");
      const message = command
        ? `${at.text.trim()}\n${command.at("command").text}: ${command.at("error").text}`
        : "The clone failed.";
      const repo = `${record.at("refs", "org").text}/${record.at("refs", "repo").text}`;
      const attempt = attemptAt(at, message, null);
      return finding("own", "job", keep(`Clone ${repo}`), { ...attempt, reasons: [attempt.at] });
    });
}

function readPodInfo(info: Json): Finding[] {
  const pod = info.at("pod");
  const states = [...podTroubles(pod.at("status")), ...containerTroubles(pod.at("status"))];
  // Warnings that a pod got over, such as a first attempt at scheduling, do not explain a job that then ran.
  const ran = pod.at("status", "containerStatuses").items.some((status) => status.at("state", "terminated").exists);
  const scheduled = pod.at("spec", "nodeName").exists;
  const events = ran && states.length === 0 ? [] : warningEvents(info.at("events"));
  const warnings = events.filter(({ text }) => !scheduled || !text.startsWith("FailedScheduling"));
  const first = states[0] ?? warnings[0];
  if (first === undefined) return [];
  const troubles = [...warnings, ...states].slice(0, MAX_TROUBLES);
  const identity: Entity[] = [
    { kind: "pod", value: ["namespace", "name"].flatMap((key) => pod.at("metadata", key).text || []).join("/") },
    { kind: "uid", value: pod.at("metadata", "uid").text },
    { kind: "node", value: pod.at("spec", "nodeName").text },
  ];
  const to = warnings[0]?.stamp ?? first.stamp;
  const attempt: FoundAttempt = {
    ...attemptAt(first.at, first.text, to),
    span: { from: isoStamp(pod.at("metadata", "creationTimestamp").text), to },
    named: identity.filter(({ value }) => value !== ""),
    mentioned: [...entitiesIn(troubles.map(({ text }) => text).join("\n"))],
    reasons: troubles.map(({ at, stamp }) => ({ line: at.line, stamp })),
  };
  return [finding("pod", "job", null, attempt)];
}

/** The latest first. */
function warningEvents(events: Json): Trouble[] {
  return events.items
    .filter(
      (event) => event.at("type").text === "Warning" || /NodeNotReady|Evict|Preempt/.test(event.at("reason").text),
    )
    .map((event) => ({
      at: event.at(event.at("message").exists ? "message" : "reason"),
      text: `${event.at("reason").text}: ${event.at("message").text}`,
      stamp: isoStamp(event.at("lastTimestamp").text || event.at("eventTime").text || event.at("firstTimestamp").text),
    }))
    .sort((a, b) => (b.stamp?.ms ?? 0) - (a.stamp?.ms ?? 0));
}

function podTroubles(status: Json): Trouble[] {
  const conditions = status.at("conditions").items.filter((condition) => {
    const state = `${condition.at("type").text}=${condition.at("status").text}`;
    return state === "PodScheduled=False" || state === "DisruptionTarget=True";
  });
  return [status, ...conditions]
    .filter((holder) => holder.at("reason").text !== "")
    .map((holder) => ({
      at: holder.at(holder.at("message").exists ? "message" : "reason"),
      text: `${holder.at("reason").text}: ${holder.at("message").text}`,
      stamp: isoStamp(holder.at("lastTransitionTime").text),
    }));
}

function containerTroubles(status: Json): Trouble[] {
  // Init containers run in turn, so only the first one that did not finish is to blame.
  const stuck = status
    .at("initContainerStatuses")
    .items.find((init) => init.at("state", "terminated", "exitCode").text !== "0");
  if (stuck) return [containerTrouble(stuck, `Init container ${stuck.at("name").text} not ready`)];
  return status
    .at("containerStatuses")
    .items.filter(
      (container) =>
        container.at("state", "waiting").exists || container.at("state", "terminated", "reason").text === "OOMKilled",
    )
    .map((container) => containerTrouble(container, `Container ${container.at("name").text} not ready`));
}

/** Worded as on the run's page in Deck. */
function containerTrouble(container: Json, lead: string): Trouble {
  const name = ["waiting", "terminated", "running"].find((key) => container.at("state", key).exists) ?? "unknown";
  const state = container.at("state", name);
  const reason = state.at("reason");
  return {
    at: reason.exists ? reason : container.at("name"),
    text: `${lead}: (state: ${name}, reason: "${reason.text}", message: "${state.at("message").text}")`,
    stamp: isoStamp(state.at("finishedAt").text),
  };
}

function attemptAt({ line }: Json, message: string, stamp: Stamp | null): FoundAttempt {
  const block = { fromLine: line, toLine: line };
  return {
    at: { line, stamp },
    message: keep(message),
    block,
    span: { ...NO_SPAN, to: stamp },
    named: [],
    mentioned: [],
    reasons: [],
  };
}
