import { isDiagnostic } from "../../failures/logs/diagnostics";
import { cutAround } from "../../failures/words/cut";
import { SPECIFIC, WEIGHT, weightOf } from "../../failures/words/weight";
import type { RunIndex } from "../../indexing/runIndex";
import { parseLine } from "../../log/line";
import type { Cause, Confidence } from "../../model/answers";
import type { Mark } from "../../model/entry";
import type { Attempt, Failure } from "../../model/failure";
import type { Pod } from "../../model/identity";
import type { Owner, SignatureMatch } from "../../model/signature";
import { errorIn } from "../clues/reason";
import { podsNamed, valuesOf } from "../entities";
import { evidenceAt, placeAt, withoutRepeats } from "../place";
import { oneLine } from "../wording";
import { clausesOf } from "./clauses";
import { type FailedAttempt, matchOfMessage, placeOfFailure, quoting } from "./failurePlace";
import { fitTitle, keepsSense } from "./fitTitle";
import { ownerInRun } from "./owner";
import { fillFinding, MAX_TITLE_LENGTH, toldOnce } from "./title";

/** One failed attempt. `isAssertion`: it got a wrong value, and names nothing in the cluster that failed it. */
export interface Failed extends FailedAttempt {
  isAssertion?: boolean;
}

interface Reason {
  mark: Mark;
  match: SignatureMatch | undefined;
  words?: string;
}

