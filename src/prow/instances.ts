import type { ProwInstance } from "../model/remote";
import { listAt, textAt, valueAt } from "./json";

export const KUBERNETES = {
  deck: "https://prow.k8s.io",
  bucket: "kubernetes-ci-logs",
  testgrid: "https://testgrid.k8s.io",
  defaultRepo: "kubernetes/kubernetes",
  orgs: ["kubernetes-sigs", "kubernetes-csi", "kubernetes-client", "containerd"],
  formerBuckets: ["kubernetes-jenkins"],
} satisfies ProwInstance;

const ISTIO = {
  bucket: "s3://istio-prow",
  gcsweb: "https://gcsweb.istio.io",
  objects: "https://istio-prow.r2.istio.io",
  isBuiltIn: true,
} as const;

const BUILT_IN: ProwInstance[] = [
  KUBERNETES,
  {
    deck: "https://prow.ci.openshift.org",
    bucket: "test-platform-results-public",
    defaultRepo: "openshift/origin",
    formerBuckets: ["origin-ci-test", "test-platform-results"],
    earlierRunsIn: "test-platform-results",
  },
  { deck: "https://prow.istio.io", ...ISTIO, orgs: ["istio"] },
  { deck: "https://aws.prow.istio.io", ...ISTIO },
  { deck: "https://prow.knative.dev", bucket: "knative-prow", orgs: ["knative", "knative-extensions"] },
  { deck: "https://prow.ci.kubevirt.io", bucket: "kubevirt-prow", orgs: ["kubevirt"] },
];

/** The user's instances come first, so that they win over a built-in one. Settings are unchecked JSON. */
export function knownInstances(configured?: unknown): ProwInstance[] {
  const usable = listAt(configured).filter(isInstance);
  const tidied = usable.map((instance) => ({
    ...instance,
    deck: instance.deck.replace(/\/+$/, ""),
    bucket: instance.bucket.replace(/^gs:\/\/|\/+$/g, ""),
  }));
  return [...tidied, ...BUILT_IN];
}

export function isInstance(value: unknown): value is ProwInstance {
  const hasTypes =
    ["defaultRepo", "endpoint", "gcsweb", "objects"].every(
      (field) => typeof (valueAt(value, field) ?? "") === "string",
    ) && ["formerBuckets", "orgs"].every((field) => Array.isArray(valueAt(value, field) ?? []));
  return hasTypes && textAt(value, "bucket") !== null && URL.canParse(textAt(value, "deck") ?? "");
}

/** Deck rewrites the old name of a bucket, but the storage service does not. */
export function currentBucket(bucket: string, instances: readonly ProwInstance[]): string {
  if (instances.some((instance) => instance.bucket === bucket)) return bucket;
  return instances.find((instance) => instance.formerBuckets?.includes(bucket))?.bucket ?? bucket;
}

export function sameHost(address: string | undefined, other: string): boolean {
  return address !== undefined && URL.canParse(address) && new URL(address).host === new URL(other).host;
}
