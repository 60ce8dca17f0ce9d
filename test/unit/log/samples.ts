import type { Level } from "../../../src/model/entry";

export const KLOG = 'E0304 10:00:01.250900     812 sync.go:77] "Sync failed" pod="shop/web-0"';
const KLOG_MESSAGE = '"Sync failed" pod="shop/web-0"';
const FROM_KLOG = { level: "error", source: "sync.go:77", message: KLOG_MESSAGE } as const;
const KUBELET = { host: "node-a", component: "kubelet" };

export interface Reading {
  /** `<clock> <ISO time>`, or `boot <milliseconds>`. */
  time?: string;
  level?: Level;
  host?: string;
  component?: string;
  source?: string;
  message: string;
}

const YEARLESS = "yearless 2000-03-04T10:00:01.250Z";
const ZONELESS = "zoneless 2026-03-04T10:00:01.250Z";
const ABSOLUTE = "absolute 2026-03-04T10:00:01.250Z";
const ISO = "2026-03-04T10:00:01.25Z";

/** A line of each format, and all that is read from it. */
export const SAMPLES: Record<string, [string, Reading]> = {
  klog: [KLOG, { ...FROM_KLOG, time: YEARLESS }],
  "indented klog": [`  ${KLOG}`, { ...FROM_KLOG, time: YEARLESS }],
  "klog with a carriage return": [`${KLOG}\r`, { ...FROM_KLOG, time: YEARLESS }],
  "klog whose message looks like another header": [
    "I0304 10:00:01.250000 1 run.go:9] E0304 09:00:00.000000 1 b.go:2] ERROR: quoted",
    { time: YEARLESS, level: "info", source: "run.go:9", message: "E0304 09:00:00.000000 1 b.go:2] ERROR: quoted" },
  ],
  "dmesg -H, in a new minute": [
    "[Mar 4 10:00] eth0: link is down",
    { time: "yearless 2000-03-04T10:00:00.000Z", component: "kernel", message: "eth0: link is down" },
  ],
  "dmesg -H, within a minute": ["[  +0.000120] eth0: link is up", { component: "kernel", message: "eth0: link is up" }],
  ktesting: [
    "    sync.go:77: W0304 10:00:01.250000] Sync is slow",
    { time: YEARLESS, level: "warning", source: "sync.go:77", message: "Sync is slow" },
  ],
  "an event that a monitor replays": [
    "Mar 04 10:00:01.250 - 30s E clusteroperator/dns is down",
    { time: YEARLESS, level: "error", message: "clusteroperator/dns is down" },
  ],
  "update-alternatives": [
    "update-alternatives 2026-03-04 10:00:01: run with --auto editor",
    { time: "zoneless 2026-03-04T10:00:01.000Z", message: "run with --auto editor" },
  ],
  "colour inside JSON": [
    JSON.stringify({ level: "info", ts: ISO, msg: "\x1b[32m[OK] served\x1b[0m" }),
    { time: ABSOLUTE, level: "info", message: "[OK] served" },
  ],
  "klog JSON info": [
    '{"ts":1772618401250.9,"caller":"a/b.go:3","msg":"Added","v":2,"pods":[{"name":"web-0","namespace":"shop"}]}',
    { time: ABSOLUTE, level: "info", source: "a/b.go:3", message: 'Added pods=["shop/web-0"]' },
  ],
  "klog JSON error": [
    '{"ts":1772618401250.9,"caller":"a/b.go:3","msg":"Failed","err":"no \\"x\\"","node":{"name":"node-a"}}',
    { time: ABSOLUTE, level: "error", source: "a/b.go:3", message: 'Failed err="no \\"x\\"" node="node-a"' },
  ],
  logrus: [
    'time="2026-03-04T11:00:01.250999999+01:00" level=warning msg="stop \\"x\\" failed" error="no \\"y\\""',
    { time: ABSOLUTE, level: "warning", message: 'stop "x" failed error="no \\"y\\""' },
  ],
  "CRI-O": [
    'time="2026-03-04 10:00:01.25Z" level=info msg=up id=7',
    { time: ABSOLUTE, level: "info", message: "up id=7" },
  ],
  "logrus cut in its message": [
    `time="${ISO}" level=fatal msg="cut he`,
    { time: ABSOLUTE, level: "fatal", message: "cut he" },
  ],
  "logfmt in another order": [
    `ts=${ISO} peer="a b" msg="lost" level=error try=2`,
    { time: ABSOLUTE, level: "error", message: 'lost peer="a b" try=2' },
  ],
  "a setting that looks like logfmt": ["time=5s level=3", { message: "time=5s level=3" }],
  "go-kit": [
    `level=warn ts=${ISO} caller=main.go:4 msg="slow"`,
    { time: ABSOLUTE, level: "warning", source: "main.go:4", message: "slow" },
  ],
  "ci-operator": [
    `\x1b[31mERRO\x1b[0m[${ISO}] Step failed`,
    { time: ABSOLUTE, level: "error", message: "Step failed" },
  ],
  "logrus with relative time": ["FATA[0016] no runtime", { level: "fatal", message: "no runtime" }],
  etcd: [
    '{"level":"warn","ts":"2026-03-04T11:00:01.250+0100","caller":"wal/wal.go:8","msg":"slow fdatasync","took":"2s"}',
    { time: ABSOLUTE, level: "warning", source: "wal/wal.go:8", message: 'slow fdatasync took="2s"' },
  ],
  Karpenter: [
    `{"level":"ERROR","time":"${ISO}","logger":"controller","message":"launch failed"}`,
    { time: ABSOLUTE, level: "error", message: 'launch failed logger="controller"' },
  ],
  "zap in seconds": [
    '{"level":"Level(-2)","ts":1772618401.25,"msg":"x"}',
    { time: ABSOLUTE, level: "debug", message: "x" },
  ],
  "JSON cut short": [
    `{"level":"error","ts":"${ISO}","msg":"disk is fu`,
    { time: ABSOLUTE, level: "error", message: "disk is fu" },
  ],
  "JSON that is no log record": ['{"kind":"Status"}', { message: '{"kind":"Status"}' }],
  "zap console": [
    `${ISO}\tERROR\tsetup\tcmd/main.go:5\tno luck\t{"error": "denied"}`,
    { time: ABSOLUTE, level: "error", source: "cmd/main.go:5", message: 'no luck logger="setup" error="denied"' },
  ],
  "zap console, pasted": [`${ISO}    INFO    all is well`, { time: ABSOLUTE, level: "info", message: "all is well" }],
  capnslog: ["2026-03-04 10:00:01.250000 W | wal: slow", { time: ZONELESS, level: "warning", message: "wal: slow" }],
  Calico: [
    "2026-03-04 10:00:01.250 [ERROR][57] ipam.go 12: no block",
    { time: ZONELESS, level: "error", source: "ipam.go:12", message: "no block" },
  ],
  "journal short": [`Mar 04 10:00:02 node-a kubelet[812]: ${KLOG}`, { ...FROM_KLOG, ...KUBELET, time: YEARLESS }],
  "journal short-precise": [
    `Mar 04 10:00:02.000001 node-a containerd[9]: time="${ISO}" level=info msg="up"`,
    { time: ABSOLUTE, level: "info", host: "node-a", component: "containerd", message: "up" },
  ],
  "journal short-iso": [
    `2026-03-04T05:00:01.250000-0500 node-a kubenswrapper[812]: ${KLOG}`,
    { ...FROM_KLOG, ...KUBELET, time: ABSOLUTE },
  ],
  "journal short-full": [
    "Wed 2026-03-04 10:00:01.25 UTC node-a hyperkube[812]: up",
    { ...KUBELET, time: ABSOLUTE, message: "up" },
  ],
  "journal short-full in a local zone": [
    "Wed 2026-03-04 10:00:01.25 CST node-a kubelet[812]: up",
    { ...KUBELET, time: ZONELESS, message: "up" },
  ],
  "journal short-unix": ["1772618401.250000 node-a kubelet[812]: up", { ...KUBELET, time: ABSOLUTE, message: "up" }],
  "journal short-monotonic": [
    "[   12.500000] node-a kubelet[81]: up",
    { ...KUBELET, time: "boot 12500", message: "up" },
  ],
  "journal JSON": [
    JSON.stringify({
      __REALTIME_TIMESTAMP: "1772618401250900",
      PRIORITY: "6",
      _HOSTNAME: "node-a",
      _COMM: "kubelet",
      MESSAGE: KLOG,
    }),
    { ...FROM_KLOG, ...KUBELET, time: ABSOLUTE },
  ],
  "journal JSON with bytes": [
    JSON.stringify({
      __REALTIME_TIMESTAMP: "1772618401250900",
      PRIORITY: "4",
      MESSAGE: [...Buffer.from("\x1b[1mlow\x1b[0m")],
    }),
    { time: ABSOLUTE, level: "warning", message: "low" },
  ],
  "a journal line without its date": [`node-a kubelet[812]: ${KLOG}`, { ...FROM_KLOG, ...KUBELET, time: YEARLESS }],
  "a daemon's name before its line": [`kube-proxy: ${KLOG}`, { ...FROM_KLOG, component: "kube-proxy", time: YEARLESS }],
  "RFC 5424": [`<27>1 ${ISO} node-a kubelet 812 - - ${KLOG}`, { ...FROM_KLOG, ...KUBELET, time: ABSOLUTE }],
  "the kernel in syslog": [
    "Mar  4 10:00:01.25 localhost kernel: [  12.500000] kubelet: page allocation failure",
    { time: YEARLESS, host: "localhost", component: "kernel", message: "kubelet: page allocation failure" },
  ],
  dmesg: ["[   12.500000] eth0: link up", { time: "boot 12500", component: "kernel", message: "eth0: link up" }],
  "dmesg -T": [
    "[Wed Mar  4 10:00:01 2026] Out of memory: Killed process 7 (db)",
    {
      time: "zoneless 2026-03-04T10:00:01.000Z",
      level: "error",
      component: "kernel",
      message: "Out of memory: Killed process 7 (db)",
    },
  ],
  "a serial console": [
    "\r[   12.500000] cloud-init[700]: done\r\r",
    { time: "boot 12500", component: "cloud-init", message: "done" },
  ],
  CRI: [`${ISO} stderr F ${KLOG}`, { ...FROM_KLOG, time: ABSOLUTE }],
  docker: [JSON.stringify({ log: `${KLOG}\n`, stream: "stderr", time: ISO }), { ...FROM_KLOG, time: ABSOLUTE }],
  "kubectl logs with prefix and times": [`[pod/web-0/app] ${ISO} ${KLOG}`, { ...FROM_KLOG, time: ABSOLUTE }],
  audit: [
    JSON.stringify({
      auditID: "a1",
      verb: "delete",
      requestURI: "/api/v1/nodes/n",
      user: { username: "bot" },
      responseStatus: { code: 403 },
      stageTimestamp: ISO,
    }),
    {
      time: ABSOLUTE,
      level: "warning",
      component: "kube-apiserver",
      message: 'audit verb="delete" URI="/api/v1/nodes/n" resp=403 user="bot" auditID="a1"',
    },
  ],
  "bootstrap.py's stderr": ["W0304 10:00:01.250] + make all", { time: YEARLESS, message: "+ make all" }],
  "kubetest behind bootstrap.py": [
    "W0304 10:00:09.000] 2026/03/04 10:00:01.25 process.go:155: Step done",
    { time: ZONELESS, source: "process.go:155", message: "Step done" },
  ],
  "four layers": [
    `I0304 11:00:00.000] ${ISO} stdout F Mar 04 10:00:02 node-a kubelet[812]: ${KLOG}`,
    { ...FROM_KLOG, ...KUBELET, time: ABSOLUTE },
  ],
  e2e: ["Mar  4 10:00:01.250: FAIL: no pods", { time: YEARLESS, level: "error", message: "no pods" }],
  "a Ginkgo step": ["  STEP: waiting @ 03/04/26 10:00:01.25", { time: ZONELESS, message: "STEP: waiting" }],
  "a Ginkgo failure": [
    "  [FAILED] in [It] - a.go:3 @ 03/04/26 10:00:01",
    { time: "zoneless 2026-03-04T10:00:01.000Z", level: "error", message: "[FAILED] in [It] - a.go:3" },
  ],
  "go test -json": [
    JSON.stringify({ Time: ISO, Action: "output", Test: "TestCart", Output: "--- FAIL: TestCart (0.1s)\n" }),
    { time: ABSOLUTE, level: "error", message: "--- FAIL: TestCart (0.1s)" },
  ],
  "a dumped event": [
    "I0304 10:09:00.000000 7 dump.go:53] At 2026-03-04 10:00:01.25 +0000 UTC - event for web-0: {kubelet node-a} Unhealthy: no answer",
    { ...KUBELET, time: ABSOLUTE, level: "warning", source: "dump.go:53", message: "Unhealthy: no answer" },
  ],
  "a dumped event with Go's zero time": [
    "Mar  4 10:00:01.250: INFO: At 0001-01-01 00:00:00 +0000 UTC - event for web-0: {default-scheduler } Scheduled: ok",
    { time: YEARLESS, level: "info", component: "default-scheduler", message: "Scheduled: ok" },
  ],
  "a described event": [
    "  Warning  BackOff  3s (x2 over 1m)  kubelet, node-a  Back-off restarting",
    { ...KUBELET, level: "warning", message: "BackOff: Back-off restarting" },
  ],
  "a listed event": [
    "shop   27s   Warning   FailedMount   pod/web-0   no volume",
    { level: "warning", message: "FailedMount: no volume" },
  ],
  "a Kubernetes build script": [
    "!!! [0304 10:00:01] Call tree:",
    { time: "yearless 2000-03-04T10:00:01.000Z", level: "error", message: "!!! [0304 10:00:01] Call tree:" },
  ],
  Jenkins: ["10:00:01  panic: boom", { level: "fatal", message: "panic: boom" }],
  "docker build": ["#8 12.3 error: no space", { level: "error", message: "error: no space" }],
  CoreDNS: ["[ERROR] plugin/errors: timeout", { level: "error", message: "[ERROR] plugin/errors: timeout" }],
  "an impossible date": ["E1345 10:00:01.000000 1 a.go:1] x", { level: "error", source: "a.go:1", message: "x" }],
  "a sentence after a date": [
    "2026-03-04T10:00:01.25+00:00 Setup failed: no key",
    { time: ABSOLUTE, message: "Setup failed: no key" },
  ],
  "a field that looks like a process": [
    "invalid containers[1]: no image",
    { message: "invalid containers[1]: no image" },
  ],
  "plain text": ["  0 errors found", { message: "  0 errors found" }],
};
