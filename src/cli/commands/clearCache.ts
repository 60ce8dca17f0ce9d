import type { Command } from "commander";
import { cacheFolder, clearCache } from "../../engine/cache";
import { formatBytes } from "../../model/format";
import { examples, JSON_HELP, type OutputOptions } from "../options";
import { print, printJson } from "../terminal";

export function addClearCache(program: Command): void {
  program
    .command("clear-cache")
    .description("delete the indexes and unpacked text; fetched runs stay")
    .option("--json", JSON_HELP)
    .addHelpText("after", examples("clear-cache"))
    .action(async ({ json }: OutputOptions) => {
      const folder = cacheFolder();
      const bytes = await clearCache(folder);
      if (json) printJson({ folder, bytes });
      else print(`Freed ${formatBytes(bytes)} in `, ["cyan", folder]);
    });
}
