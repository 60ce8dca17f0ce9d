import type { Fetcher } from "../fetching/fetcher";
import type { Services } from "../services";
import type { JobListings } from "./jobListings";

/** What the nodes are made from. */
export interface TreeSources extends Services {
  listings: JobListings;
  fetcher: Fetcher;
}
