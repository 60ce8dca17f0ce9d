import { createRequire } from "node:module";
import * as vscode from "vscode";
import type * as Tools from "../../agents/callTool";
import { TOOL_NAMES } from "../../agents/names";
import { isLink } from "../../library/library";
import { asRoot } from "../runs/runPaths";
import type { Services } from "../services";
import { signalOf } from "../shell/progress";
import { markdownCode } from "../shell/safeText";

type Input = Record<string, unknown>;

/** Offers the MCP server's tools to the editor's chat. They are a bundle of their own, which the first call loads. */
export function registerChatTools(services: Services): vscode.Disposable {
  const { library, known, runs } = services;
  const host: Tools.ToolHost = {
    library,
    folders: () =>
      (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri }) => (uri.scheme === "file" ? uri.fsPath : [])),
    opened: async () => (await known.all()).map(({ root }) => root),
    open: (path) => runs.get(asRoot(path)),
  };
  return vscode.Disposable.from(
    ...TOOL_NAMES.map((name) =>
      vscode.lm.registerTool<Input>(`prowlens_${name}`, {
        prepareInvocation: ({ input }) => askBeforeFetching(input),
        async invoke({ input }, token) {
          const { callTool } = createRequire(__filename)("./chatTools.js") as typeof Tools;
          const run = input.run ?? (await runInView(services));
          const reply = await callTool(host, name, { ...input, run }, signalOf(token));
          return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(reply)]);
        },
      }),
    ),
  );
}

/** A log could talk a model into fetching a link of its author's choice. */
function askBeforeFetching({ run, baseline }: Input): vscode.PreparedToolInvocation | undefined {
  const links = [run, baseline].filter((given) => typeof given === "string").filter(isLink);
  if (links.length === 0) return undefined;
  const message = new vscode.MarkdownString(`Prowlens will download ${links.map(markdownCode).join(" and ")}.`);
  return { confirmationMessages: { title: "Fetch this run?", message } };
}

/** The chat does not know where a fetched run is kept, so "this run" has to work without a path. */
async function runInView({ documents, known }: Services): Promise<string> {
  for (const editor of [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors]) {
    const located = editor && (await documents.locate(editor.document));
    if (located) return located.root;
  }
  const roots = (await known.all()).map(({ root }) => root);
  if (roots[0] !== undefined && roots.length === 1) return roots[0];
  const choices = roots.length > 0 ? `, or one of ${JSON.stringify(roots.slice(0, 10))}` : "";
  throw new Error(`No run is in view. Give \`run\`: a Prow link, a folder of the workspace${choices}.`);
}
