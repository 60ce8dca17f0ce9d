import type { Cause, Evidence, Place } from "../../model/answers";
import type { Chain } from "../../model/chain";
import type { Fact } from "../../model/facts";
import { causeHeading, formatClock, formatCount, shorten } from "../../model/format";
import { commandAnchor, markup, type Markup } from "../compare/markup";
import { shortName } from "../runs/runPaths";
import { keyOfCause, OWNERS } from "./wording";

export const CAUSE_COMMANDS = ["openBeside", "showWholeCause", "showTimeline", "draftIssue"].map(
  (id) => `prowlens.${id}`,
);

const QUOTE_LENGTH = 600;

/** All of one cause, in text that wraps, with the way to the run's other causes. */
export function causePage(root: string, { cause, failures }: Chain, others: Cause[]): Markup {
  const { title, confidence, owner, node, pod, evidence, explains, next, facts = [] } = cause;
  const about = [
    `${confidence} confidence`,
    owner && `the fault is in ${OWNERS[owner]}`,
    node && `node ${node}`,
    pod && `pod ${pod}`,
  ];
  const subject = { root, failure: failures[0]?.index };
  const failureRows = failures.map(
    ({ test, reason, at }) =>
      markup`<li><p>${test}</p><p class="quiet">${reason}</p>${at && markup`<p>${placeLink(root, at)}</p>`}</li>`,
  );
  const unlisted = explains.length - failures.length;
  return markup`<h1>${title}</h1>
    <p class="quiet">${causeHeading(confidence)} · ${about.filter(Boolean).join(" · ")}</p>
    <nav>
      ${commandAnchor("Show timeline", "prowlens.showTimeline", subject)}
      ${commandAnchor("Draft issue", "prowlens.draftIssue", subject)}
    </nav>
    <h2>Evidence <span class="quiet">from root to symptom</span></h2>
    <ol class="errors">${evidence.map((step) => stepRow(root, step))}</ol>
    ${next && markup`<h2>Check next</h2><p>${prose(next)}</p>`}
    ${facts.length > 0 && markup`<h2>From the run</h2>${facts.map((fact) => factRow(root, fact))}`}
    ${failures.length > 0 && markup`<h2>It explains ${formatCount(explains.length, "failure")}</h2>`}
    <ul class="groups">${failureRows}</ul>
    ${unlisted > 0 && markup`<p class="quiet">And ${unlisted} more, which the tree lists.</p>`}
    ${others.length > 0 && markup`<h2>Other causes in this run</h2>${others.map((other) => otherRow(root, other))}`}`;
}

function stepRow(root: string, step: Evidence): Markup {
  return markup`<li>
    <p>${prose(step.why)}</p>
    <p>${placeLink(root, step)}</p>
    <pre>${shorten((step.quote ?? step.text).trim(), QUOTE_LENGTH)}</pre>
  </li>`;
}

function factRow(root: string, { label, text, at }: Fact): Markup {
  return markup`<p><strong>${label}:</strong> ${text} ${at && placeLink(root, { ...at, time: null })}</p>`;
}

function otherRow(root: string, cause: Cause): Markup {
  const link = commandAnchor(cause.title, "prowlens.showWholeCause", { root, cause: keyOfCause(cause) });
  return markup`<p>${link} <span class="quiet">${cause.confidence} confidence</span></p>`;
}

function placeLink(root: string, { file, line, time }: Omit<Place, "text">): Markup {
  const link = commandAnchor(`${shortName(file)}:${line}`, "prowlens.openBeside", { root, file, line });
  return markup`${link} <span class="quiet">${time && formatClock(time)}</span>`;
}

/** Our own sentences mark code with backticks. */
function prose(text: string): Markup {
  return markup`${text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part))}`;
}
