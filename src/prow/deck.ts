import type { Http } from "./http";
import { listAt, parseJson, textAt } from "./json";

/** A run that Deck still holds. `url` is its page, which names the bucket. */
interface DeckRun {
  job: string;
  id: string;
  url: string;
}

export async function runsOnDeck(http: Http, deck: string, signal?: AbortSignal): Promise<DeckRun[]> {
  const page = await http.page(`${deck}/prowjobs.js?omit=annotations,labels,decoration_config,pod_spec`, signal);
  return listAt(parseJson(page), "items").flatMap((item) => {
    const [job, id, url] = [
      textAt(item, "spec", "job"),
      textAt(item, "status", "build_id"),
      textAt(item, "status", "url"),
    ];
    return job && id && url ? [{ job, id, url }] : [];
  });
}

/** The page of the run that a ProwJob stands for. */
export async function urlOfProwJob(
  http: Http,
  deck: string,
  name: string,
  signal?: AbortSignal,
): Promise<string | null> {
  const yaml = await http.page(`${deck}/prowjob?prowjob=${encodeURIComponent(name)}`, signal);
  return /^status:\r?\n(?: .*\r?\n)*? {2}url: *(\S+)/m.exec(yaml ?? "")?.[1] ?? null;
}

/** The page of any one run of a pull request. Deck offers a pull request's history only as HTML. */
export async function urlOfPullRun(
  http: Http,
  { deck, org, repo, pull }: { deck: string; org: string; repo: string; pull: number },
  signal?: AbortSignal,
): Promise<string | null> {
  const html = await http.page(`${deck}/pr-history/?${new URLSearchParams({ org, repo, pr: String(pull) })}`, signal);
  const path = /href="[^"]*?(\/view\/[^"]+)"/.exec(html ?? "")?.[1];
  return path === undefined ? null : deck + path;
}

/** The `gs://` address of the job behind a TestGrid tab. */
export async function urlOfTab(
  http: Http,
  { testgrid, dashboard, tab }: { testgrid: string; dashboard: string; tab: string },
  signal?: AbortSignal,
): Promise<string | null> {
  const query = `tab=${encodeURIComponent(tab)}&dashboard=${encodeURIComponent(dashboard)}`;
  const table = await http.page(`${testgrid}/${encodeURIComponent(dashboard)}/table?${query}`, signal);
  const path = textAt(parseJson(table), "query")?.split(",")[0];
  return path === undefined ? null : `gs://${path}`;
}
