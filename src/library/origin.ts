import { FetchError } from "../model/fetchError";
import type { RunRef } from "../model/remote";
import type { RunInfo } from "../model/run";
import { findLink } from "../prow/link";
import { findRunByName } from "../prow/resolve";
import type { Services } from "./services";

/** Where the run in a folder came from: by the store, by the link in its metadata, or by its job's name. */
export async function originOf(
  services: Services,
  folder: string,
  info: RunInfo,
  signal?: AbortSignal,
): Promise<RunRef> {
  const known = await knownOriginOf(services, folder, info);
  if (known) return known;
  const instances = services.instances();
  const { job, id } = info;
  const named =
    job && id && /^\d+$/.test(id) ? await findRunByName(services.storage, instances, job, id, signal) : null;
  if (named) return named;
  const message = `Cannot tell which job ${folder} came from. Fetch the run by its link, or name the other run.`;
  throw new FetchError("not-found", message);
}

/** As much of `originOf` as needs no request. */
export async function knownOriginOf(services: Services, folder: string, info: RunInfo): Promise<RunRef | null> {
  const fetched = (await services.store.run(folder))?.summary?.run;
  const link = findLink(info.url ?? "", services.instances())?.link;
  return fetched ?? (link?.kind === "run" ? link.run : null);
}
