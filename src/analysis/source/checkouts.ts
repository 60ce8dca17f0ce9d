import type { RepoRef, RunInfo } from "../../model/run";
import { blobUrl, type Revision } from "../../model/source";

/** Three parts or more, because a logger's own `package/file.go` looks like a path from the root and is not one. */
const FROM_REPOSITORY_ROOT =
  /^(?:\.\/)?((?:api|apis|cmd|controllers|hack|internal|pkg|plugin|staging|test|tests|vendor)\/.+\/.+)$/;
const COMMIT = /^[0-9a-f]{7,40}$/;
/** A release, or a CI build such as `v1.35.0-alpha.1.204+9f2c1d0a7b3e55`, which ends in its commit. */
const KUBERNETES_VERSION = /^(?:v1\.\d+\.\d+\S*\+([0-9a-f]{7,40})|(v1\.\d+\.\d+(?:-(?:alpha|beta|rc)\.\d+)?))$/;

interface Checkout {
  /** The import paths that it goes by. */
  roots: string[];
  /** Null when the run does not say which commit it tested. */
  at: Revision | null;
}

/** The address of a source file at the run's commit, by the path that a stack or a test gives. */
export function urlOf(path: string, checkouts: Checkout[], workingFolder: Checkout | undefined): string | null {
  // A path with a version is in the module cache, and so at another commit than the run's.
  if (path.includes("@") || path.split("/").includes("..")) return null;
  const relative = FROM_REPOSITORY_ROOT.exec(path)?.[1];
  if (relative !== undefined) return workingFolder?.at ? blobUrl(workingFolder.at, relative) : null;

  const rooted = `/${path}`;
  const vendored = rooted.indexOf("/vendor/");
  for (const { roots, at: revision } of checkouts) {
    for (const root of roots.map((name) => `/${name}/`)) {
      // The last one counts, since some builds nest a second GOPATH under `_output`.
      const at = rooted.lastIndexOf(root, vendored < 0 ? rooted.length : vendored);
      if (at >= 0) return revision && blobUrl(revision, rooted.slice(at + root.length).replace(/^v\d+\//, ""));
    }
  }
  return null;
}

/** The repositories under test, and then Kubernetes. */
export function checkoutsOf({ repos, revision }: RunInfo): Checkout[] {
  const [, buildCommit, release] = KUBERNETES_VERSION.exec(revision ?? "") ?? [];
  const kubernetesRef = buildCommit ?? release ?? null;
  const checkouts = repos.map((ref, position): Checkout => {
    const isKubernetes = ref.org === "kubernetes" && ref.repo === "kubernetes";
    const reported = position === 0 && COMMIT.test(revision ?? "") ? revision : null;
    const commit = testedCommit(ref) ?? reported ?? (isKubernetes ? kubernetesRef : null);
    const roots = [`github.com/${ref.org}/${ref.repo}`, ...(ref.pathAlias ? [ref.pathAlias] : [])];
    return { roots: isKubernetes ? [...roots, "k8s.io/kubernetes"] : roots, at: revisionOf(ref.org, ref.repo, commit) };
  });
  // Most end-to-end jobs download Kubernetes instead of cloning it, and report only its version.
  return [...checkouts, { roots: ["k8s.io/kubernetes"], at: revisionOf("kubernetes", "kubernetes", kubernetesRef) }];
}

/** Prow tests a merge that exists nowhere else. A lone pull request's head is the nearest public commit. */
function testedCommit({ pulls, commit }: RepoRef): string | null {
  return (pulls.length === 1 ? pulls[0]?.commit : null) ?? commit;
}

function revisionOf(org: string, repo: string, ref: string | null): Revision | null {
  // A Gerrit host stands in the place of the organisation, and is not on GitHub.
  if (ref === null || !/^[\w-]+$/.test(org) || ![repo, ref].every((part) => /^\w[\w.-]*$/.test(part))) return null;
  return { repository: `${org}/${repo}`, ref };
}
