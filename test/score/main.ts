// Measures the answers against the labelled runs of test/corpus. See docs/figures.md.
import { join, resolve } from "node:path";
import { Argument, Command, Option } from "commander";
import { corpusRuns, corpusSets } from "../support/corpus";
import { scoreCauses, scoreRoots } from "./causes";
import { scoreComparison } from "./compare";
import { scoreConditions } from "./conditions";
import { scoreGrouping } from "./grouping";
import { scoreHints } from "./hints";
import { scoreKueue } from "./kueue";
import { scorePartial } from "./partial";
import { scorePublicLogs } from "./publicLogs";
import { scoreRelated } from "./related";
import { Report } from "./report";
import { scoreReworded } from "./reworded";
import { scoreRobustness } from "./robustness";
import { builtInCatalogue, lastingCacheDir, nameOf, type Scoring } from "./scoring";
import { scoreTraces } from "./trace";
import { scoreUnknown } from "./unknown";
import { scoreWeights } from "./weights";

interface Options {
  set?: string[];
  run?: string[];
  outside?: string;
  list?: boolean;
}

const SECTIONS: Record<string, (scoring: Scoring) => Promise<void>> = {
  causes: scoreCauses,
  roots: scoreRoots,
  unknown: scoreUnknown,
  reworded: scoreReworded,
  weights: scoreWeights,
  conditions: scoreConditions,
  related: scoreRelated,
  robustness: scoreRobustness,
  partial: scorePartial,
  traces: scoreTraces,
  comparison: scoreComparison,
  grouping: scoreGrouping,
};

/** These read other projects' data, which the repository does not hold. */
const OUTSIDE_SECTIONS: Record<string, (folder: string, scoring: Scoring) => Promise<void> | void> = {
  hints: (folder, scoring) => scoreHints(join(folder, "reports.jsonl"), scoring),
  kueue: (folder, scoring) => scoreKueue(join(folder, "public", "kueue"), scoring),
  logs: (folder, scoring) => scorePublicLogs(join(folder, "logs"), scoring),
};

const command = new Command("npm run score --")
  .addArgument(
    new Argument("[section...]", "what to measure")
      .choices([...Object.keys(SECTIONS), ...Object.keys(OUTSIDE_SECTIONS), "all"])
      .default(["causes", "roots"], "causes roots"),
  )
  .addOption(new Option("--set <name...>", "only these sets").choices(corpusSets()))
  .option("--run <end...>", "only the runs whose build id ends so")
  .option("--outside <folder>", "the folder with reports.jsonl, public/kueue and logs, for hints, kueue and logs")
  .option("--list", "print each run's folder and fault, and measure nothing")
  .action(score);

async function score(asked: string[], { set, run: ends, outside, list }: Options): Promise<void> {
  const runs = corpusRuns(set).filter(({ name }) => ends?.some((end) => name.endsWith(end)) ?? true);
  const unknown = ends?.find((end) => !runs.some(({ name }) => name.endsWith(end)));
  if (unknown) command.error(`No run has an id that ends in ${unknown}. --list shows the runs.`);
  if (list) {
    for (const run of runs) console.log([nameOf(run), run.root, ...run.labels.map(({ fault }) => fault)].join("\t"));
    return;
  }
  const needy = asked.find((name) => name in OUTSIDE_SECTIONS);
  if (needy && !outside) command.error(`The section ${needy} needs --outside <folder>.`);

  const wanted = <T>(sections: Record<string, T>) =>
    Object.entries(sections).flatMap(([name, section]) =>
      asked.includes(name) || asked.includes("all") ? [section] : [],
    );
  const scoring = { runs, report: new Report(), catalogue: builtInCatalogue(), cacheDir: lastingCacheDir() };
  for (const section of wanted(SECTIONS)) await section(scoring);
  if (outside) {
    const folder = resolve(process.env.INIT_CWD ?? ".", outside);
    for (const section of wanted(OUTSIDE_SECTIONS)) await section(folder, scoring);
  }
  console.log(`\n${runs.length} runs, ${scoring.catalogue.signatures.length} signatures:`);
  process.exitCode = scoring.report.print() ? 0 : 1;
}

void command.parseAsync();
