import assert from "node:assert/strict";
import { join } from "node:path";
import { assertionOf } from "../../../src/analysis/source/assertion";
import { statementsIn } from "../../../src/library/source/statement";
import type { FoundSource } from "../../../src/model/source";
import { serve } from "../../support/bucketServer";
import { assertRefused, prowlens, prowlensJson } from "../../support/cli";
import { indexFixture, writeFixture } from "../../support/run";

const COMMIT = "9f2c1d0a7b3e55";
const STARTED = `//- started.json\n{"timestamp": 1772359200, "job-version": "v1.35.0-alpha.1.204+${COMMIT}"}`;
const LOG = "artifacts/node-b/kubelet.log";
const PROBER = 'package prober\n\nfunc probe() {\n\tlogger.V(1).Info("Probe failed", "pod", pod)\n}';
const NAMESAKE = 'package volume\n\nfunc probe() {\n\tklog.Infof("Probing %s", plugin)\n}';

suite("from a log line to its code", () => {
  const run = writeFixture(
    `\n${STARTED}\n//- ${LOG}\nI0301 10:00:01.000000 81 prober.go:4] "Probe failed" pod="shop/web-0"\nplain`,
  );
  const find = (more: string[], options = {}): Promise<FoundSource> =>
    prowlensJson(["source", run, `${LOG}:1`, ...more], options);

  test("a statement is checked against the message", () => {
    const fits = (code: string, message: string, line = 1): string =>
      statementsIn(code, { line, message })
        .map((found) => `${found.fit} ${found.line}`)
        .join();
    assert.equal(fits('klog.InfoS("Pod was \\"lost\\"", "pod", p)', '"Pod was \\"lost\\"" pod="a"'), "exact 1");
    assert.equal(fits('klog.Errorf(\n"sync of %q failed: %v\\n", key, err)', 'sync of "a/b" failed: EOF'), "exact 1");
    assert.equal(fits('\n\nt.Fatalf("got %d carts", n)', "got 3 carts"), "moved 3");
    assert.equal(fits('klog.InfoS("Probe", "pod", p)', '"Probe failed" pod="a"'), "name 1");
    assert.equal(fits('klog.Infof("%s: %v", a, b)', "any: thing"), "name 1");
    assert.equal(fits('// klog.Info("Probe failed")', '"Probe failed"', 9), "");
  });

  test("the module that one is in gives the namesake that logs the message", async () => {
    const cwd = writeFixture(
      `\n//- go.mod\n//- pkg/kubelet/prober/prober.go\n\n${PROBER}\n//- pkg/volume/prober.go\n${NAMESAKE}`,
    );
    const { isSure, candidates } = await find(["--offline"], { cwd: join(cwd, "pkg/volume") });
    const found = candidates.map(({ path, line, fit }) => [path.slice(path.indexOf("pkg")), line, fit]);
    assert.deepEqual([isSure, found], [true, [[join("pkg/kubelet/prober/prober.go"), 5, "moved"]]]);
  });

  test("two that fit are both offered", async () => {
    const checkout = writeFixture(`\n//- a/prober.go\n${PROBER}\n//- b/prober.go\n${PROBER}`);
    const { isSure, candidates } = await find(["--offline", "--checkout", checkout]);
    assert.deepEqual([isSure, candidates.length], [false, 2]);
  });

  test("without a checkout, GitHub is read at the run's commit", async () => {
    const files = { "pkg/kubelet/prober.go": NAMESAKE, "pkg/kubelet/prober/prober.go": PROBER, "pkg/other.go": "" };
    const tree = Object.keys(files).map((path, sha) => ({ path, type: "blob", sha: String(sha) }));
    const github = await serve(({ url = "" }, response) => {
      const blob = Object.values(files)[Number(/blobs\/(\d)/.exec(url)?.[1])];
      if (url === `/repos/kubernetes/kubernetes/git/trees/${COMMIT}?recursive=1`)
        return response.end(JSON.stringify({ tree }));
      return blob ? response.end(JSON.stringify({ content: btoa(blob) })) : response.writeHead(404).end();
    });
    try {
      const { isSure, candidates } = await find([], { env: { GITHUB_API_URL: github.url, GITHUB_TOKEN: "" } });
      const url = `https://github.com/kubernetes/kubernetes/blob/${COMMIT}/pkg/kubelet/prober/prober.go#L4`;
      assert.deepEqual([isSure, candidates.map((one) => one.url)], [true, [url]]);
      const refused = await find([], { env: { GITHUB_API_URL: `${github.url}/none`, GITHUB_TOKEN: "" } });
      assert.match(refused.notes.join(), /kubernetes\/kubernetes could not be read: GitHub does not have that/);
    } finally {
      await github.close();
    }
  });

  test("a line with no header is refused", async () => {
    assertRefused(await prowlens(["source", run, "started.json:1", "--offline"]), /does not name the Go file/);
  });

  test("a draft links a spec's failing assertion", async () => {
    const log = `//- build-log.txt
• [FAILED] [3.000 seconds]
[sig-node] Pods [It] should start
k8s.io/kubernetes/test/e2e/node/pods.go:40

  [FAILED] Expected 1 to equal 2
  In [It] at: k8s.io/kubernetes/test/e2e/node/pods.go:57 @ 03/01/26 10:00:03.000
------------------------------`;
    const { stdout } = await prowlens(["triage", writeFixture(`\n${STARTED}\n${log}`), "--markdown"]);
    const url = `https://github.com/kubernetes/kubernetes/blob/${COMMIT}/test/e2e/node/pods.go#L57`;
    assert.ok(stdout.includes(`It failed at [\`pods.go:57\`](${url}).`), stdout);
  });

  test("a Go test's assertion lies in its package", async () => {
    const log =
      "--- FAIL: TestSync (0.10s)\n    sync_test.go:31: got 2 pods, want 1\nFAIL\nFAIL\tk8s.io/kubernetes/pkg/kubelet\t0.2s";
    const index = await indexFixture(`\n${STARTED}\n//- build-log.txt\n${log}`);
    const [failure] = index.failures;
    assert.equal(failure && assertionOf(index, failure)?.url.split(COMMIT)[1], "/pkg/kubelet/sync_test.go#L31");
  });
});
