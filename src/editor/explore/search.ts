import * as vscode from "vscode";
import { formatCount } from "../../model/format";
import type { FileMatches, SearchResult, TextQuery } from "../../model/search";
import { type CommandArgument, type Subject, subjectOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { pickLive, type Row } from "../shell/pickers";
import { BLANK_ROW, type Excerpt, type ExcerptRow, heading, note } from "./excerpt";
import { Excerpts } from "./excerpts";

export function createSearches(services: Services): Excerpts<TextQuery> {
  return new Excerpts<TextQuery>(services, {
    scheme: "prowlens-search",
    activity: "Searching the run",
    write: async (root, query, signal) => searchExcerpt(await services.runs.ask(root, "search", query, signal), query),
  });
}

export function registerSearch(services: Services, searches: Excerpts<TextQuery>): vscode.Disposable {
  return registerCommand("prowlens.searchText", async (argument: CommandArgument) => {
    const subject: (Subject & { query?: TextQuery }) | undefined = await subjectOf(services, argument);
    const query = subject && (subject.query ?? (await askForQuery()));
    if (subject && query) await searches.show(subject.root, query);
  });
}

function askForQuery(): Promise<TextQuery | undefined> {
  const editor = vscode.window.activeTextEditor;
  return pickLive({
    title: "Search all text",
    placeholder: "Text or a regular expression, to find in every file of the run",
    initialQuery: editor?.selection.isSingleLine ? editor.document.getText(editor.selection) : "",
    search: (pattern) => (pattern === "" ? [] : waysToSearch(pattern)),
  });
}

function waysToSearch(pattern: string): Row<TextQuery>[] {
  return [
    { label: "As text", value: { pattern } },
    { label: "As text", description: "matching case", value: { pattern, caseSensitive: true } },
    { label: "As a regular expression", value: { pattern, regex: true } },
    {
      label: "As a regular expression",
      description: "matching case",
      value: { pattern, regex: true, caseSensitive: true },
    },
  ];
}

function searchExcerpt({ files, count, notes }: SearchResult, { pattern, regex, caseSensitive }: TextQuery): Excerpt {
  const found = `${formatCount(count, "line")} in ${formatCount(files.length, "file")}.`;
  return {
    name: `Search for ${pattern}`,
    rows: [
      heading(`Search for ${regex ? `/${pattern}/` : `"${pattern}"`}${caseSensitive ? ", matching case" : ""}`),
      note(count > 0 ? `${found} Press Enter on a row to open its line.` : "No line matches."),
      ...notes.map(note),
      ...files.flatMap(fileRows),
    ],
  };
}

/** The matches are indented, which lets the editor fold them under their file. */
function fileRows({ file, count, matches }: FileMatches): ExcerptRow[] {
  const width = String(matches.at(-1)?.line).length + 2;
  const shown = matches.length < count ? `first ${matches.length} of ` : "";
  return [
    BLANK_ROW,
    heading(`${file} (${shown}${formatCount(count, "line")})`),
    ...matches.map(({ line, text, fromColumn, toColumn }): ExcerptRow => {
      const number = `${String(line).padStart(width)}  `;
      return {
        text: number + text,
        leadsTo: { file, line },
        link: [width - String(line).length, width],
        match: [number.length + fromColumn, number.length + toColumn],
      };
    }),
  ];
}
