import type { ProwInstance } from "../model/remote";

export const KUBERNETES: Required<ProwInstance> = {
  deck: "https://prow.k8s.io",
  bucket: "kubernetes-ci-logs",
  testgrid: "https://testgrid.k8s.io",
  defaultRepo: "kubernetes/kubernetes",
  formerBuckets: ["kubernetes-jenkins"],
};

const BUILT_IN: ProwInstance[] = [
  KUBERNETES,
  {
    deck: "https://prow.ci.openshift.org",
    bucket: "test-platform-results",
    defaultRepo: "openshift/origin",
    formerBuckets: ["origin-ci-test"],
  },
  { deck: "https://prow.knative.dev", bucket: "knative-prow" },
  { deck: "https://prow.ci.kubevirt.io", bucket: "kubevirt-prow" },
];

/** The user's instances come first, so that they win over a built-in one. Settings are unchecked JSON. */
export function knownInstances(configured: readonly ProwInstance[] = []): ProwInstance[] {
  const usable = configured.filter(({ deck, bucket }) => typeof bucket === "string" && URL.canParse(deck));
  const tidied = usable.map((instance) => ({
    ...instance,
    deck: instance.deck.replace(/\/+$/, ""),
    bucket: instance.bucket.replace(/^gs:\/\/|\/+$/g, ""),
  }));
  return [...tidied, ...BUILT_IN];
}

/** Deck rewrites the old name of a bucket, but the storage service does not. */
export function currentBucket(bucket: string, instances: readonly ProwInstance[]): string {
  if (instances.some((instance) => instance.bucket === bucket)) return bucket;
  return instances.find((instance) => instance.formerBuckets?.includes(bucket))?.bucket ?? bucket;
}

export function sameHost(address: string | undefined, other: string): boolean {
  return address !== undefined && URL.canParse(address) && new URL(address).host === new URL(other).host;
}
