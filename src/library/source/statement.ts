import type { Caller, SourceCandidate } from "../../model/source";

type Statement = Pick<SourceCandidate, "line" | "code" | "fit">;

const CALL = /\.(?:Info|Error|Warn|Fatal|Fail|Exit|Debug|Log|Print|Panic|Skip|HandleError)\w*\(/;
const LITERAL = /"((?:[^"\\]|\\.)*)"|`([^`]*)`/g;
const VERB = /%[-+# \d.*[\]]*[a-zA-Z]/;
/** A call's message may stand on a later line than its name. */
const CALL_LINES = 3;
/** Fewer fixed characters, as in "%s: %v", fit any message. */
const LEAST_FIXED = 5;

/** The statements of a Go file that log the message. With none, the line that the header names, if the file has it. */
export function statementsIn(source: string, { line, message }: Pick<Caller, "line" | "message">): Statement[] {
  const lines = source.split(/\r?\n/);
  const at = (number: number, fit: Statement["fit"]): Statement => ({
    line: number,
    code: lines[number - 1]?.trim() ?? "",
    fit,
  });
  const logging = lines.flatMap((text, offset) => {
    const call = text.trimStart().startsWith("//") ? -1 : text.search(CALL);
    if (call < 0) return [];
    const statement = /[(,+]\s*$/.test(text) ? lines.slice(offset, offset + CALL_LINES).join("\n") : text;
    return literalsIn(statement.slice(call)).some((literal) => writes(literal, message)) ? [offset + 1] : [];
  });
  if (logging.includes(line)) return [at(line, "exact")];
  if (logging.length > 0)
    return logging.sort((a, b) => Math.abs(a - line) - Math.abs(b - line)).map((one) => at(one, "moved"));
  return line <= lines.length ? [at(line, "name")] : [];
}

function literalsIn(code: string): string[] {
  return [...code.matchAll(LITERAL)].map(
    ([, quoted, raw]) => raw ?? (quoted ?? "").replace(/\\n.*/, "").replace(/\\(["\\])/g, "$1"),
  );
}

/** A structured message is its literal in quotes. Any other begins as its format does. */
function writes(literal: string, message: string): boolean {
  if (message.replaceAll('\\"', '"').startsWith(`"${literal}"`)) return literal !== "";
  const [first = "", ...parts] = literal.split(VERB).map((part) => part.replaceAll("%%", "%"));
  if ([first, ...parts].join("").length < LEAST_FIXED || !message.startsWith(first)) return false;
  let from = first.length;
  return parts.every((part) => {
    const found = message.indexOf(part, from);
    from = found + part.length;
    return found >= 0;
  });
}
