import assert from "node:assert/strict";
import { compileCatalogue } from "../../../src/signatures/compile";
import { parseSignatureFile } from "../../../src/signatures/file";
import { overlay } from "../../../src/signatures/overlay";
import { builtInCatalogue } from "../../support/run";

function check(expected: Record<string, string | undefined>): void {
  const actual = Object.keys(expected).map((line) => [line, builtInCatalogue().match(line, null)?.signature.id]);
  assert.deepEqual(Object.fromEntries(actual), expected);
}

suite("an errno", () => {
  test("is a diagnosis where the call fits it", () =>
    check({
      "tar: bin/shop: Cannot write: No space left on device": "disk-full",
      "copy /proc/cpuinfo: write /var/tmp/out: no space left on device": "disk-full",
      "write /src/pkg/bpf/sys/a.o: no space left on device": "disk-full",
      "write /proc/41/root/data/a: no space left on device": "disk-full",
      "read /sys/a: done\nwrite failed: No space left on device": "disk-full",
      "cp: error reading '/data/a': Input/output error": "disk-io-error",
      "fork/exec /usr/bin/runc: cannot allocate memory": "allocation-failed",
      "open /sys/fs/cgroup/cpu.stat: too many open files": "descriptors-exhausted",
    }));

  test("blames no disk and no memory when a kernel file or call returns it", () =>
    check({
      "runc: mkdir /sys/fs/cgroup/memory/shop: cannot allocate memory": "cgroup-limit-reached",
      'write "/sys/fs/cgroup/cpuset/shop/tasks": No space left on device': "cgroup-limit-reached",
      "write /sys/class/net/eth1/device/sriov_numvfs: no space left on device": undefined,
      "semget(5432001, 17, 03600) failed: No space left on device": undefined,
      "read /dev/ptmx: input/output error": undefined,
      "read /proc/41/mem: input/output error": undefined,
      "tcsetattr: Input/output error": undefined,
    }));

  test("is no cause when its writer ignores it", () =>
    check({
      "Failed to read /var/lib/seed, ignoring: Input/output error": "error-ignored",
      "Failed to adjust the timer slack, ignoring: Read-only file system": "error-ignored",
      "could not cache the list (ignored): write /tmp/a: no space left on device": undefined,
      "open /etc/motd: too many open files, continuing anyway": undefined,
    }));

  test("in a team's own signature matches as written", () => {
    const own = "version: 1\nsignatures: [{ id: eio, title: EIO, pattern: input/output error, meaning: Ours. }]";
    const catalogue = compileCatalogue(overlay([], [parseSignatureFile("own.yaml", own)]));
    assert.equal(catalogue.match("read /dev/ptmx: input/output error", null)?.signature.id, "eio");
  });
});
