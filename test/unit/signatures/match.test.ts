import assert from "node:assert/strict";
import type { SignatureProblem } from "../../../src/model/signature";
import type { Catalogue } from "../../../src/signatures/catalogue";
import { compileCatalogue, type CompileOptions } from "../../../src/signatures/compile";
import { parseSignatureFile, type SignatureFile } from "../../../src/signatures/file";
import { overlay } from "../../../src/signatures/overlay";

type Written = Record<string, unknown>;

function fileOf(signatures: Written[], mute: string[] = []): SignatureFile {
  const complete = signatures.map((signature) => ({ title: "Title", meaning: "Meaning.", ...signature }));
  const file = parseSignatureFile("team.json", JSON.stringify({ version: 1, signatures: complete, mute }));
  assert.deepEqual(file.problems, []);
  return file;
}

function catalogueOf(builtIn: Written[], team = fileOf([]), options: CompileOptions = {}): Catalogue {
  const prepared = fileOf(builtIn).signatures.map(({ signature }) => signature);
  return compileCatalogue(overlay(prepared, [team]), options);
}

function winner(catalogue: Catalogue, message: string, component: string | null = null): string | undefined {
  return catalogue.match(message, component)?.signature.id;
}

suite("matching", () => {
  test("gives the named groups that took part, through any escaping", () => {
    const catalogue = catalogueOf([{ id: "a", pattern: 'volume "(?<name>[^"]+)" <lost>(?: on (?<node>\\S+))?' }]);
    assert.deepEqual(catalogue.match('volume \\\\\\"data\\\\\\" \\u003clost\\u003e', null)?.fields, { name: "data" });
  });

  test("respects unless", () => {
    const catalogue = catalogueOf([{ id: "a", pattern: "no space", unless: "inotify" }]);
    assert.equal(winner(catalogue, "write: no space"), "a");
    assert.equal(winner(catalogue, "inotify: no space"), undefined);
  });

  test("respects components only where the writer is known", () => {
    const catalogue = catalogueOf([{ id: "a", pattern: "wedged", components: ["kubelet"] }]);
    const winners = ["kubelet", "etcd", null].map((component) => winner(catalogue, "wedged", component));
    assert.deepEqual(winners, ["a", undefined, "a"]);
  });

  test("sees both ends of a huge entry", () => {
    const catalogue = catalogueOf([{ id: "a", pattern: "^wedged$" }]);
    const filler = "x".repeat(1_000_000);
    assert.equal(winner(catalogue, `wedged\n${filler}`), "a");
    assert.equal(winner(catalogue, `${filler}\nwedged`), "a");
  });

  test("has a fingerprint that follows the signatures", () => {
    const [first, same, other] = ["wedged", "wedged", "jammed"].map((pattern) => catalogueOf([{ id: "a", pattern }]));
    assert.equal(first?.fingerprint, same?.fingerprint);
    assert.notEqual(first?.fingerprint, other?.fingerprint);
  });
});

suite("of several matches", () => {
  const catalogue = catalogueOf([
    { id: "wrapper", pattern: "could not start the whole thing", priority: -1 },
    { id: "symptom", pattern: "a long and detailed symptom" },
    { id: "cause", pattern: "disk full", role: "cause" },
    { id: "noise", pattern: "nothing to clean up", role: "noise" },
    { id: "special", pattern: "test disk full as planned", role: "noise" },
  ]);

  test("the higher priority wins", () => {
    assert.equal(winner(catalogue, "could not start the whole thing: a long and detailed symptom"), "symptom");
  });

  test("a cause wins over the symptom that wraps it", () => {
    assert.equal(winner(catalogue, "a long and detailed symptom: disk full"), "cause");
  });

  test("a special case wins over the match that it contains", () => {
    assert.equal(winner(catalogue, "test disk full as planned"), "special");
  });

  test("noise loses to any trouble elsewhere in the message", () => {
    assert.equal(winner(catalogue, "could not start the whole thing: nothing to clean up"), "wrapper");
  });
});

suite("a team's file", () => {
  const builtIn = [{ id: "disk-full", pattern: "disk is full", role: "cause" }];

  test("replaces a signature by its id", () => {
    const catalogue = catalogueOf(builtIn, fileOf([{ id: "disk-full", pattern: "out of room" }]));
    assert.equal(winner(catalogue, "disk is full"), undefined);
    assert.equal(winner(catalogue, "out of room"), "disk-full");
  });

  test("mutes one", () => {
    assert.equal(winner(catalogueOf(builtIn, fileOf([], ["disk-full"])), "disk is full"), undefined);
  });

  test("wins at equal priority, even with noise", () => {
    const catalogue = catalogueOf(builtIn, fileOf([{ id: "ours", pattern: "scratch", role: "noise" }]));
    assert.equal(winner(catalogue, "scratch: disk is full"), "ours");
  });

  test("has a runaway pattern stopped and named once, while the rest go on", () => {
    const reports: [SignatureProblem, string][] = [];
    const team = fileOf([
      { id: "runaway", pattern: "stuck (a|aa)+$" },
      { id: "sound", pattern: "stuck a+" },
    ]);
    const catalogue = catalogueOf([], team, { timeLimitMs: 300, onRunaway: (...report) => reports.push(report) });
    const hostile = `stuck ${"a".repeat(200)}!`;
    assert.equal(catalogue.intact, true);
    assert.deepEqual([winner(catalogue, hostile), winner(catalogue, hostile)], ["sound", "sound"]);
    assert.equal(catalogue.intact, false);
    assert.deepEqual(
      reports.map(([{ file, line }, id]) => [file, line, id]),
      [["team.json", 1, "runaway"]],
    );
    assert.match(reports[0]?.[0].message ?? "", /"runaway" was stopped/);
  });
});
