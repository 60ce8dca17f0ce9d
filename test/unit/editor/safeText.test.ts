import assert from "node:assert/strict";
import fc from "fast-check";
import { commandLink, inert, markdownCode, markdownProse, markdownText } from "../../../src/editor/shell/safeText";

const SEED = { seed: 20260105 };
const markup = fc.string({ unit: fc.constantFrom(..."$([])<>`*_%\\:/.a \n\u001b\u202e") });

suite("Text from a log", () => {
  test("holds no icon, link or control character once it is inert", () => {
    fc.assert(
      fc.property(markup, (text) => assert.doesNotMatch(inert(text), /\$\(|\]\(|\p{Cc}|\u202e/u)),
      SEED,
    );
  });

  test("has no unescaped punctuation in Markdown", () => {
    fc.assert(
      fc.property(markup, (text) => assert.match(markdownText(text).replace(/\\./g, ""), /^[a ]*$/)),
      SEED,
    );
  });

  test("cannot close its own code span", () => {
    assert.equal(markdownCode("a `` b"), "``` a `` b ```");
  });

  test("keeps the code spans of a signature's prose, and nothing else", () => {
    assert.equal(markdownProse("Run `ls *` or [go](x)"), "Run ` ls * ` or \\[go\\]\\(x\\)");
  });

  test("reaches a command unchanged, though VS Code decodes the link twice", () => {
    fc.assert(
      fc.property(markup, (file) => {
        const query = /\(command:prowlens\.open\?([^\s()]*) /.exec(commandLink("Open", "prowlens.open", [file]))?.[1];
        assert.deepEqual(JSON.parse(decodeURIComponent(decodeURIComponent(query ?? ""))), [file]);
      }),
      SEED,
    );
  });
});
