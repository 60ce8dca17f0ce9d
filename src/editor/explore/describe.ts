import * as vscode from "vscode";
import type { Description } from "../../model/facts";
import { baseName } from "../../model/places";
import { RUN_FILES } from "../runs/documents";
import { shortName } from "../runs/runPaths";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { markdownText } from "../shell/safeText";
import { BLANK_ROW, type Excerpt, heading, note, noteWithLink } from "./excerpt";
import { Excerpts } from "./excerpts";
import { positionIn } from "./ids";
import { showNamed, type Traced } from "./trace";

const FACTS_IN_HOVER = 10;

export function createDescriptions(services: Services): Excerpts<Traced> {
  return new Excerpts<Traced>(services, {
    scheme: "prowlens-describe",
    activity: "Describing",
    write: async (root, what, signal) => excerptOf(await services.runs.ask(root, "describe", { what }, signal)),
  });
}

/** The command, and a hover of its own, so that reading a dump does not hold up the others. */
export function registerDescribe(services: Services, descriptions: Excerpts<Traced>): vscode.Disposable {
  const { runs } = services;
  return vscode.Disposable.from(
    registerCommand("prowlens.describe", showNamed(services, descriptions, "Describe")),
    vscode.languages.registerHoverProvider(RUN_FILES, {
      async provideHover(document, position, token) {
        const at = await positionIn(services, document, position);
        const glance = at && (await runs.askQuietly(at.root, "glanceAt", at.position, token));
        const facts = glance?.sections.flatMap((section) => section.facts).slice(0, FACTS_IN_HOVER) ?? [];
        const rows = facts.map(({ label, text }) => `- **${markdownText(label)}:** ${markdownText(text)}`);
        return rows.length > 0 ? new vscode.Hover(new vscode.MarkdownString(rows.join("\n"))) : undefined;
      },
    }),
  );
}

function excerptOf({ title, sections, notes }: Description): Excerpt {
  return {
    name: `About ${baseName(title)}`,
    rows: [
      heading(`About ${title}`),
      note("Times are UTC. Press Enter on a row to open its line."),
      ...notes.map(note),
      ...sections.flatMap((section) => [
        BLANK_ROW,
        heading(section.heading),
        ...section.facts.map(({ label, text, at }) =>
          at
            ? noteWithLink(`  ${label}: ${text}  `, `${shortName(at.file)}:${at.line}`, at)
            : note(`  ${label}: ${text}`),
        ),
      ]),
    ],
  };
}
