import { z } from "zod";
import { TOOLS } from "../../src/agents/tools";

/** What `contributes.languageModelTools` in the manifest must hold. */
export function chatTools(): object[] {
  return TOOLS.map(({ name, title, description, schema }) => {
    const run = z.string().optional().describe("A folder, file, archive or Prow link. By default, the run in view.");
    const { type, properties, required } = z.toJSONSchema(schema.extend({ run }), {
      io: "input",
      override({ jsonSchema }) {
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      },
    });
    return {
      name: `prowlens_${name}`,
      toolReferenceName: `prow${name.replace(/^./, (first) => first.toUpperCase())}`,
      canBeReferencedInPrompt: true,
      displayName: title,
      userDescription: title,
      modelDescription: description,
      inputSchema: { type, properties, required: required ?? [] },
    };
  });
}
