import type { Evidence, Place } from "../../model/answers";
import type { IssueContext } from "../../model/issue";
import { keyOfPlace } from "../../model/places";
import { code, fenced, link, prose } from "./markdown";

export type Links = IssueContext["links"];

/** An item of a list: where the line is, why it matters, and the line itself. */
export function quoted(bullet: string, evidence: Evidence, links: Links): string {
  const indent = " ".repeat(bullet.length + 1);
  const quote = fenced(evidence.text.trim()).replace(/^/gm, indent);
  return `${bullet} ${placeLink(evidence, links)}: ${prose(evidence.why)}\n\n${quote}`;
}

export function placeLink(place: Place, links: Links): string {
  return link(code(keyOfPlace(place).replace(/^artifacts\//, "")), links.get(keyOfPlace(place)));
}

export function runLink({ job, id }: { job: string | null; id: string }, links: Links): string {
  return link(`run ${/^\d+$/.test(id) ? id : code(id)}`, links.get(`${job}/${id}`));
}
