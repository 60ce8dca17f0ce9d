import { z } from "zod";
import { describedRows, evidenceRows, mergedRows, searchRows, shownRows, traceRows, triageRows } from "./rows";
import { type Tool, tool } from "./tool";

const file = z.string().min(1).describe("A file of the run, as other replies cite it, such as build-log.txt.");
const line = z.int().min(1).describe("A line of the file, counted from 1.");
const name = z
  .string()
  .min(1)
  .describe("A pod as namespace/name, a UID, a sandbox or container id, an address, a node, or kind/namespace/name.");
const level = z.enum(["info", "warning", "error", "fatal"]).optional().describe("Keeps this level and worse.");
const window = {
  since: z.string().optional().describe("Only from this time on, in UTC: 12:03:44 or 2026-01-02T12:03:44Z."),
  until: z.string().optional().describe("Only up to this time."),
};
const context = (usual: number): z.ZodOptional<z.ZodInt> =>
  z.int().min(0).max(1000).optional().describe(`How many lines before and after. ${usual} by default.`);

/** What agents can ask, over MCP and in VS Code's chat. After a change, run `npm run record-names`. */
export const TOOLS: readonly Tool[] = [
  tool(
    {
      name: "triage",
      title: "Find why a CI run failed",
      description:
        "Start here. Says what failed in a Prow or Kubernetes CI run and gives its likely causes, best first, each " +
        "with its confidence, its evidence by file and line, and facts from the run. Also says what the run lacks.",
    },
    { baseline: z.string().min(1).optional().describe("A passing run to compare with: a folder or a link.") },
    async ({ baseline }, { ask, profileOf }) =>
      triageRows(
        await (baseline ? ask("findingsAgainst", { baseline: await profileOf(baseline) }) : ask("findings", {})),
      ),
  ),
  tool(
    {
      name: "related",
      title: "List the events related to a log line",
      description:
        "Lists the lines in any file of a CI run that belong with one line, best first, each with the reason.",
    },
    { file, line },
    async ({ file, line }, { ask }) => {
      const related = await ask("related", { file, line });
      return related.length > 0 ? related.flatMap(evidenceRows) : ["Nothing in this run is related to that line."];
    },
  ),
  tool(
    {
      name: "show",
      title: "Show lines of a run's file",
      description:
        "Shows the lines around a line of a CI run's file, a span of lines, or a time window. Reads gzip too.",
    },
    {
      file,
      line: line.optional(),
      toLine: z.int().min(1).optional().describe("Shows exactly the lines from `line` to this one."),
      context: context(10),
      ...window,
    },
    async ({ file, line, toLine, context, since, until }, { ask }) =>
      shownRows(await ask("show", { file, line, toLine, before: context, after: context, since, until, limit: 2001 })),
  ),
  tool(
    {
      name: "trace",
      title: "Trace a pod, node or object",
      description:
        "Tells the story of a pod, node or other object from every file of a CI run, under all of its ids: a pod's " +
        "steps with their durations, then about 40 changes of state.",
    },
    { name, full: z.boolean().optional().describe("Gives every entry. Narrow it by time or level."), level, ...window },
    async ({ name, full, level, since, until }, { ask }) =>
      traceRows(await ask("filteredTrace", { what: name, brief: !full, level, since, until })),
  ),
  tool(
    {
      name: "describe",
      title: "Describe a pod, node or object",
      description:
        "Gives what a CI run knows of a pod, node or other object: command, limits, probes, ports, conditions, " +
        "events, last output, and who changed it and when.",
    },
    { name },
    async ({ name }, { ask }) => describedRows(await ask("describe", { what: name })),
  ),
  tool(
    {
      name: "search",
      title: "Search a run's text",
      description:
        "Finds the lines that hold a text in all files of a CI run, gzipped ones too, and counts them by file.",
    },
    {
      query: z.string().min(1).describe("The text to find, in any case."),
      regex: z.boolean().optional().describe("Reads the query as a JavaScript regular expression."),
      caseSensitive: z.boolean().optional().describe("Tells upper from lower case."),
      context: context(0),
      limit: z.int().min(1).max(2000).optional().describe("The most matching lines. 30 by default."),
    },
    async ({ query, regex, caseSensitive, context, limit = 30 }, { ask }) =>
      searchRows(
        await ask("searchInContext", { pattern: query, regex, caseSensitive, limit, before: context, after: context }),
      ),
  ),
  tool(
    {
      name: "merge",
      title: "Interleave a run's logs by time",
      description:
        "Shows what all logs of a CI run said around one line, or in a time window, or else during the first failure. " +
        "Repeats are folded, and harmless lines are left out.",
    },
    {
      file: file.optional(),
      line: line.optional(),
      ...window,
      level,
      node: z.string().optional().describe("Keeps only what this node wrote."),
      component: z.string().optional().describe("Keeps only what this component wrote, such as kubelet."),
      limit: z.int().min(1).max(2000).optional().describe("The most entries. 40 by default."),
    },
    async ({ file, line, since, until, level, node, component, limit = 40 }, { ask }) => {
      if ((file === undefined) !== (line === undefined)) throw new Error("Give both a file and a line, or neither.");
      const window = await ask("windowTyped", { since, until });
      if (file !== undefined && window) throw new Error("Give a line or a time window, not both.");
      const around = file !== undefined && line !== undefined ? { file, line } : window ? { window } : { failure: 0 };
      const [nodes, components] = [node, component].map((one) => (one === undefined ? [] : [one]));
      return mergedRows(
        await ask("merged", { around, level, nodes, components, limit, hideNoise: true, foldRepeats: true }),
      );
    },
  ),
];
