/** Apart from the table of tools, so that the editor can register them without loading it. */
export const TOOL_NAMES = ["triage", "related", "show", "trace", "describe", "search", "merge"] as const;

export type ToolName = (typeof TOOL_NAMES)[number];
