import assert from "node:assert/strict";
import { templateOf } from "../../../src/log/template";

const SAME: [string, string][] = [
  [
    '"Sync failed" pod="shop/web" node="kind-worker"',
    '"Sync failed" pod="cart-12/db-0" node="ip-10-0-0-7.ec2.internal"',
  ],
  ["dial tcp 10.0.0.7:443: i/o timeout after 1m2.5s", "dial tcp [fd00::7]:6443: i/o timeout after 900µs"],
  [
    'Get \\"https://api:6443/api/v1/nodes/alpha?timeout=10s\\": EOF',
    'Get "https://10.0.0.1/api/v1/nodes/beta?watch=true": EOF',
  ],
  ["since 2026-03-04 10:00:01.5 +0000 UTC m=+1.5", "since 2027-01-01T00:00:00Z"],
  ["condition of node kind-worker is false", "condition of node gke-pool-7f3a is false"],
  ["deleted web-bcdfg", "deleted web-x2x9z"],
  ['sync of "etcd-alpha_kube-system(0a1b)" failed', 'sync of "etcd-beta_kube-system(9f8e)" failed'],
  ["unmounted volumes=[a b]: timed out", "unmounted volumes=[b a]: timed out"],
  ["panic: boom\ngoroutine 1 [running]:", "panic: boom\ngoroutine 9 [select]:"],
];
const DIFFERENT: [string, string][] = [
  ['"Sync failed" err="connection refused"', '"Sync failed" err="no route to host"'],
  ['"Failed" err=<\n\tdisk full\n >', '"Failed" err=<\n\tno such host\n >'],
  ["Failed to watch *v1.Pod", "Failed to watch *v1.Node"],
  [`${"wrapped: ".repeat(100)}disk full`, `${"wrapped: ".repeat(100)}no such host`],
];

suite("templateOf", () => {
  for (const [one, other] of SAME) {
    test(`folds: ${one}`, () => assert.equal(templateOf(one), templateOf(other)));
  }

  for (const [one, other] of DIFFERENT) {
    test(`tells apart: ${one.slice(-40)}`, () => assert.notEqual(templateOf(one), templateOf(other)));
  }

  test("keeps the words of the error", () =>
    assert.equal(
      templateOf('"Probe failed" pod="shop/web-0" err="x509: certificate expired 3h ago"'),
      '"Probe failed" pod="*" err="x509: certificate expired * ago"',
    ));
});
