import type { Stamp } from "../../model/entry";
import { addFinding, count, type Found, type FoundAttempt, nothingFound } from "../facts";
import { embeddedLines, isoStamp, messageOf } from "../lines";
import { entitiesOf } from "../mentions";
import { specName } from "../names";
import { specFinding } from "../specAttempt";
import { innerObjects, Json } from "./json";

const RETRIED = /^Failure recorded during attempt \d+:\n/;
const UNRECORDED = "The spec passed on a retry. The report does not say why it first failed.";
const MAX_LINES = 600;

/** Reads the report of `ginkgo --json-report`, one spec at a time. */
export function readGinkgoJson(lines: Iterable<string>): Found {
  const found = nothingFound();
  const objects = innerObjects(lines);
  let next = objects.next();
  for (; !next.done; next = objects.next()) readSpec(Json.parse(next.value.text, next.value.line), found);
  if (next.value === "cut") found.problems.push("The report is cut short, so later specs are missing.");
  return found;
}

function readSpec(spec: Json, found: Found): void {
  const state = spec.at("State").text;
  const node = spec.at("LeafNodeType").text;
  if (state === "" || node === "") return;
  const outcome = state === "passed" ? "passed" : state === "skipped" || state === "pending" ? "skipped" : "failed";
  if (node === "It") count(found, outcome);

  const retried = spec.at("AdditionalFailures").items.map((additional) => additional.at("Failure"));
  const failures = retried.filter((failure) => RETRIED.test(failure.at("Message").text));
  if (outcome === "failed") failures.push(spec.at("Failure"));
  // Before Ginkgo 2.5, only the count of attempts shows a flake.
  const isRerun = Number(spec.at("NumAttempts").text) > 1 && !(Number(spec.at("MaxMustPassRepeatedly").text) > 1);
  if (outcome === "passed" && isRerun && failures.length === 0) failures.push(spec.at("Failure"));
  let from = isoStamp(spec.at("StartTime").text);
  const [first, ...retries] = failures.map((failure) => {
    const attempt = attemptOf(spec, failure, from);
    from = attempt.span.to;
    return attempt;
  });
  if (first === undefined) return;
  const texts = [...spec.at("ContainerHierarchyTexts").items, spec.at("LeafNodeText")].map(({ text }) => text);
  const failure = specFinding(specName(`[${node}] ${texts.join(" ")}`), [first, ...retries]);
  addFinding(found, { ...failure, flaky: outcome === "passed" });
}

function attemptOf(spec: Json, failure: Json, from: Stamp | null): FoundAttempt {
  const stated = failure.at("Message").exists ? failure.at("Message") : spec.at("State");
  // A timeout says little. What the spec was waiting for is a failure within it.
  const detail = failure.at("ForwardedPanic").text || failure.at("AdditionalFailure", "Failure", "Message").text;
  const text = `${stated.text === "passed" ? UNRECORDED : stated.text.replace(RETRIED, "")}\n${detail}`;
  const { line } = stated;
  const message = embeddedLines(text, line).slice(0, MAX_LINES);
  const moment = failure.at("TimelineLocation");
  const to = isoStamp(moment.at("Time").text) ?? isoStamp(spec.at("EndTime").text);
  // The offset leaves out the dump that follows the failure. Ginkgo omits it when it is zero.
  const written = spec
    .at("CapturedGinkgoWriterOutput")
    .text.slice(0, moment.exists ? Number(moment.at("Offset").text) : undefined);
  const steps = spec
    .at("SpecEvents")
    .items.filter((event) => Number(event.at("TimelineLocation", "Order").text) < Number(moment.at("Order").text))
    .map((event) => event.at("Message").text);
  const output = embeddedLines([...steps, written].join("\n"), line).slice(-MAX_LINES);
  return {
    at: { line, stamp: to },
    message: messageOf(message),
    block: { fromLine: spec.line, toLine: spec.lastLine },
    span: { from, to },
    ...entitiesOf(message, output),
    reasons: [{ line, stamp: to }],
  };
}
