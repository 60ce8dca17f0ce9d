import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { messageOf } from "../../src/model/format";
import { usualRecordings } from "./grownRun";
import type { Section } from "./section";
import { across } from "./sections/across";
import { compare } from "./sections/compare";
import { editor } from "./sections/editor";
import { network } from "./sections/network";
import { reopen } from "./sections/reopen";
import { scaling } from "./sections/scaling";
import { start } from "./sections/start";
import { story } from "./sections/story";
import { timeline } from "./sections/timeline";
import { triage } from "./sections/triage";

const SECTIONS: Section[] = [triage, scaling, story, timeline, compare, start, editor, network, across, reopen];

interface Flags {
  size: string;
  repeats: string;
  keep?: boolean;
}

new Command("npm run bench --")
  .description("Times Prowlens on recorded runs that are grown in several ways.")
  .addArgument(new Argument("[sections...]", "what to measure").choices(SECTIONS.map(({ name }) => name)))
  .option("--size <MB>", "the size of the grown run", "1000")
  .option("--repeats <n>", "how often to run each command, of which the median counts", "3")
  .option("--keep", "keep every made run for the next time, which takes 30 times the size")
  .action(runSections)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(messageOf(error));
    process.exitCode = 1;
  });

async function runSections(names: string[], flags: Flags): Promise<void> {
  const [bytes, repeats] = [Number(flags.size) * 1e6, Number(flags.repeats)];
  if (!(bytes > 0 && repeats >= 1)) throw new Error("--size and --repeats take positive numbers.");
  const { keep = false } = flags;
  const recordings = usualRecordings();
  console.log(`${flags.size} MB, ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
  for (const section of SECTIONS.filter(({ name, byDefault }) =>
    names.length > 0 ? names.includes(name) : byDefault,
  )) {
    const scratch = mkdtempSync(join(tmpdir(), "prowlens-bench-"));
    try {
      console.log(
        `\n## ${section.name}\n\n${markdownTable(await section.run({ recordings, bytes, repeats, scratch, keep }))}`,
      );
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
}

function markdownTable(rows: Record<string, string>[]): string {
  const columns = Object.keys(rows[0] ?? {});
  const lines = [columns, columns.map(() => "---"), ...rows.map((row) => columns.map((column) => row[column]))];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
