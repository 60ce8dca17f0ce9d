import type { RunIndex } from "../../indexing/runIndex";
import type { Evidence } from "../../model/answers";
import type { LineRef } from "../../model/entry";
import type { Fact } from "../../model/facts";
import type { Failure } from "../../model/failure";
import type { IssueContext } from "../../model/issue";
import { keyOfPlace } from "../../model/places";
import { assertionOf } from "../source/assertion";
import { code, fenced, link, prose } from "./markdown";

export type Links = IssueContext["links"];

/** An item of a list: where the line is, why it matters, and the line itself. */
export function quoted(bullet: string, evidence: Evidence, links: Links): string {
  const indent = " ".repeat(bullet.length + 1);
  const quote = fenced((evidence.quote ?? evidence.text).trim()).replace(/^/gm, indent);
  return `${bullet} ${placeLink(evidence, links)}: ${prose(evidence.why)}\n\n${quote}`;
}

/** A fact may quote the run, so it is code. */
export function factLine({ label, text, at }: Fact, links: Links): string {
  return `${prose(label)}: ${code(text)}${at ? ` (${placeLink(at, links)})` : ""}`;
}

export function assertionLink(index: RunIndex, failure: Failure | undefined): string | undefined {
  const source = failure && assertionOf(index, failure);
  return source && `It failed at ${link(code(source.location), source.url)}.`;
}

export function placeLink(place: LineRef, links: Links): string {
  return link(code(keyOfPlace(place).replace(/^artifacts\//, "")), links.get(keyOfPlace(place)));
}

export function runLink({ job, id }: { job: string | null; id: string }, links: Links): string {
  return link(`run ${/^\d+$/.test(id) ? id : code(id)}`, links.get(`${job}/${id}`));
}
