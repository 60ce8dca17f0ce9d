import type { SearchAcross, SearchedRun } from "../../model/across";
import { describeHits } from "../../model/acrossText";
import { formatCount, formatMinute } from "../../model/format";
import type { JobRef } from "../../model/remote";
import type { TextQuery } from "../../model/search";
import { commandAnchor, markup, type Markup } from "../compare/markup";
import { commitsRow, placePart, runAnchor, runRow, warningsPart } from "./parts";

export const RUNS_SEARCHED = 20;

export interface RunSearch {
  job: JobRef;
  query: TextQuery;
  limit: number;
}

export function searchPage(found: SearchAcross, search: RunSearch): Markup {
  const { runs, first, warnings } = found;
  const { job, query, limit } = search;
  const further = { ...search, limit: limit + RUNS_SEARCHED };
  return markup`
    <h1>${job.job} <span class="quiet">${formatCount(runs.length, "run")}</span></h1>
    <pre>${query.regex ? `/${query.pattern}/` : query.pattern}</pre>
    <nav>
      ${commandAnchor("Change the search", "prowlens.searchRuns", { job, query })}
      ${runs.length >= limit && commandAnchor("Look further back", "prowlens.queryRuns", further)}
      ${commandAnchor("Refresh", "prowlens.queryRuns", search)}
    </nav>
    ${warningsPart(warnings)}
    <p class="verdict">${describeHits(found)}.</p>
    ${
      first &&
      markup`<table class="facts">
        ${runRow("First", first.run, first.before ? null : "The oldest run has it, so it may have begun earlier.")}
        ${commitsRow("Commits", first.commits)}
      </table>`
    }
    <h2>Runs <span class="quiet">newest first</span></h2>
    <table class="hits">${runs.map(hitRow)}</table>`;
}

function hitRow({ run, state, started, searched, count, first }: SearchedRun): Markup {
  const hits = searched ? formatCount(count, "line") : "not searched";
  return markup`<tr>
    <td>${runAnchor(run, started === null ? run.id : formatMinute(started))}</td>
    <td class="${state}">${state.replace("-", " ")}</td>
    <td class="${count === 0 && "quiet"}">${hits}</td>
    <td>${first && placePart(run, first)}</td>
  </tr>`;
}
