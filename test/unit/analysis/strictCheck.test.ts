import assert from "node:assert/strict";
import type { Cause, FailureSummary } from "../../../src/model/answers";
import { folderOf } from "../../support/folders";
import { judge, type Truth } from "../../support/truth";

suite("the strict check of the score", () => {
  const root = folderOf({
    "kubelet.log": "10:00:01 disk full\n10:00:02 bad image\n10:00:03 disk full\n10:00:04 evicted\n",
  });
  const line = (line: number) => ({ file: "kubelet.log", line, time: null, text: "", signature: null, why: "" });
  const failure = (test: string): FailureSummary => ({
    test,
    kind: "test",
    flaky: false,
    message: "",
    at: null,
    attempts: [],
  });
  const truth: Truth = {
    run: "job/1",
    test: "second",
    fault: "The disk fills",
    node: "a-worker",
    pod: null,
    symptom: { file: "build-log.txt", line: 1 },
    bestCause: line(1),
    cause: [{ file: "kubelet.log", from: 1, to: 1 }],
    diagnosis: "disk",
    links: [],
    decoys: [line(2)],
  };
  const right: Cause = {
    title: "The Disk is full",
    signature: null,
    confidence: "high",
    node: "a-worker",
    pod: null,
    owner: null,
    explains: [1],
    evidence: [line(1), line(4)],
    next: null,
  };
  const faults = (causes: Partial<Cause>[], label: Partial<Truth> = {}) =>
    Object.keys(
      judge(
        root,
        { ...truth, ...label },
        { failures: [failure("first"), failure("second")], causes: causes.map((cause) => ({ ...right, ...cause })) },
      ).faults,
    );

  test("takes the first cause that explains the labelled failure", () => {
    assert.deepEqual(faults([{ title: "Other", explains: [0] }, {}]), []);
    assert.deepEqual(faults([{ title: "Other" }, {}]), ["title"]);
    assert.deepEqual(faults([{ explains: [0] }]), ["cause"]);
  });

  test("wants a cause line or its repeat as the root, and no decoy", () => {
    assert.deepEqual(faults([{ evidence: [line(3)] }]), []);
    assert.deepEqual(faults([{ evidence: [line(4), line(1)] }]), ["root"]);
    assert.deepEqual(faults([{ evidence: [line(1), line(2)] }]), ["decoy"]);
  });

  test("wants the worker that was struck, and none otherwise", () => {
    assert.deepEqual(faults([{ node: null }]), ["node"]);
    assert.deepEqual(faults([{ node: null }], { otherNodes: [null] }), []);
    assert.deepEqual(faults([{}], { node: null }), ["node"]);
    assert.deepEqual(faults([{ node: null }], { node: "a-control-plane" }), []);
  });

  test("wants no cause of a healthy run, and needs none for a wrong test", () => {
    assert.deepEqual(faults([], { symptom: null }), []);
    assert.deepEqual(faults([{}], { symptom: null }), ["cause"]);
    assert.deepEqual(faults([], { fault: "none-infrastructure" }), []);
    assert.deepEqual(faults([{ evidence: [line(4)] }], { fault: "none-infrastructure" }), ["root"]);
  });
});
