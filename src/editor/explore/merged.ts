import * as vscode from "vscode";
import type { Section } from "../../model/failure";
import type { MergedQuery } from "../../model/merged";
import { isSamePlace } from "../../model/places";
import { type CommandArgument, type Subject, subjectOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { showInfo } from "../shell/messages";
import { pickLive } from "../shell/pickers";
import { Excerpts, type ShownExcerpt } from "./excerpts";
import { mergedExcerpt } from "./mergedExcerpt";
import { chooseFilter, type Filters } from "./mergedFilters";

type Around = MergedQuery["around"];

export function createMergedLogs(services: Services): Excerpts<MergedQuery> {
  return new Excerpts<MergedQuery>(services, {
    scheme: "prowlens-merged",
    activity: "Merging logs",
    write: async (root, query, signal) =>
      mergedExcerpt(await services.runs.ask(root, "merged", { ...query, wholeSecondsLast: true }, signal), query),
  });
}

export function registerMergedLog(services: Services, logs: Excerpts<MergedQuery>): vscode.Disposable {
  const active = (): ShownExcerpt<MergedQuery> => {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const shown = uri && logs.at(uri);
    if (!shown) throw new Error("Open a merged log first.");
    return shown;
  };
  /** Centres the log on its first or last entry, so that half of what was in view stays. */
  const moveOn = async (towards: "earlier" | "later"): Promise<void> => {
    const { root, request, rows, focus } = active();
    const lines = rows.flatMap(({ leadsTo }) => leadsTo ?? []);
    const around = lines.at(towards === "earlier" ? 0 : -1);
    const isAtEnd = "file" in request.around && around === rows[focus ?? -1]?.leadsTo;
    if (!around || isAtEnd) showInfo(`There are no ${towards} entries to show.`);
    else await logs.replaceActive(root, { ...request, around });
  };

  return vscode.Disposable.from(
    registerCommand("prowlens.showMergedLog", async (argument: CommandArgument) => {
      const subject = await subjectOf(services, argument);
      const around = subject && (await aroundOf(services, subject));
      if (subject && around) await logs.show(subject.root, { around });
    }),
    // A key binding may pass the filters to set.
    registerCommand("prowlens.filterMergedLog", async (argument?: vscode.Uri | Filters) => {
      const { root, request } = active();
      const changes =
        argument && !(argument instanceof vscode.Uri) ? argument : await chooseFilter(services, root, request);
      if (changes) await logs.replaceActive(root, { ...request, ...changes });
    }),
    registerCommand("prowlens.showEarlierEntries", () => moveOn("earlier")),
    registerCommand("prowlens.showLaterEntries", () => moveOn("later")),
  );
}

async function aroundOf(services: Services, { root, file, line, failure }: Subject): Promise<Around | undefined> {
  if (failure !== undefined) return { failure };
  if (file !== undefined && line !== undefined) return { file, line };
  if ((await services.runs.ask(root, "pick", { query: "", kinds: ["failure", "test"], limit: 1 })).length > 0) {
    return pickTest(services, root);
  }
  const timed = (await services.runs.ask(root, "overview", {})).files.find((candidate) => candidate.timed > 0);
  if (!timed) throw new Error("No line of this run has a time, so its files cannot be merged.");
  return { file: timed.file, line: 1 };
}

async function pickTest({ runs }: Services, root: string): Promise<Around | undefined> {
  const place = await pickLive({
    title: "Show merged log",
    placeholder: "Choose the test whose time to show",
    search: async (query, signal) =>
      (await runs.ask(root, "pick", { query, kinds: ["failure", "test"] }, signal)).map(
        ({ place, label, description }) => ({ value: place, label, description }),
      ),
  });
  if (!place) return undefined;
  const { file, line } = place;
  const { failures } = await runs.ask(root, "failures", {});
  const failure = failures.findIndex(({ at }) => isSamePlace(place, at));
  if (failure >= 0) return { failure };
  const window = sectionAt(await runs.ask(root, "outline", { file }), line)?.window;
  return window ? { window } : { file, line };
}

function sectionAt(sections: readonly Section[], line: number): Section | undefined {
  const holder = sections.find(({ fromLine, toLine }) => fromLine <= line && line <= toLine);
  return holder?.fromLine === line && holder.window ? holder : holder && sectionAt(holder.children, line);
}
