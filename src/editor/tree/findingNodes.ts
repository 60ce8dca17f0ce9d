import type { Answer } from "../../engine/questions";
import type { Cause, Evidence, FailureSummary } from "../../model/answers";
import type { TestTally } from "../../model/failure";
import { formatCount, shorten } from "../../model/format";
import type { Owner } from "../../model/signature";
import { whereAndWhen } from "../runs/runPaths";
import { group, icon, leadsTo, sentenceNode, type TreeNode } from "./node";

const LONGEST_QUOTE = 600;

const OWNERS: Record<Owner, string> = {
  infrastructure: "the infrastructure",
  product: "the product",
  test: "the test",
  change: "the pull request under test",
};

/** A run's likely causes with their evidence, its failures, and what it lacks. */
export function findingNodes(
  root: string,
  { causes, failures, missing }: Answer<"findings">,
  { tally, isFinal }: { tally: TestTally; isFinal: boolean },
): TreeNode[] {
  const passed = tally.passed > 0 ? `${formatCount(tally.passed, "test")} passed` : undefined;
  const causeNodes = causes.map((cause, rank) => ({ ...causeNode(root, cause), isExpanded: rank === 0 }));
  const failureNodes = failures.map((failure, index) => failureNode(root, failure, index));
  const verdict =
    failures.length === 0
      ? { ...sentenceNode("No failures", "pass"), description: passed }
      : sentenceNode("No cause found in these files", "question");
  return [
    ...(isFinal && causes.length === 0 ? [verdict] : []),
    ...group("Likely causes", causeNodes, { icon: icon("search"), isExpanded: true }),
    ...group("Missing", isFinal ? missing.map((what) => sentenceNode(what, "question")) : [], {
      icon: icon("eye-closed"),
      isExpanded: causes.length === 0,
    }),
    ...group("Failures", failureNodes, {
      isExpanded: true,
      icon: icon("beaker"),
      description: passed ? `${failures.length} (${passed})` : String(failures.length),
    }),
  ];
}

function causeNode(root: string, cause: Cause): TreeNode {
  const { title, confidence, owner, explains, evidence, next } = cause;
  return {
    key: title,
    label: title,
    description: `${confidence} confidence`,
    tooltip: () => [
      title,
      `Confidence is ${confidence}. It explains ${formatCount(explains.length, "failure")}.`,
      owner && `The fault is in ${OWNERS[owner]}.`,
      next && `Next: ${next}`,
    ],
    icon: icon("lightbulb", confidence === "low" ? undefined : "editorLightBulb.foreground"),
    tags: ["cause"],
    ...(evidence[0] && leadsTo(root, evidence[0])),
    children: () => [
      ...evidence.map((event, step) => evidenceNode(root, event, step)),
      ...(next ? [sentenceNode(`Next: ${next}`, "checklist")] : []),
    ],
  };
}

function evidenceNode(root: string, event: Evidence, step: number): TreeNode {
  return {
    key: `${event.file}:${event.line}`,
    label: event.why,
    description: whereAndWhen(event),
    tooltip: () => [event.why, whereAndWhen(event), shorten(event.text, LONGEST_QUOTE)],
    icon: icon(step === 0 ? "target" : "arrow-small-down"),
    tags: ["line"],
    ...leadsTo(root, event),
  };
}

function failureNode(root: string, { test, flaky, message, at, attempts }: FailureSummary, index: number): TreeNode {
  const place = at && leadsTo(root, at);
  const attemptNodes = attempts.map((attempt, number) => ({
    key: String(number),
    label: `Attempt ${number + 1}`,
    description: whereAndWhen(attempt),
    tags: ["line"],
    ...leadsTo(root, attempt),
  }));
  return {
    key: test,
    label: test,
    description: flaky ? "flaky" : message.split("\n")[0],
    tooltip: () => [test, flaky && "It failed, then passed on a retry.", shorten(message, LONGEST_QUOTE)],
    icon: flaky ? icon("warning", "list.warningForeground") : icon("close", "testing.iconFailed"),
    tags: ["failure", at !== null && "line"],
    onClick: place?.onClick,
    subject: { root, ...place?.subject, failure: index },
    children: attempts.length > 1 ? () => attemptNodes : undefined,
  };
}
