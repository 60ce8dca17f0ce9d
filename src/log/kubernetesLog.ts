import { stripAnsi } from "./ansi";

/** Lines that Kubernetes's programs and their test runners write, and others do not. */
const MARKS = [
  // klog, bare or behind a prefix. C++ programs write the same header, but name no Go file.
  /(^|\s)[IWEF]\d{4} \d\d:\d\d:\d\d\.\d{6} +\d+ [\w.-]+\.go:\d+\] /,
  // The journal of a node's own services.
  /\d (\S+ )?(kubelet|kubenswrapper|hyperkube|crio|k3s|rke2)\[\d+\]: /,
  // A container's log, as the runtime stores it.
  /^\d{4}-\d\d-\d\dT\S+ std(out|err) [FP] /,
  // A container runtime at work for the kubelet. Docker runs containerd too, but never asks it for these.
  /level=\w+ msg="((Run|Stop|Remove)PodSandbox|(Create|Start|Stop|Remove)Container|PullImage|ImageCreate event) /,
  // Kubernetes's JSON format, and etcd's.
  /^\{"ts":[\d.]+,.*"caller":"[^"]+\.go:\d+"/,
  /^\{"level":.*"caller":"(etcdmain|etcdserver|embed|mvcc|rafthttp|v3rpc)\//,
  // Prow's own tools, and Kubernetes's tests.
  /^\{"component":"(entrypoint|clonerefs|initupload|sidecar)"/,
  /^\W*(\[FAIL\] )?(Kubernetes e2e suite|E2eNode Suite )?\W*\[sig-[a-z-]+\] /,
];

const LINES_READ = 200;
const LONGEST_LINE = 2000;
/** Notes that quote a line or two, and a desktop's journal with a stray one, stay below this. */
const LEAST_SHARE = 0.2;

/** Whether the start of a text shows it to be a Kubernetes log, whatever its name. */
export function isKubernetesLog(head: string): boolean {
  const lines = head.split("\n", LINES_READ).filter((line) => line.trim() !== "");
  const marked = lines.filter((line) => {
    const plain = stripAnsi(line.slice(0, LONGEST_LINE));
    return MARKS.some((mark) => mark.test(plain));
  });
  return marked.length >= Math.max(Math.min(3, lines.length), 1, lines.length * LEAST_SHARE);
}
