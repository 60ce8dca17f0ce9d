import assert from "node:assert/strict";
import type { Catalogue } from "../../../src/signatures/catalogue";
import { problemsOf } from "../../../src/signatures/check";
import { compileCatalogue } from "../../../src/signatures/compile";
import { draftSignature, EMPTY_SIGNATURE_FILE } from "../../../src/signatures/draft";
import { parseSignatureFile } from "../../../src/signatures/file";
import { overlay } from "../../../src/signatures/overlay";
import { builtInFiles } from "../../support/catalogue";
import { indexFixture } from "../../support/run";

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

  test("never takes the id of another, which it would switch off", () => {
    const start = "the widget store could not be opened because it is";
    const messages = [`${start} locked`, `${start} full`, `${start} gone`, `${start} gone`, "磁盘已满", "连接被拒绝"];
    let text = EMPTY_SIGNATURE_FILE;
    const read = () => parseSignatureFile("team.yaml", text);
    const ids = () => read().signatures.map(({ signature }) => signature.id);
    for (const message of [...messages, ...messages]) text += draftSignature(message, (id) => ids().includes(id));
    assert.deepEqual([read().problems, new Set(ids()).size], [[], 2 * messages.length]);
  });

  test("of a message without spaces or ASCII finds its repeats in a run, at any level", async () => {
    const catalogue = catalogueDraftedFrom("连接数据库10.0.0.1:5432失败，已重试3次");
    const line = "I0301 10:00:00.000000 9 x.go:1] 连接数据库10.0.0.27:5432失败，已重试12次";
    const index = await indexFixture(`//- node-a/kubelet.log\n${line}`, { catalogue });
    assert.deepEqual(
      (await index.readEpisodes()).map(({ signature }) => signature),
      ["new-signature"],
    );
  });

  test("is valid and matches its own line, whatever that holds", () => {
    const examples = builtInFiles().flatMap(({ signatures }) => signatures.flatMap(({ matches }) => matches));
    const awkward = [
      "it's (a+)+ [broken]: #1 \\d {x}",
      "first line\nsecond line",
      "10.0.0.1:443 0x1f",
      "true",
      "ошибка disk",
      "ошибка записи",
      "磁盘已满",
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
