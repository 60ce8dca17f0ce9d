import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import { entitiesOf, podsNamed } from "../entities";
import { signatureOfEntry } from "../episodes";
import { filesOfNode } from "../runFiles";
import { errorFieldOf } from "../wording";
import type { Link } from "./link";
import type { Subject } from "./subject";

const ECHO_MS = 5000;
const MAX_ECHOES = 3;
const MAX_READ = 200;
const TAIL_LENGTH = 200;
/** The end of an error, as far back as no quoting can have changed it. */
const INNERMOST_WORDS = /[^"\\<>\n]{24,80}(?=["\\\s.\]]*$)/;

/** Errors pass from the runtime to kubelet and on to an event, word for word. These are the node's other copies. */
export function echoLinks(index: RunIndex, { mark, own, node, pods }: Subject): Link[] {
  const message =
    own[0]?.role === "noise" || own.length === 0 ? "" : (index.entryAt(mark.file, mark.line)?.message ?? "");
  const error = errorFieldOf(message) ?? (own[0]?.origin === "copy" ? message : "");
  const words = INNERMOST_WORDS.exec(error.slice(-TAIL_LENGTH))?.[0];
  if (!words || node === null || mark.time === null) return [];

  const files = filesOfNode(index, node).filter((file) => file !== mark.file);
  const bySource = new Map<string, Entry>();
  let read = 0;
  const window = { from: mark.time - ECHO_MS, to: mark.time + ECHO_MS };
  for (const entry of index.find({ needles: [words], files, window })) {
    const named = podsNamed(index, entitiesOf(entry), entry.time);
    const isAboutAnother = named.length > 0 && !named.some((pod) => pods.includes(pod));
    const source = `${entry.file} ${entry.source ?? ""}`;
    if (entry.level === "error" && !isAboutAnother && !bySource.has(source)) bySource.set(source, entry);
    if (++read === MAX_READ) break;
  }
  const distance = ({ time }: Entry): number => Math.abs((time ?? 0) - (mark.time ?? 0));
  return [...bySource.values()]
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MAX_ECHOES)
    .map((entry) => ({
      mark: entry,
      signature: signatureOfEntry(index, entry)?.id ?? null,
      what: `${entry.component ?? "The node"} logs the same error`,
      reason: "same words",
      score: 1,
      sort: "echo",
    }));
}
