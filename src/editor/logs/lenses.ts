import * as vscode from "vscode";
import type { Lens } from "../../model/answers";
import { causeHeading, formatCount, shorten } from "../../model/format";
import { keyOfPlace } from "../../model/places";
import { RUN_FILES } from "../runs/documents";
import { isPartlyFetched } from "../runs/knownRuns";
import { placeToRead } from "../runs/openAtFailure";
import { shortName, type LineInRun } from "../runs/runPaths";
import type { Services } from "../services";
import { inert } from "../shell/safeText";

/** Many more make the window stutter, even unresolved. Failures keep theirs, and any line still has its hover. */
const MOST_LENSES = 5000;
const LONGEST_TITLE = 110;
const NO_CAUSE_YET = { scan: "Looking for the cause…", download: "No cause yet: the download is not complete" };

/** A failure has a lens for its cause, and every episode has one for its related events. */
class RunLens extends vscode.CodeLens {
  constructor(
    row: number,
    readonly at: LineInRun,
    readonly shows: "cause" | "events" | "eventsAfterCause",
  ) {
    super(new vscode.Range(row, 0, row, 0));
  }
}

export function registerLenses(services: Services): vscode.Disposable {
  const { runs, known } = services;
  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    changed,
    runs.onDidChange(() => changed.fire()),
    known.onDidChange(() => changed.fire()),
    vscode.languages.registerCodeLensProvider(RUN_FILES, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: (document, token) => bareLenses(services, document, token),
      async resolveCodeLens(lens: RunLens, token) {
        const { root, file, line } = lens.at;
        const answer = await runs.askQuietly(root, "lensAt", { file, line }, token);
        if (token.isCancellationRequested) return undefined;
        if (!answer) lens.command = { title: "Not analysed", command: "prowlens.showOutput" };
        else if (lens.shows !== "cause") lens.command = eventsCommand(lens, answer);
        else lens.command = causeCommand(lens.at, answer, await unfinishedWork(services, root));
        return lens;
      },
    }),
  );
}

async function bareLenses(
  { documents, runs }: Services,
  document: vscode.TextDocument,
  token: vscode.CancellationToken,
): Promise<RunLens[]> {
  const located = await documents.locate(document);
  if (!located) return [];
  const { root, lines } = located;
  const failures = (await runs.askQuietly(root, "failures", {}, token))?.failures ?? [];
  const failing = new Set(
    failures.flatMap((failure) => failure.attempts.concat(placeToRead(failure) ?? [])).map(keyOfPlace),
  );

  const lenses: RunLens[] = [];
  for (const span of lines.spans(0, document.lineCount - 1)) {
    for (const line of (await runs.askQuietly(root, "lensLines", span, token)) ?? []) {
      const at = { root, file: span.file, line };
      const row = lines.rowOf(at);
      if (row === undefined) continue;
      if (failing.has(keyOfPlace(at)))
        lenses.push(new RunLens(row, at, "cause"), new RunLens(row, at, "eventsAfterCause"));
      else if (lenses.length < MOST_LENSES) lenses.push(new RunLens(row, at, "events"));
    }
  }
  return lenses;
}

/** A cause, or the lack of one, is provisional until all that will arrive has been read. */
async function unfinishedWork({ runs, known }: Services, root: string): Promise<"scan" | "download" | null> {
  if (runs.peek(root)?.status.state === "indexing") return "scan";
  const run = (await known.all().catch(() => [])).find((candidate) => candidate.root === root);
  return run && isPartlyFetched(run) ? "download" : null;
}

function causeCommand(at: LineInRun, { cause }: Lens, unfinished: keyof typeof NO_CAUSE_YET | null): vscode.Command {
  const origin = cause?.evidence[0];
  if (!cause || !origin) {
    return {
      title: unfinished ? NO_CAUSE_YET[unfinished] : "No cause found in these files",
      command: "prowlens.revealRun",
      arguments: [{ root: at.root }],
      tooltip: "Show what the run holds and lacks",
    };
  }
  const doubt = cause.confidence === "high" ? "" : ` (${cause.confidence} confidence)`;
  return {
    title: `${causeHeading(cause.confidence)}${unfinished ? " (provisional)" : ""}: ${inert(cause.title)}${doubt}`,
    tooltip: `Open ${inert(shortName(origin.file))}:${origin.line}`,
    command: "prowlens.followCause",
    arguments: [at, { file: origin.file, line: origin.line }],
  };
}

function eventsCommand({ at, shows }: RunLens, { related, relatedTitle, cause }: Lens): vscode.Command {
  if (related.length === 0) return { title: "No related events", command: "" };
  const count = formatCount(related.length, "related event");
  const isBrief = relatedTitle === null || (shows === "eventsAfterCause" && cause !== null);
  const first = isBrief ? "" : inert(shorten(relatedTitle, LONGEST_TITLE));
  const title = isBrief ? count : related.length === 1 ? first : `${first} · ${count}`;
  return { title, command: "prowlens.showRelated", arguments: [at] };
}
