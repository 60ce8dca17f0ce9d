import * as vscode from "vscode";
import type { Evidence, Hint } from "../../model/answers";
import type { Role } from "../../model/signature";
import { RUN_FILES } from "../runs/documents";
import { shortName, type LineInRun } from "../runs/runPaths";
import type { Services } from "../services";
import { logError, type Action } from "../shell/messages";
import { commandLink, markdownProse, markdownText } from "../shell/safeText";

/** Adds to the hover of a line that has a hint: a sentence about it, links to commands, or both. */
type HoverExtra = (at: LineInRun, hint: Hint) => Addition | Promise<Addition>;
type Addition = { note?: string; links?: Action[] };

const ROLES: Record<Role, string> = {
  cause: "can be a root cause",
  symptom: "usually a symptom of something earlier",
  noise: "usually harmless",
  context: "context, not a fault",
};

const extras = new Set<HoverExtra>();

export function addToHover(extra: HoverExtra): vscode.Disposable {
  extras.add(extra);
  return new vscode.Disposable(() => extras.delete(extra));
}

export function registerHover({ documents, runs }: Services): vscode.Disposable {
  return vscode.languages.registerHoverProvider(RUN_FILES, {
    async provideHover(document, position, token) {
      const at = await documents.lineAt(document, position.line);
      const hint = at && (await runs.askQuietly(at.root, "hintAt", { file: at.file, line: at.line }, token));
      if (!hint) return undefined;
      const additions = await Promise.all([...extras].map((extra) => Promise.resolve(extra(at, hint)).catch(logError)));
      // The next hover on this line then has them, and the link opens at once.
      if (!hint.related) void runs.askQuietly(at.root, "related", { file: at.file, line: at.line });
      const parts = toMarkdown(
        at,
        hint,
        additions.filter((addition) => addition !== undefined),
      );
      return parts.length > 0 ? new vscode.Hover(parts, document.lineAt(position).range) : undefined;
    },
  });
}

function toMarkdown(at: LineInRun, hint: Hint, additions: Addition[]): vscode.MarkdownString[] {
  const notes = [...hint.inThisRun, ...additions.flatMap(({ note }) => note ?? [])];
  const showRelated = { title: "Show related events", command: "prowlens.showRelated", arguments: [at] };
  const links = [...(hint.related ? [] : [showRelated]), ...additions.flatMap((addition) => addition.links ?? [])];
  const parts = [
    explanation(hint),
    markdownText(notes.join(" ")),
    (hint.related ?? []).map((event) => eventLine(at.root, event)).join("\n"),
    links.map((link) => commandLink(link.title, link.command, link.arguments)).join(" · "),
  ];
  const enabledCommands = ["prowlens.openBeside", ...links.map(({ command }) => command)];
  return parts
    .filter(Boolean)
    .map((part) => Object.assign(new vscode.MarkdownString(part), { isTrusted: { enabledCommands } }));
}

function explanation({ signature }: Hint): string {
  if (!signature) return "";
  return [
    `**${markdownText(signature.title)}** · ${ROLES[signature.role]}`,
    markdownProse(signature.meaning),
    `${signature.next && `**Check next:** ${markdownProse(signature.next)} `}${sourceLink(signature.source)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function sourceLink(source: string): string {
  const url = /^https:\/\/[^\s<>\\]+/.exec(source)?.[0];
  return url ? `[Source](<${url}>)` : "";
}

function eventLine(root: string, { file, line, why }: Evidence): string {
  const link = commandLink(`${shortName(file)}:${line}`, "prowlens.openBeside", [{ root, file, line }]);
  return `- ${link} ${markdownText(why)}`;
}
