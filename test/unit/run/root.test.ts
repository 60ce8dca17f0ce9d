import assert from "node:assert/strict";
import path from "node:path";
import { findRunRoot } from "../../../src/run/root";
import { folderOf } from "../../support/folders";

/** The file that the user opens is marked with `$0`. */
async function check(paths: string[], expected: string): Promise<void> {
  const top = folderOf(Object.fromEntries(paths.map((file) => [file.replace("$0", ""), ""])));
  const opened = paths.find((file) => file.startsWith("$0"))?.slice(2) ?? "";
  assert.equal(await findRunRoot(path.join(top, opened)), path.join(top, expected));
}

suite("finding a run's root", () => {
  test("climbs from a node's log to Prow's metadata", () =>
    check(["job/1/started.json", "$0job/1/artifacts/node-a/kubelet.log", "job/2/started.json"], "job/1"));

  test("needs only a build log", () => check(["$0run/build-log.txt", "run/notes.txt"], "run"));

  test("takes a nested finished.json for a step's", () =>
    check(
      ["run/finished.json", "run/artifacts/e2e/test/finished.json", "$0run/artifacts/e2e/test/build-log.txt"],
      "run",
    ));

  test("keeps apart a run that was saved inside another's folder", () =>
    check(["red/build-log.txt", "$0red/green/build-log.txt"], "red/green"));

  test("climbs through a job's own tmp folder", () =>
    check(["run/started.json", "$0run/artifacts/suite/tmp/etcd.log"], "run"));

  test("leaves a lone file in Downloads alone, whatever lies beside it", () =>
    check(["Downloads/build-log.txt", "Downloads/containerd.log", "$0Downloads/kubelet.log"], "Downloads/kubelet.log"));

  test("does not take Downloads for the run around an artifacts folder", () =>
    check(["Downloads/build-log.txt", "$0Downloads/artifacts/node-a/kubelet.log"], "Downloads/artifacts"));

  test("does not take a source checkout for a run", () =>
    check(["repo/.git/HEAD", "$0repo/build-log.txt"], "repo/build-log.txt"));

  test("finds a kind export", () => check(["x/kind-version.txt", "$0x/kind-worker/pods/a_b_c/d/0.log"], "x"));

  test("finds a must-gather", () => check(["mg/timestamp", "$0mg/namespaces/dns/pods/p/c/c/logs/current.log"], "mg"));

  test("finds a folder of node folders", () => check(["$0x/node-a/kubelet.log", "x/node-b/kubelet.log"], "x"));

  test("stops at a node's folder that has no fellows", () =>
    check(["$0x/node-a/kubelet.log", "x/taxes/a.txt"], "x/node-a"));

  test("takes a folder of several components' logs", () => check(["$0bug/kubelet.log", "bug/containerd.log"], "bug"));

  test("leaves other logs alone", () => check(["$0app/server.log", "app/client.log"], "app/server.log"));
});
