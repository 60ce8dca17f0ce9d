const klog = (level: string, message: string): string => `${level}0304 10:00:01.000000 812 a.go:7] ${message}`;
const NEXT = klog("I", "next");

/** Lines as a program prints them, and how many of them each entry takes. */
export const RECORDS: Record<string, [string[], number[]]> = {
  "a multi-line value": [
    [
      klog("E", '"Failed" out=<'),
      `\t${klog("F", "quoted")}`,
      "",
      "\t> prompt",
      " > err=<",
      "\tERROR: no",
      ' > pod="a/b"',
      "bye",
    ],
    [7, 1],
  ],
  "a multi-line value that is cut": [
    [klog("E", '"Failed" out=<'), "\tone", NEXT],
    [2, 1],
  ],
  "an API server trace": [
    [
      klog("I", 'Trace[42]: "Get" (total time: 900ms):'),
      'Trace[42]: ---"Done" 900ms',
      "Trace[42]: [0.9s] [0.9s] END",
      NEXT,
    ],
    [3, 1],
  ],
  "a health check": [
    [klog("I", "readyz failed"), "[+]ping ok", "[-]etcd failed: reason withheld", "readyz check failed", NEXT],
    [4, 1],
  ],
  "a printed structure": [
    [klog("I", "got {"), '  "a": 1', "}", "done"],
    [3, 1],
  ],
  "a panic": [
    [
      "panic: nil map [recovered]",
      "\tpanic: nil map",
      "[signal SIGSEGV: segmentation violation code=0x1]",
      "",
      "goroutine 7 [running]:",
      "example.com/shop/cart.(*Cart).Add(0xc000010000, {0x1, 0x2})",
      "\t/src/cart/cart.go:12 +0x1d",
      "main.main()",
      "\t/src/main.go:5 +0x2",
      "created by testing.(*T).Run in goroutine 1",
      "\t/go/src/testing/testing.go:9 +0x3",
      "exit status 2",
    ],
    [11, 1],
  ],
  "the stacks after a fatal line": [
    [klog("F", "lost"), "goroutine 1 [running]:", "main.run(...)", "\t/a.go:1", "", "goroutine 2 [select]:", NEXT],
    [6, 1],
  ],
  "zap's stack": [
    [
      "2026-03-04T10:00:01Z\tERROR\tfailed",
      "example.com/shop/cart.(*Cart).Add",
      "\t/src/cart.go:12",
      "runtime.main",
      "\t/proc.go:2",
      NEXT,
    ],
    [5, 1],
  ],
  "a Python traceback": [
    [
      "Traceback (most recent call last):",
      '  File "a.py", line 1, in <module>',
      "    run()",
      "KeyError: 'zone'",
      "  retrying",
    ],
    [4, 1],
  ],
  "a Java stack": [
    ["java.io.IOException: closed", "\tat org.shop.Cart.add(Cart.java:3)", "\t... 2 more", "done"],
    [3, 1],
  ],
  "an OOM report": [
    [
      "db invoked oom-killer: gfp_mask=0xcc0(GFP_KERNEL), order=0",
      "Tasks state (memory values in pages):",
      "[    701]     0   701   243   1   28672   0   -998 pause",
      "oom-kill:constraint=CONSTRAINT_MEMCG,task=db,pid=702",
      "Memory cgroup out of memory: Killed process 702 (db) total-vm:9kB",
      "eth0: link up",
    ],
    [5, 1],
  ],
  "a hung task": [
    ["INFO: task db:702 blocked for more than 120 seconds.", "Call Trace:", " schedule+0x2d/0x70", "eth0: link up"],
    [3, 1],
  ],
  "a test's message below a log line": [
    [
      "2026/03/04 10:00:01 serving",
      "    cart_test.go:12: got 1, want 2",
      klog("I", "x"),
      "    --- PASS: TestCart/empty",
    ],
    [1, 1, 1, 1],
  ],
  "a build log": [
    [
      "  STEP: waiting @ 03/04/26 10:00:01.2",
      "    still waiting",
      "error: no pods",
      "  because",
      klog("I", "x"),
      "plain",
      klog("I", "y"),
      "  [FAILED] no",
    ],
    [1, 1, 1, 1, 1, 1, 1, 1],
  ],
  "an e2e error with its details": [
    [`  ${klog("I", "Unexpected error: ")}`, "      <*errors.errorString>: ", "      timed out", "  done"],
    [3, 1],
  ],
};
