import assert from "node:assert/strict";
import type { Catalogue } from "../../../src/signatures/catalogue";
import { problemsOf } from "../../../src/signatures/check";
import { compileCatalogue } from "../../../src/signatures/compile";
import { draftSignature, EMPTY_SIGNATURE_FILE } from "../../../src/signatures/draft";
import { parseSignatureFile } from "../../../src/signatures/file";
import { overlay } from "../../../src/signatures/overlay";
import { builtInFiles } from "../../support/catalogue";

function catalogueDraftedFrom(message: string): Catalogue {
  const file = parseSignatureFile("team.yaml", EMPTY_SIGNATURE_FILE + draftSignature(message));
  assert.deepEqual(problemsOf([], [file]), [], message);
  return compileCatalogue(overlay([], [file]));
}

suite("a drafted signature", () => {
  test("matches the line's repeats, and no other message", () => {
    const catalogue = catalogueDraftedFrom(
      '"Widget sync stalled" pod="shop/web-1" attempt=3 err="lock \\"a\\" is held"',
    );
    const match = catalogue.match('"Widget sync stalled" pod="bank/db" attempt=12 err="lock \\"b\\" is held"', null);
    assert.equal(match?.signature.id, "widget-sync-stalled-lock-is-held");
    assert.equal(catalogue.match('"Widget sync finished" pod="shop/web-1" attempt=3', null), undefined);
  });

  test("is valid and matches its own line, whatever that holds", () => {
    const examples = builtInFiles().flatMap(({ signatures }) => signatures.flatMap(({ matches }) => matches));
    const awkward = [
      "it's (a+)+ [broken]: #1 \\d {x}",
      "first line\nsecond line",
      "10.0.0.1:443 0x1f",
      "true",
      "ошибка disk",
    ];
    for (const message of [
      ...awkward,
      `long ${"word ".repeat(500)}`,
      ...examples.filter((_, index) => index % 4 === 0),
    ]) {
      assert.ok(catalogueDraftedFrom(message).match(message, null), message);
    }
  });
});
