import { type LoopbackServer, serve } from "./bucketServer";

/** A ProwJob that Deck still holds. `path` is its run's `<bucket>/<folder>`. */
interface HeldJob {
  name: string;
  path: string;
  pull?: { org: string; repo: string; number: number };
}

export interface FrontEnd extends LoopbackServer {
  requests: { url: string; authorization: string | undefined }[];
}

/** Serves `/prowjobs.js`, `/prowjob` and `/pr-history/` in Deck's shapes. */
export function startDeck(held: HeldJob[]): Promise<FrontEnd> {
  return startFrontEnd(({ origin, pathname, searchParams: query }) => {
    const prowJobs = held.map(({ name, path }) => ({
      metadata: { name },
      spec: { job: path.split("/").at(-2) },
      status: { build_id: path.split("/").at(-1), url: `${origin}/view/gs/${path}` },
    }));
    if (pathname === "/prowjobs.js") return JSON.stringify({ items: prowJobs });
    if (pathname === "/prowjob") {
      const found = prowJobs.find(({ metadata }) => metadata.name === query.get("prowjob"));
      return found && `spec:\n  job: ${found.spec.job}\nstatus:\n  state: failure\n  url: ${found.status.url}\n`;
    }
    if (pathname !== "/pr-history/") return undefined;
    const wanted = ["org", "repo", "pr"].map((key) => query.get(key)).join();
    const ofPull = held.filter(({ pull }) => [pull?.org, pull?.repo, pull?.number].join() === wanted);
    return `<table>${ofPull.map(({ path }) => `<td><a href="/view/gs/${path}">run</a></td>`).join("")}</table>`;
  });
}

/** Serves the table of each tab, given as `<dashboard>#<tab>` with its job's `<bucket>/<folder>`. */
export function startTestGrid(tabs: Record<string, string>): Promise<FrontEnd> {
  return startFrontEnd(({ pathname, searchParams: query }) => {
    const job = tabs[`${query.get("dashboard")}#${query.get("tab")}`];
    return job && pathname === `/${query.get("dashboard")}/table` ? JSON.stringify({ query: job }) : undefined;
  });
}

async function startFrontEnd(pageAt: (url: URL) => string | undefined): Promise<FrontEnd> {
  const requests: FrontEnd["requests"] = [];
  const server = await serve(({ url = "", headers }, response) => {
    requests.push({ url, authorization: headers.authorization });
    const page = pageAt(new URL(url, `http://${headers.host}`));
    response.writeHead(page === undefined ? 404 : 200).end(page);
  });
  return { ...server, requests };
}
