import { z } from "zod";
import type { OpenRun } from "../engine/run";
import type { RunProfile } from "../model/comparison";
import type { ToolName } from "./names";

/** What a tool may do besides asking its run. */
export interface ToolContext {
  ask: OpenRun["ask"];
  /** Reads another run, under the same rules, to compare this one with. */
  profileOf(run: string): Promise<RunProfile>;
}

export interface Tool {
  name: ToolName;
  title: string;
  description: string;
  schema: z.ZodObject;
  /** The reply's rows, for arguments that the schema has passed. */
  answer(args: unknown, context: ToolContext): Promise<string[]>;
}

export const REPLY_BYTES = { least: 2000, usual: 16_000, most: 200_000 };

const RUN = {
  run: z.string().min(1).describe("The run: a folder, a single file, an archive, or a Prow or gs:// link."),
};
const PAGING = {
  offset: z.int().min(0).optional().describe("The row to go on from, as given at the end of a reply that was cut."),
  maxBytes: z
    .int()
    .min(REPLY_BYTES.least)
    .max(REPLY_BYTES.most)
    .optional()
    .describe(`The longest reply. ${REPLY_BYTES.usual} by default.`),
};

export type CommonArguments = z.output<z.ZodObject<typeof RUN & typeof PAGING>>;

/** Adds the arguments that every tool takes. */
export function tool<Shape extends z.ZodRawShape>(
  about: Pick<Tool, "name" | "title" | "description">,
  shape: Shape,
  answer: (args: z.output<z.ZodObject<Shape>>, context: ToolContext) => Promise<string[]>,
): Tool {
  return { ...about, schema: z.strictObject({ ...RUN, ...shape, ...PAGING }), answer };
}
