import { partition } from "es-toolkit";
import type { Answer } from "../../engine/questions";
import type { Cause, Evidence, FailureSummary } from "../../model/answers";
import type { Fact } from "../../model/facts";
import { formatCount, shorten } from "../../model/format";
import type { Overview } from "../../model/navigation";
import { keyOfCause, OWNERS } from "../causes/wording";
import { whereAndWhen } from "../runs/runPaths";
import { group, icon, leadsTo, sentenceNode, type TreeNode } from "./node";
import { withoutFailureNode } from "./verdictNodes";

const LONGEST_QUOTE = 600;

/** A run's likely causes with their evidence, its failures, and what it lacks. Flakes are folded into one row. */
export function findingNodes(
  root: string,
  { causes, failures, missing }: Answer<"findings">,
  overview: Overview,
  isFinal: boolean,
): TreeNode[] {
  const failuresWhere = (isWanted: (failure: FailureSummary) => boolean): TreeNode[] =>
    failures.flatMap((failure, index) => (isWanted(failure) ? failureNode(root, failure, index) : []));
  const fatal = failuresWhere(({ flaky, incidental }) => !flaky && !incidental);
  const incidental = failuresWhere(({ flaky, incidental }) => !flaky && incidental);
  const flakes = failuresWhere(({ flaky }) => flaky);
  const [ofFlakes, likely] = partition(
    causes,
    ({ explains }) => explains.length > 0 && explains.every((index) => failures[index]?.flaky),
  );
  const hasSureCause = likely.some(({ confidence }) => confidence !== "low");
  const [leads, best] = partition(likely, ({ confidence }) => hasSureCause && confidence === "low");
  const causeNodes = best.map((cause, rank) => ({ ...causeNode(root, cause), isExpanded: rank === 0 }));
  const noCause = likely.length === 0 ? [sentenceNode("No cause found in these files", "question")] : [];
  const { passed } = overview.tally;
  return [
    ...(!isFinal ? [] : fatal.length > 0 ? noCause : [withoutFailureNode(overview)]),
    ...group(hasSureCause ? "Likely causes" : "Possible causes", causeNodes, {
      key: "causes",
      icon: icon("search"),
      isExpanded: true,
      description: `${best.length}${isFinal ? "" : " so far"}`,
    }),
    ...group(
      "Weak leads",
      leads.map((cause) => causeNode(root, cause)),
      { icon: icon("search-fuzzy") },
    ),
    ...group("Missing", isFinal ? missing.map((what) => sentenceNode(what, "question")) : [], {
      icon: icon("eye-closed"),
      isExpanded: likely.length === 0,
    }),
    ...group("Failures", fatal, {
      isExpanded: true,
      icon: icon("beaker"),
      description: `${fatal.length}${passed > 0 ? ` (${formatCount(passed, "test")} passed)` : ""}`,
    }),
    ...group("Did not fail the job", incidental, { icon: icon("debug-step-over") }),
    ...group("Flaky", [...flakes, ...ofFlakes.map((cause) => causeNode(root, cause))], {
      icon: icon("warning", "list.warningForeground"),
      description: `${flakes.length}, passed on a retry`,
    }),
  ];
}

function causeNode(root: string, cause: Cause): TreeNode {
  const { title, confidence, owner, explains, evidence, next, facts = [] } = cause;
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
      {
        ...sentenceNode("Read the whole cause", "book"),
        onClick: { command: "prowlens.showWholeCause", arguments: [{ root, cause: keyOfCause(cause) }] },
      },
      ...evidence.map((event, step) => evidenceNode(root, event, step)),
      ...(next ? [sentenceNode(`Next: ${next}`, "checklist")] : []),
      ...facts.map((fact) => factNode(root, fact)),
    ],
  };
}

function evidenceNode(root: string, event: Evidence, step: number): TreeNode {
  return {
    key: `${event.file}:${event.line}`,
    label: event.why,
    description: whereAndWhen(event),
    tooltip: () => [
      `Step ${step + 1}: ${event.why}`,
      whereAndWhen(event),
      shorten(event.quote ?? event.text, LONGEST_QUOTE),
    ],
    icon: icon(step === 0 ? "target" : "arrow-small-down"),
    tags: ["line"],
    ...leadsTo(root, event),
  };
}

function factNode(root: string, { label, text, at }: Fact): TreeNode {
  return { ...sentenceNode(`${label}: ${text}`), ...(at && { tags: ["line"], ...leadsTo(root, at) }) };
}

function failureNode(root: string, failure: FailureSummary, index: number): TreeNode {
  const { test, flaky, message, reason, at, attempts, stack } = failure;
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
    description: reason,
    tooltip: () => [
      test,
      flaky && "It failed, then passed on a retry.",
      reason !== message && reason,
      stack?.text ?? null,
      shorten(message, LONGEST_QUOTE),
    ],
    icon: flaky ? icon("warning", "list.warningForeground") : icon("close", "testing.iconFailed"),
    tags: ["failure", at !== null && "line"],
    onClick: place?.onClick,
    subject: { root, ...place?.subject, failure: index },
    children: attempts.length > 1 ? () => attemptNodes : undefined,
  };
}
