import type { RunIndex } from "../../indexing/runIndex";
import { ESCAPES } from "../../log/ansi";
import type { SourceLink } from "../../model/navigation";
import type { RepoRef, RunInfo } from "../../model/run";

/** The look-behind keeps the search linear on long runs of path characters. */
const GO_LOCATION = /(?<![\w./@+-])([\w./@+-]+\.go):(\d+)/g;
/** Three parts or more, because a logger's own `package/file.go` looks like a path from the root and is not one. */
const FROM_REPOSITORY_ROOT =
  /^(?:\.\/)?((?:api|apis|cmd|controllers|hack|internal|pkg|plugin|staging|test|tests|vendor)\/.+\/.+)$/;
const COMMIT = /^[0-9a-f]{7,40}$/;
/** A release, or a CI build such as `v1.35.0-alpha.1.204+9f2c1d0a7b3e55`, which ends in its commit. */
const KUBERNETES_VERSION = /^(?:v1\.\d+\.\d+\S*\+([0-9a-f]{7,40})|(v1\.\d+\.\d+(?:-(?:alpha|beta|rc)\.\d+)?))$/;

interface Checkout {
  /** The import paths that it goes by. */
  roots: string[];
  /** The address of its files at the run's commit, or null when the run does not say which commit that is. */
  url: string | null;
}

/** The `file.go:123` locations in some lines whose repository, path and commit are all known. */
export function sourceLinks(index: RunIndex, file: string, fromLine: number, toLine: number): SourceLink[] {
  const indexed = index.file(file);
  if (!indexed) return [];
  const checkouts = checkoutsOf(index.info);
  // Only the job's own output is known to come from the root of the repository under test.
  const underTest = indexed.component === "build-log" && index.info.type !== "periodic" && index.info.repos.length > 0;
  const workingFolder = underTest ? checkouts[0] : undefined;
  return index.lines(file, fromLine, toLine).flatMap((text, offset) =>
    // Blanking colour codes keeps the columns of the file as it is written.
    [...blankColourCodes(text).matchAll(GO_LOCATION)].flatMap(
      ({ 0: whole, 1: path = "", 2: number, index: fromColumn }) => {
        const url = urlOf(path, checkouts, workingFolder);
        if (url === null) return [];
        const location = { line: fromLine + offset, fromColumn, toColumn: fromColumn + whole.length };
        return [{ ...location, text: whole, url: `${url}#L${number}` }];
      },
    ),
  );
}

function blankColourCodes(text: string): string {
  return text.replace(ESCAPES, (code) => " ".repeat(code.length));
}

function urlOf(path: string, checkouts: Checkout[], workingFolder: Checkout | undefined): string | null {
  // A path with a version is in the module cache, and so at another commit than the run's.
  if (path.includes("@") || path.split("/").includes("..")) return null;
  const relative = FROM_REPOSITORY_ROOT.exec(path)?.[1];
  if (relative !== undefined) return workingFolder?.url ? `${workingFolder.url}/${relative}` : null;

  const rooted = `/${path}`;
  const vendored = rooted.indexOf("/vendor/");
  for (const { roots, url } of checkouts) {
    for (const root of roots.map((name) => `/${name}/`)) {
      // The last one counts, since some builds nest a second GOPATH under `_output`.
      const at = rooted.lastIndexOf(root, vendored < 0 ? rooted.length : vendored);
      if (at >= 0) return url && `${url}/${rooted.slice(at + root.length).replace(/^v\d+\//, "")}`;
    }
  }
  return null;
}

function checkoutsOf({ repos, revision }: RunInfo): Checkout[] {
  const [, buildCommit, release] = KUBERNETES_VERSION.exec(revision ?? "") ?? [];
  const kubernetesRef = buildCommit ?? release ?? null;
  const checkouts = repos.map((ref, position): Checkout => {
    const isKubernetes = ref.org === "kubernetes" && ref.repo === "kubernetes";
    const reported = position === 0 && COMMIT.test(revision ?? "") ? revision : null;
    const commit = testedCommit(ref) ?? reported ?? (isKubernetes ? kubernetesRef : null);
    const roots = [`github.com/${ref.org}/${ref.repo}`, ...(ref.pathAlias ? [ref.pathAlias] : [])];
    return { roots: isKubernetes ? [...roots, "k8s.io/kubernetes"] : roots, url: blobUrl(ref.org, ref.repo, commit) };
  });
  // Most end-to-end jobs download Kubernetes instead of cloning it, and report only its version.
  return [...checkouts, { roots: ["k8s.io/kubernetes"], url: blobUrl("kubernetes", "kubernetes", kubernetesRef) }];
}

/** Prow tests a merge that exists nowhere else. A lone pull request's head is the nearest public commit. */
function testedCommit({ pulls, commit }: RepoRef): string | null {
  return (pulls.length === 1 ? pulls[0]?.commit : null) ?? commit;
}

function blobUrl(org: string, repo: string, ref: string | null): string | null {
  // A Gerrit host stands in the place of the organisation, and is not on GitHub.
  if (ref === null || !/^[\w-]+$/.test(org) || ![repo, ref].every((part) => /^\w[\w.-]*$/.test(part))) return null;
  return `https://github.com/${org}/${repo}/blob/${ref}`;
}
