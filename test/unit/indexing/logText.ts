import fc from "fast-check";
import { at, cri, journal, klog, logrus } from "./support";

const UID = "11111111-aaaa-4bbb-8ccc-000000000001";
const SANDBOX = "a1".repeat(32);

const message = fc.constantFrom(
  '"Housekeeping" took="6ms"',
  '"Housekeeping" größe=1',
  '"Status" diff=<',
  '"SyncLoop ADD" source="api" pods=["shop/web-0"]',
  `"Error syncing pod, skipping" err="oops\\nfailed" pod="shop/web-1" podUID="${UID}"`,
  `"Lost cgroup" pod="shop/db" path="/kubepods-pod${UID.replaceAll("-", "_")}.slice"`,
  `RunPodSandbox for &PodSandboxMetadata{Name:web-0,Uid:${UID},Namespace:shop,Attempt:0,} returns sandbox id "${SANDBOX}"`,
  "write /var/lib/x: no space left on device",
  "write /var/lib/x: no space \x1b[1mleft on device",
  "At 2026-01-02 09:00:00 +0000 UTC - event for web-0: {kubelet node-c} Failed: no",
  " indented",
  "",
);

const other = fc.constantFrom(
  "\tvalue",
  " >",
  "",
  "plain text",
  "panic: oops",
  "goroutine 1 [running]:",
  "-- Reboot --",
  "  indented text",
  "Error: it broke",
  "Trace[12]: step",
  "} end of a structure",
  "main.run(0x1)",
  "[   12.345678] eth0: link up",
  "stress invoked oom-killer: order=0",
  "Killed process 812 (stress)",
  "  STEP: Creating a pod @ 01/02/26 10:00:01.25",
  "  I0102 10:00:02.000000      81 wait.go:7] waiting",
  "Jan  2 10:00:03.123: INFO: waiting",
  "2026/01/02 10:00:04 main.go:7: plain Go",
  "2026-01-02T10:00:05.000Z\tERROR\tsetup\tit broke",
  "2026-01-02T10:00:05.000Z 2026-01-02T10:00:06.000Z two times",
  "INFO[2026-01-02T10:00:07Z] Running step",
  '{"level":"warn","ts":"2026-01-02T10:00:08.000Z","caller":"a.go:1","msg":"apply request took too long","took":"2s"}',
  '{"log":"E0102 10:00:00.000000      81 main.go:7] in Docker\\n","stream":"stderr","time":"2026-01-02T10:00:09Z"}',
  ...[200, 429, 500].map(
    (code) =>
      `{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Request","auditID":"${UID}","stage":"ResponseComplete",` +
      `"requestURI":"/api/v1/namespaces/shop/pods/web-0","verb":"get","responseStatus":{"metadata":{},"code":${code}},` +
      '"stageTimestamp":"2026-01-02T10:00:10.123456Z"}',
  ),
  '{"ts":1767348000123.4,"caller":"a.go:1","msg":"json","v":0}',
  "I0230 25:00:00.000000      81 main.go:7] no such hour",
  "I0229 10:00:00.000000      81 main.go:7] leap day",
  "W0703 22:00:00.000000 1234567 main.go:7] half a year away",
  'time="2026-01-02 12:00:00.5+02:00" level=error msg="zoned" id=1',
  'time="2026-01-02T10:00:00Z" level=info msg="write: no space left" on device',
);

const second = fc.oneof(
  fc.integer({ min: 0, max: 40 }),
  fc.integer({ min: 0, max: 4e6 }).map((ms) => ms / 1000),
);

const payload = (time: number): fc.Arbitrary<string> =>
  fc.oneof(
    { weight: 6, arbitrary: fc.tuple(message, fc.constantFrom(..."IIIIWEF")).map((args) => klog(time, ...args)) },
    {
      weight: 2,
      arbitrary: fc
        .tuple(message, fc.constantFrom("info", "debug", "warning", "error", "fatal"))
        .map((args) => logrus(time, ...args)),
    },
    { weight: 6, arbitrary: other },
  );

const carriers: ((time: number, text: string) => string)[] = [
  (_, text) => text,
  (time, text) => journal(time, "node-a kubelet[81]", text),
  (time, text) => journal(time, "node-b kubenswrapper[9]", text),
  (time, text) => journal(time, "ERROR odd!unit", text),
  cri,
  (time, text) => `${new Date(at(time)).toISOString()} stderr P ${text}`,
  (time, text) => `${new Date(at(time)).toISOString()} stdout F ${text}`,
];

/** Overwrites one character of the header, or cuts the line there. */
const damage = fc.option(fc.tuple(fc.nat(95), fc.constantFrom(..."09 :.]-x\t\ré", "\n")), { freq: 2 });

const line = (usual: number): fc.Arbitrary<string> =>
  fc
    .tuple(
      second,
      fc.oneof({ weight: 5, arbitrary: fc.constant(usual) }, fc.nat(carriers.length - 1)),
      damage,
      fc.nat(3),
    )
    .chain(([time, carrier, harm, luck]) =>
      payload(time).map((text) => {
        const whole = carriers[carrier]?.(time, text) ?? text;
        // The byte loop counts an audit event by four of its fields, and does not check the JSON between them.
        const mayHarm = luck === 0 && (!text.includes("audit.k8s.io") || harm?.[1] === "\n");
        return harm && mayHarm ? whole.slice(0, harm[0]) + harm[1] + whole.slice(harm[0] + 1) : whole;
      }),
    );

/** Logs that mostly keep to one format, with other formats, further lines and damage in between. */
export const logText: fc.Arbitrary<string> = fc
  .tuple(fc.constantFrom(0, 1, 4), fc.constantFrom("\n", "\r\n"), fc.boolean())
  .chain(([usual, lineEnd, isCut]) =>
    fc
      .array(line(usual), { maxLength: 60, size: "max" })
      .map((lines) => [klog(0, "Starting"), ...lines, ...(isCut ? [] : [""])].join(lineEnd)),
  );
