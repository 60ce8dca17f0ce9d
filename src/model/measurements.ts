import type { LineRef } from "./entry";

/** One figure of a ClusterLoader2 summary or a node benchmark. */
export interface Measurement {
  /** The summary or the test, such as `PodStartupLatency_load` or `resource_105`. */
  summary: string;
  /** What was measured, such as `schedule_to_run`, `LIST pods cluster` or `kubelet`. */
  subject: string;
  /** `ms` for a latency's 99th percentile, `bytes` for memory. */
  unit: "ms" | "bytes";
  value: number;
  at: LineRef;
}

/** ClusterLoader2 ends a summary's name in a time. The node benchmarks begin theirs with what they measure. */
export const SUMMARY_FILE =
  /(?:^|\/)(?:\w*(?:Latency|APIResponsiveness|ResourceUsageSummary)[^/]*|performance-(?:memory|latency)-[^/]*)\.json(?:\.gz)?$/;