const MAX_REASON_LINES = 5;
/** How much of a title goes to the test's name, where the reason needs the rest. */
const NAME_LENGTH = 40;
const CHECK_FAILED = "The test's own check failed: ";
const MAX_MESSAGE_LINES = 40;
const MAX_QUOTED_LINES = 2000;
const KINDS_COMMAND = /^ERROR: failed to create cluster: .* exec --privileged ([\w.-]+) kubeadm /;
const PRINTED_MESSAGE = /^\s*message: (['"]?)(.*)\1$/;

/**
 * A failure that explains itself, such as a compile error, a leak, a missed limit or a unit test's message, is its own
 * cause. A wait that timed out in a cluster does not.
 */
export function causeInOwnWords(index: RunIndex, failed: Failed): Omit<Cause, "explains"> | undefined {
  const cause = statedCause(index, failed);
  const { kind, framework } = failed.failure;
  const needsCluster = kind === "step" || (kind === "test" && framework !== "go-test" && !failed.isAssertion);
  return cause && (cause.signature !== null || !needsCluster) ? cause : undefined;
}

/** The failure's reason as a cause, whatever may lie behind it. A wrapper gives none. */
export function statedCause(index: RunIndex, failed: Failed): Omit<Cause, "explains"> | undefined {
  const { failure, attempt } = failed;
  // What a go test quotes of a command's output holds many errors that do not matter.
  const own = asFault(
    failure.framework === "go-test" ? index.catalogue.match(attempt.reason, null) : matchOfMessage(attempt, index),
  );
  const reasons = attempt.reasons.map((mark, position) => reasonAt(index, mark, position === 0 ? attempt.reason : ""));
  const isPlain = failure.kind === "test" && SPECIFIC.test(attempt.reason) && failure.framework !== "ginkgo";
  const known = knownReason(index, attempt, isPlain ? reasons.slice(0, 1) : reasons, own);
  const root = known ?? reasons[0] ?? { mark: attempt.at, match: own };
  const match =
    known?.match ??
    [own, root.match].find((one) => one?.signature.finding && (failure.kind !== "test" || addsToMessage(one)));
  // A script's wrapper that names the command which failed is a start, where nothing else is known.
  const namesCommand = failure.framework === null && failure.kind !== "test" && weightOf(attempt.reason) > 0;
  if (attempt.isWrapper && !match && failure.kind !== "setup" && !namesCommand) return undefined;

  const pods = known?.match?.signature.reach === "pod" ? podsMeant(index, attempt, known.match) : [];
  const node =
    match?.fields.node ?? valuesOf(attempt.named, "node")[0] ?? pods[0]?.node ?? nodeOfCommand(index, attempt, match);
  // A dump repeats one error in several fields.
  const others = reasons.filter(
    ({ match }) => !match || match.signature !== root.match?.signature || failure.kind !== "test",
  );
  const lines = [root, ...others].map(({ mark, match }) =>
    quoting(
      index,
      attempt,
      evidenceAt(index, mark, match?.signature.id ?? null, match?.signature.title ?? whyOf(failure)),
    ),
  );
  const isCompilers = failure.kind === "build" && isDiagnostic(attempt.reason);
  const isBare = attempt.isWrapper && !known;
  const owner: Owner | undefined = failure.kind === "measurement" ? "product" : isCompilers ? "change" : undefined;
  return {
    title: oneLine(titleOf(index, failed, match, node, known?.words), MAX_TITLE_LENGTH),
    signature: match?.signature.id ?? null,
    confidence: isBare ? "low" : isCompilers ? "high" : confidenceOf(failed, known?.match, own),
    node,
    pod: null,
    owner: isBare ? null : ownerInRun(index, match?.signature.owner ?? owner),
    evidence: withoutRepeats([...withoutRepeats(lines).slice(0, MAX_REASON_LINES), placeOfFailure(index, failed)]),
    next: match?.signature.next ?? null,
  };
}

/** A node's answer about a pod may leave out its name. If the test has only one, that is it. */
function podsMeant(index: RunIndex, { named, mentioned, at }: Attempt, { signature }: SignatureMatch): Pod[] {
  const others = signature.finding?.includes("{node}") ? podsNamed(index, mentioned, at.time) : [];
  return [...podsNamed(index, named, at.time), ...(others.length === 1 ? others : [])];
}

/** kind says on which node it ran a command, and then quotes all of its output. */
function nodeOfCommand(index: RunIndex, { at, block }: Attempt, match: SignatureMatch | undefined): string | null {
  if (match?.signature.shows !== "cluster-not-up" || !match.signature.finding?.includes("{node}")) return null;
  const lines = index.lines(at.file, Math.max(1, block.fromLine - MAX_QUOTED_LINES), at.line);
  return lines.flatMap((text) => KINDS_COMMAND.exec(text)?.[1] ?? []).at(-1) ?? null;
}

/** A refusal that says by whom goes on to its reason, so it is more than a symptom. */
function namesRefuser({ signature, fields }: SignatureMatch): boolean {
  return signature.shows === "request-denied" && fields.name !== undefined;
}

/** A test's own words beat a symptom's, unless those say by whom it was refused, or what kept it from starting. */
function addsToMessage(match: SignatureMatch): boolean {
  return namesRefuser(match) || (match.signature.reach === "job" && match.signature.priority >= 0);
}

/** What is harmless elsewhere is not when a test fails on it. */
function asFault(match: SignatureMatch | undefined): SignatureMatch | undefined {
  return match?.signature.role === "noise" ? undefined : match;
}

/** One line of a report holds a test's whole output, or many tests, so there only the words count. */
function reasonAt(index: RunIndex, mark: Mark, words: string): Reason {
  const isInReport = index.file(mark.file)?.content === "report" && mark.file.endsWith(".xml");
  const message = isInReport ? words : parseLine(placeAt(index, mark).text).message;
  return { mark, match: asFault(index.catalogue.match(message, null)), words: message };
}

/** The first line that states the best known fault among the reasons, or else the one in the failure's own message. */
function knownReason(
  index: RunIndex,
  attempt: Attempt,
  reasons: readonly Reason[],
  own: SignatureMatch | undefined,
): Reason | undefined {
  const stated = reasons.find(({ match }) => match?.signature.role === "cause")?.match?.signature;
  if (stated)
    return reasons.toSorted((a, b) => a.mark.line - b.mark.line).find(({ match }) => match?.signature === stated);
  return own?.signature.role === "cause" ? { mark: lineOfMatch(index, attempt, own), match: own } : undefined;
}

/** How far a failure's own words settle it. */
function confidenceOf(
  { failure, attempt }: Failed,
  known: SignatureMatch | undefined,
  own: SignatureMatch | undefined,
): Confidence {
  if (known) return known.signature.reach === "job" || failure.kind === "build" ? "high" : "medium";
  if (failure.kind === "measurement" || own?.signature.shows === "teardown-failed") return "high";
  if (failure.framework === "go-test" || (failure.kind === "job" && own?.signature.finding)) return "medium";
  const isScripts = failure.kind !== "test" && failure.kind !== "setup";
  const isMarked = isScripts && weightOf(attempt.message.split("\n", 1)[0] ?? "") >= WEIGHT.error;
  return isMarked || (SPECIFIC.test(attempt.reason) && failure.kind !== "setup") ? "medium" : "low";
}

function titleOf(
  index: RunIndex,
  { failure, attempt, isAssertion }: Failed,
  match: SignatureMatch | undefined,
  node: string | null,
  knownLine: string | undefined,
): string {
  const { message, isWrapper } = attempt;
  const reason = toldOnce(attempt.reason);
  const led = (lead: string): string =>
    lead + cutAround(reason.replace(/^[\^-]+ /, ""), MAX_TITLE_LENGTH - lead.length);
  if (match && failure.kind !== "measurement") {
    const [first = "", ...more] = message.split("\n");
    const { finding, title } = match.signature;
    const component = failure.kind === "test" || failure.kind === "setup" ? "The test" : null;
    const words = fillFinding(finding ?? title, { component, ...match.fields, node });
    if (/leaked/.test(first) && more.length > 0) return `${words}: ${more.join(", ")}`;
    // A signature that took nothing from the line says what kind of fault it is, but not of what.
    const isGeneral = Object.keys(match.fields).length === 0 && words.length <= MAX_TITLE_LENGTH / 2;
    // The fault is then in the object that the test printed, and the reason only says what the test wanted of it.
    const isOfDump =
      failure.framework === "ginkgo" && reason.startsWith("Expected ") && !index.catalogue.match(reason, null);
    if (reason.startsWith(words)) return led("");
    if (!isGeneral && isDiagnostic(reason)) return `${words}: ${reason.replace(/^.*?:\d+:? /, "")}`;
    // The words that the signature knows may be in a line before the reason, or in an object that the message prints.
    const knows = (text: string): boolean => index.catalogue.match(text, null)?.signature === match.signature;
    const printed = more.flatMap((line) => PRINTED_MESSAGE.exec(line)?.[2] ?? []);
    const others = failure.kind === "test" || knownLine === undefined ? printed : [knownLine];
    const stated = knows(reason) ? undefined : others.map(errorIn).find(knows);
    if (stated === undefined && (isWrapper || isOfDump)) return words;
    const whole = `${words}: ${(stated ?? reason).trim()}`;
    if (isGeneral && whole.length <= MAX_TITLE_LENGTH) return whole;
    const news = clausesOf(stated ?? reason).filter(({ text }) => !keepsSense(words, text));
    // A webhook's long name gives way to its reason.
    const fitted = fitTitle([words, namesRefuser(match) ? fillFinding(finding ?? title, { component }) : words], news);
    return isGeneral && fitted === words ? led(`${words}: `) : fitted;
  }
  const name = oneLine(failure.test, NAME_LENGTH);
  if (failure.kind === "setup") {
    const ranNone =
      failure.test.includes("Before") && index.tally.passed + index.tally.failed === 0 && !/no specs ran/.test(reason);
    return led(`${name} failed${ranNone ? ", so no test ran" : ""}: `);
  }
  const fits = (lead: string): boolean => lead.length + reason.length <= MAX_TITLE_LENGTH;
  if (failure.framework === "go-test" || failure.kind === "build") {
    // A long name gives way to a long reason.
    return led(failure.test.length <= NAME_LENGTH / 2 || fits(`${failure.test}: `) ? `${failure.test}: ` : "");
  }
  return led((isAssertion ?? reason.startsWith("Expected ")) && fits(CHECK_FAILED) ? CHECK_FAILED : "");
}

function whyOf({ framework, kind }: Failure): string {
  if (framework !== null || kind === "test") return "The test's own message";
  return kind === "measurement" ? "The measurement, against its limit" : "What the step reported";
}

/** A message may run over several lines, of which one holds the words that the signature knows. */
function lineOfMatch(index: RunIndex, { at, block, reasons: [reason = at] }: Attempt, own: SignatureMatch): Mark {
  if (reason.file !== at.file || at.file.endsWith(".xml")) return reason;
  const lines = index.lines(at.file, at.line, Math.min(block.toLine, at.line + MAX_MESSAGE_LINES));
  const offset = lines.findIndex((text) => index.catalogue.match(text, null)?.signature === own.signature);
  return offset < 0 ? reason : { ...at, line: at.line + offset };
}
