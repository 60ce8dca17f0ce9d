import type { Condition } from "../../model/signature";

export type StepName = "scheduled" | "volumes" | "sandbox" | "pull" | "create" | "start" | "ready" | "stop" | "exit";

/** One way in which logs show a step of a pod's life. The first rule of a name that fits a pod's logs is used. */
export interface StepRule {
  name: StepName;
  /** Says what its first line is. */
  opening: string;
  opens: RegExp;
  closes: RegExp;
  /** Ends the step without success. */
  fails?: RegExp;
  /** Every line that opens or closes it holds one of these. */
  literals: string[];
  /** Repeats of the opening line are the same wait, not further requests. */
  once?: true;
  /** Two hosts log its ends, and the second can be the quicker. */
  mayEndFirst?: true;
  /** Paired by container id, not by pod. */
  perContainer?: true;
  /** Absent where slowness says nothing that the test's own failure does not. */
  stall?: { shows: Condition; slow: string; stuck?: string };
}

const event = (reason: string): string => `^${reason}: |reason="${reason}"|reason: '${reason}'|\\} ${reason}: `;
const BOUND = new RegExp(`Successfully bound pod to node|is bound successfully on node|${event("Scheduled")}`);
const SANDBOX_STALL = {
  shows: "sandbox-failed",
  slow: "Creating the pod's sandbox took {took}[ on {node}]",
  stuck: "RunPodSandbox hung[ on {node}]: the first request never returned",
} as const;

export const STEP_RULES: readonly StepRule[] = [
  {
    name: "scheduled",
    opening: "The pod is bound to its node",
    opens: BOUND,
    closes: /SyncLoop \(?ADD|Topology Admit Handler/,
    literals: ["bound pod to node", "SyncLoop ADD"],
    once: true,
    mayEndFirst: true,
    stall: { shows: "heartbeat-lost", slow: "kubelet[ on {node}] took {took} to pick up the pod" },
  },
  {
    name: "volumes",
    opening: "kubelet starts on the pod's volumes",
    opens: /Waiting for volumes to attach and mount|VerifyControllerAttachedVolume started/,
    closes: /All volumes are attached and mounted|^"?RunPodSandbox for|Running pod sandbox|SyncLoop \(PLEG\)/,
    literals: [
      "Waiting for volumes to attach",
      "All volumes are attached",
      "VerifyControllerAttachedVolume started",
      "RunPodSandbox for",
    ],
    once: true,
  },
  {
    name: "sandbox",
    opening: "The runtime is asked for the pod's sandbox",
    opens: /^"?RunPod[Ss]andbox for|Running pod sandbox/,
    closes: /returns sandbox id|Ran pod sandbox/,
    fails: /^"?RunPodSandbox for .* failed, error/,
    literals: ["RunPodSandbox for", "RunPodsandbox for", "pod sandbox"],
    stall: SANDBOX_STALL,
  },
  {
    name: "sandbox",
    opening: "kubelet starts on the pod's sandbox",
    opens: /Creating PodSandbox for pod|Creating sandbox for pod/,
    closes: /Created PodSandbox/,
    fails: /CreatePodSandbox for pod|Error syncing pod|SyncPod exit/,
    literals: ["PodSandbox for pod"],
    stall: SANDBOX_STALL,
  },
  {
    name: "pull",
    opening: "kubelet starts to pull the pod's image",
    opens: new RegExp(event("Pulling")),
    closes: /Successfully pulled image/,
    fails: /Failed to pull image|ErrImagePull/,
    literals: ["Pulling image", "pulled image", "Failed to pull image"],
    once: true,
    stall: {
      shows: "image-failed",
      slow: "Pulling the pod's image took {took}[ on {node}]",
      stuck: "The pull of the pod's image never finished[ on {node}]",
    },
  },
  {
    name: "create",
    opening: "The runtime is asked to create the container",
    opens: /CreateContainer within sandbox|^"?Creating container: /,
    closes: /returns container id|^"?Created container [0-9a-f]{64}/,
    fails: /CreateContainer within sandbox .* failed/,
    literals: ["CreateContainer within sandbox", "Creating container: ", "Created container "],
    stall: {
      shows: "container-not-started",
      slow: "Creating the pod's container took {took}[ on {node}]",
      stuck: "CreateContainer hung[ on {node}]: the container was never created",
    },
  },
  {
    name: "start",
    opening: "The runtime is asked to start the container",
    opens: /^"?StartContainer for|^"?Starting container: /,
    closes: /^"?StartContainer for .* returns successfully|^"?Started container[" ]/,
    fails: /^"?StartContainer for .* failed/,
    literals: ["StartContainer for", "Starting container: ", "Started container"],
    perContainer: true,
    stall: {
      shows: "container-not-started",
      slow: "Starting the pod's container took {took}[ on {node}]",
      stuck: "StartContainer hung[ on {node}]: the container never started",
    },
  },
  {
    name: "start",
    opening: "The container is created",
    opens: new RegExp(event("Created")),
    closes: new RegExp(event("Started")),
    literals: [],
    once: true,
  },
  {
    name: "ready",
    opening: "The container has started",
    opens: new RegExp(`^"?StartContainer for .* returns successfully|${event("Started")}`),
    closes: /probe="readiness" status="ready"|"type":"Ready",(?:"observedGeneration":\d+,)?"status":"True"/,
    literals: [],
    once: true,
  },
  {
    name: "stop",
    opening: "kubelet stops the container",
    opens: /Killing container with a grace period/,
    // kubelet says so only from --v=3.
    closes: /Container exited normally|^StopContainer for \S+ returns successfully/,
    fails: /Container termination failed/,
    literals: ["Killing container with a grace", "Container exited normally", "StopContainer for"],
    once: true,
    perContainer: true,
    stall: { shows: "pod-not-stopping", slow: "Stopping the pod's container took {took}[ on {node}]" },
  },
  {
    name: "exit",
    opening: "The container's process is gone",
    opens: /TaskExit event|received (?:container )?exit event|shim disconnected|Destroyed container: /,
    closes: /\(PLEG\): container finished/,
    literals: ["TaskExit event", "exit event", "shim disconnected", "Destroyed container: ", "container finished"],
    once: true,
    perContainer: true,
    stall: { shows: "pod-not-stopping", slow: "kubelet[ on {node}] noticed the container's exit {took} late" },
  },
];
