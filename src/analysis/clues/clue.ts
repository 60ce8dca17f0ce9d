import { SPECIFIC } from "../../failures/words/weight";
import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Level, Mark } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { formatCount } from "../../model/format";
import type { Pod } from "../../model/identity";
import { isProblem } from "../../model/levels";
import type { Condition, Reach, Role, Signature } from "../../model/signature";
import { fillIn } from "../wording";
import { hasFaultWords, passesErrorOn } from "./reason";

/** Something that happened, or failed to: an episode or an absence, with what the run makes of it. */
export interface Clue {
  mark: Mark;
  /** When it began, which its line may say was some time `ago`, and was last seen, by the control plane's clock. */
  from: number | null;
  until: number | null;
  count: number;
  /** Null when no signature knows it. */
  signature: Signature | null;
  fields: Record<string, string>;
  template: string;
  level: Level | null;
  role: Role | null;
  reach: Reach;
  shows: Condition | null;
  /** The conditions and signatures that are known to follow from it. */
  explains: readonly string[];
  /** What its writer does for others, if the trouble is the writer's own. It may have cost any of these. */
  duties: readonly string[];
  /** The node that it struck, which need not be the one that logged it. */
  node: string | null;
  component: string | null;
  pods: readonly Pod[];
  entities: readonly Entity[];
  /** `log`: a component's own words. `copy`: an event, a status or a dump that repeats them. */
  origin: "log" | "copy" | "absence";
  /** The words that say why. Null where it only says that something failed, as a timeout or a back-off does. */
  reason: string | null;
  /** Lines that bear an absence out, such as the one that ends it. */
  support?: Support[];
  episode?: Episode;
}

export interface Support {
  mark: Mark;
  why: string;
}

/** Nodes' clocks differ, and events carry whole seconds. */
export const CLOCK_SLACK_MS = 4000;

/** How far the clock of a file's node is ahead of the control plane's. */
export function clockOffset(index: RunIndex, file: string): number {
  return index.clockOffsets.get(index.file(file)?.node ?? "") ?? 0;
}

/** Its first line's words, with nothing masked. */
export function messageOf(index: RunIndex, { episode, mark }: Clue): string | undefined {
  return episode?.message ?? index.entryAt(mark.file, mark.line)?.message;
}

/** What makes two clues the same kind of thing. */
export function kindOf(clue: Clue): string {
  return clue.signature?.id ?? clue.template;
}

/** A node that lacks one resource, or has it again, says nothing of another. */
export function differInResource({ fields: { resource } }: Clue, { fields: { resource: other } }: Clue): boolean {
  return resource !== undefined && other !== undefined && resource !== other;
}

/** `signs` are conditions and ids of signatures. */
export function showsAny({ shows, signature }: Clue, signs: readonly string[]): boolean {
  return signs.some((sign) => sign === shows || sign === signature?.id);
}

export function isTrouble(clue: Clue): boolean {
  return clue.role !== "noise" && clue.role !== "context";
}

/** It shows a daemon gone, or the container that runs one. */
export function isDown({ shows, reach }: Clue): boolean {
  return shows === "component-down" || (shows === "container-died" && reach !== "pod");
}

/** It names a fault, and not only its outcome. */
export function saysWhy(clue: Clue): boolean {
  return clue.role === "cause" || clue.reason !== null;
}

/** Nothing but its rarity marks it as a fault: no signature, no level and no error. */
export function isRoutine({ role, level, template, component }: Clue): boolean {
  // Most programs give their errors no level.
  const isStated = component === "kernel" ? hasFaultWords(template) : SPECIFIC.test(template);
  const isError = passesErrorOn(template) || (level === null && isStated);
  return role === "context" || (role === null && !isProblem(level) && !isError);
}

/** An event on how its node set a pod up, which holds for as long as the pod runs. */
export function isSetUp({ role, reach, origin, shows, pods }: Clue): boolean {
  return role === "context" && reach === "node" && origin === "copy" && shows === null && pods.length > 0;
}

/** It is logged as a stall ends, and says how long that took. */
export function isSpentStall({ fields, signature }: Clue): boolean {
  return fields.ago !== undefined && signature?.endedBy.length === 0;
}

/** An object's status or spec, which held when the dump was taken. */
export function isState({ origin, component }: Clue): boolean {
  return origin === "copy" && component === null;
}

/** It is the state of an object that the failure's message prints. */
export function isPrinted({ episode }: Clue): boolean {
  return episode?.message !== undefined;
}

/** `podinfo.json` is about the pod that runs the job, which is not in the cluster under test. */
export function isInProwsPod({ mark }: Clue): boolean {
  return mark.file.endsWith("podinfo.json");
}

/** Its signature's title, with the blanks filled in. */
export function signatureTitle({ signature, fields, node, component }: Clue): string | undefined {
  return signature ? fillIn(signature.title, { ...fields, node, component }) : undefined;
}

/** What a clue is, for a person: its signature's title, and how often it repeats. */
export function describeClue(clue: Clue): string {
  const { level, count } = clue;
  const unknown =
    level === "warning"
      ? "An unknown warning"
      : level === "info" && isRoutine(clue)
        ? "An unusual line"
        : "An unknown error";
  const what = signatureTitle(clue) ?? unknown;
  return count > 1 ? `${what} (${formatCount(count, "time")})` : what;
}

export function isEarlier(a: Clue, b: Clue): boolean {
  const difference = (a.from ?? 0) - (b.from ?? 0);
  if (a.mark.file === b.mark.file && (difference === 0 || a.from === null || b.from === null)) {
    return a.mark.line < b.mark.line;
  }
  return difference === 0 ? a.mark.file < b.mark.file : difference < 0;
}

export function inOrderOfTime(a: Clue, b: Clue): number {
  return isEarlier(a, b) ? -1 : 1;
}
