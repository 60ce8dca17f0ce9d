import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { problemsOf } from "../../../src/signatures/check";
import { compileCatalogue } from "../../../src/signatures/compile";
import { parseSignatureFile } from "../../../src/signatures/file";
import { overlay } from "../../../src/signatures/overlay";
import { builtInSignatures } from "../../support/catalogue";

const released = readFileSync(join(__dirname, "../../fixtures/released/signature-ids.txt"), "utf8").trim().split(/\s+/);

function fileNaming(ids: string[]): ReturnType<typeof parseSignatureFile> {
  const own = { id: "own", title: "Own", pattern: "widget jammed", meaning: "Ours.", explains: ids, endedBy: ids };
  return parseSignatureFile("own.json", JSON.stringify({ version: 1, signatures: [own], mute: ids }));
}

suite("a team's file that names built-in signatures", () => {
  test("loads without a problem for every released id", () => {
    assert.deepEqual(problemsOf(builtInSignatures(), [fileNaming(released)]), []);
  });

  test("still works if one is gone, and is told which", () => {
    const rest = builtInSignatures().filter(({ id }) => id !== "disk-full");
    const file = fileNaming(["disk-full"]);
    assert.equal(compileCatalogue(overlay(rest, [file])).match("widget jammed", null)?.signature.id, "own");
    assert.deepEqual(
      problemsOf(rest, [file]).map(({ message }) => message.includes('"disk-full"')),
      [true, true, true],
    );
  });
});
