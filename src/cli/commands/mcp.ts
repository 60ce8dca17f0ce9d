import { once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type { Command } from "commander";
import { interrupted } from "../exit";
import type * as Server from "../mcp/server";
import { collect, examples } from "../options";
import { warn } from "../terminal";
import { signatureFiles } from "../withRun";

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .description("serve these questions to an agent, as an MCP server on standard input and output")
    .option(
      "--allow <folder>",
      "let it read here too, besides the working directory and fetched runs (repeatable)",
      collect,
    )
    .option("--signatures <file>", "your own signatures (repeatable)", collect)
    .addHelpText("after", examples("mcp --allow ~/Downloads"))
    .action(async ({ allow = [], signatures = [] }: { allow?: string[]; signatures?: string[] }) => {
      const missing = allow.find((folder) => !existsSync(folder));
      if (missing !== undefined) throw new Error(`There is no folder ${missing} to allow.`);
      const { serve } = createRequire(__filename)("./mcpServer.js") as typeof Server;
      const allowed = allow.map((folder) => resolve(folder));
      const stop = serve({ allowed, signatureFiles: signatureFiles(signatures), warn });
      await once(process.stdin, "end", { signal: interrupted }).finally(stop);
    });
}
