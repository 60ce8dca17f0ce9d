import { z } from "zod";
import { type Topic, TOPICS } from "../model/facts";
import { type Condition, CONDITIONS } from "../model/signature";
import { SHORTEST_LITERAL } from "./literalFinder";

export const FORMAT_VERSION = 1;

const DURATION = /^\d+[smh]$/;
const CONDITION_NAMES = Object.keys(CONDITIONS) as Condition[];

const text = z.string().trim().min(1, "must not be empty");
const id = z.string().regex(/^[A-Za-z0-9][\w./-]*$/, "must be one word of letters, digits and dashes");
const literal = z.string().min(SHORTEST_LITERAL);
const oneOrMore = z.union([z.string(), z.array(z.string()).min(1)], { error: "must be a text or a list of texts" });
const topic = z.enum(Object.keys(TOPICS) as Topic[]);
const lookUp = z.strictObject({
  label: text.describe("What to call the line."),
  line: literal.describe("A text that the line holds. Of such lines, the nearest in time is shown."),
  of: z
    .enum(["pod", "node", "run"])
    .default("node")
    .describe("pod: lines that name the pod. node: those that the node wrote. run: the control plane's and the job's."),
});
const lastWrites = z.strictObject({
  writesTo: z
    .array(literal)
    .min(1)
    .describe("Resources, such as resourcequotas. Shows who last wrote to one, and when."),
});

export const signatureSchema = z.strictObject({
  id: id.describe("A unique name, such as disk-full. The id of a built-in signature replaces that signature."),
  title: text.describe("What the line says, in a few words."),
  finding: text
    .optional()
    .describe(
      "The title of a cause that has this line as its root. {node}, {pod}, {component} and the pattern's named " +
        "groups are filled in, and {lasted} with the time until a line of endedBy. A part in square brackets is " +
        "dropped when one of its fields is unknown.",
    ),
  pattern: oneOrMore.describe(
    "A case-sensitive JavaScript regular expression, or a list of which any may match. It sees the message without " +
      "its time and level, with escaped quotes as plain ones, and must spell out 4 characters in a row.",
  ),
  unless: oneOrMore.optional().describe("Regular expressions that rule a match out."),
  literals: z
    .union([literal, z.array(literal).min(1)], { error: `must be texts of at least ${SHORTEST_LITERAL} characters` })
    .optional()
    .describe(
      "Texts of which every matching line holds one. Only needed if those derived from the pattern are common.",
    ),
  components: z
    .array(text)
    .default([])
    .describe("Limits it to these components, such as kubelet, wherever the line's writer is known."),
  priority: z.int().default(0).describe("Where several signatures match, the highest priority wins."),
  role: z
    .enum(["cause", "symptom", "noise", "context"])
    .default("symptom")
    .describe("cause: a root. symptom: follows from something else. noise: harmless. context: a fact worth seeing."),
  reach: z
    .enum(["pod", "node", "cluster", "job"])
    .default("pod")
    .describe("How far the trouble spreads: to one pod, all on a node, every API client, or the job itself."),
  owner: z
    .enum(["infrastructure", "product", "test", "change"])
    .optional()
    .describe("Who usually has to fix it. change is the pull request under test."),
  shows: z.enum(CONDITION_NAMES).optional().describe("The condition that the line is evidence of."),
  explains: z
    .array(z.union([z.enum(CONDITION_NAMES), id]))
    .default([])
    .describe("The conditions and signature ids that follow directly from this one."),
  within: z
    .string({ error: "must be a duration such as 30s, 5m or 1h" })
    .regex(DURATION, "must be a duration such as 30s, 5m or 1h")
    .default("5m")
    .describe("How long before its effects it can occur: 30s, 5m, 1h."),
  endedBy: z.array(id).default([]).describe("The ids of the signatures that end it on the same subject."),
  harmlessAtStartup: z
    .boolean()
    .default(false)
    .describe("Normal while its component starts, and a fault if it lasts or comes later."),
  inconclusive: z
    .boolean()
    .optional()
    .describe("It leaves open why, or whether it did harm, so it is never a cause of high confidence."),
  meaning: text.describe("What the line means, for the hover."),
  next: text.optional().describe("What to check next."),
  facts: z
    .array(
      z.union([topic, lookUp, lastWrites], {
        error: "must be a topic such as pod.limits, or have a label and a line, or writesTo",
      }),
    )
    .optional()
    .describe("What to look up in the run, and show under a cause that has this line."),
  source: text.optional().describe("A link to the code or the report that the meaning comes from."),
  matches: oneOrMore.optional().describe("Log lines that it must match."),
  ignores: oneOrMore.optional().describe("Similar log lines that it must not match."),
});

/** A signature of something that no line states, such as a silence, or what a component does for others. */
export const inferredSchema = signatureSchema.omit({
  pattern: true,
  unless: true,
  literals: true,
  meaning: true,
  matches: true,
  ignores: true,
});

export const muteSchema = id;

const fileSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(FORMAT_VERSION).describe("The version of this file format."),
    signatures: z.array(signatureSchema).optional().describe("Signatures to add, or to replace built-in ones with."),
    inferred: z
      .array(inferredSchema)
      .optional()
      .describe("What no line states. One that lists components says what stops working when they do."),
    mute: z.array(muteSchema).optional().describe("The ids of signatures to switch off."),
  })
  .meta({ title: "Prowlens signatures", description: "Known kinds of log line, and what each one means." });

export const FILE_KEYS = Object.keys(fileSchema.shape);

export type WrittenSignature = z.output<typeof signatureSchema>;

/** What `media/signatures.schema.json` holds. */
export function jsonSchema(): object {
  return z.toJSONSchema(fileSchema, { io: "input", target: "draft-7" });
}
