import { FetchError } from "../../model/fetchError";
import type { Revision } from "../../model/source";
import { listAt, textAt, valueAt } from "../json";
import type { GitHubClient } from "./client";

/** The files of a repository at one commit. */
export interface Tree {
  paths: string[];
  /** GitHub lists at most 100,000 entries. */
  isCut: boolean;
  read(path: string): Promise<string>;
}

export async function treeAt(client: GitHubClient, { repository, ref }: Revision): Promise<Tree> {
  const first = async (path: string, query: Record<string, string>): Promise<unknown> => {
    for await (const { json } of client.pages(`/repos/${repository}/git/${path}`, query)) return json;
    return undefined;
  };
  const listing = await first(`trees/${ref}`, { recursive: "1" });
  const blobs = listAt(listing, "tree").filter((item) => textAt(item, "type") === "blob");
  const shas = new Map(blobs.map((blob) => [textAt(blob, "path") ?? "", textAt(blob, "sha") ?? ""]));
  return {
    paths: [...shas.keys()],
    isCut: valueAt(listing, "truncated") === true,
    async read(path) {
      const content = textAt(await first(`blobs/${encodeURIComponent(shas.get(path) ?? "")}`, {}), "content");
      if (content === null) throw new FetchError("server", `GitHub gave no text for ${path}.`);
      return Buffer.from(content, "base64").toString("utf8");
    },
  };
}
