import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { triage } from "../../../src/analysis/triage";
import type { Triage } from "../../../src/model/answers";
import { type Files, fileOf, folderOf, tarOf, under, zipOf } from "../../support/folders";
import { indexFolder } from "../../support/run";

const SAMPLES = path.join(__dirname, "../../../media/sample");
const TITLE = "Logs of the red run\nana@laptop:~$ cat the-file\n";
const TITLE_LINES = 2;

/** The sample run's files, with their paths from the run's folder. */
const RUN: Record<string, string> = Object.fromEntries(
  readdirSync(SAMPLES, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(path.join(SAMPLES, name)).isFile())
    .map((name) => [name.split(path.sep).slice(2).join("/"), readFileSync(path.join(SAMPLES, name), "utf8")]),
);

function saved(save: (text: string, name: string) => string | Buffer): Files {
  return Object.fromEntries(Object.entries(RUN).map(([name, text]) => [name, save(text, name)]));
}

/** The triage, but for the files' sizes, which the forms are bound to change. */
async function answer(run: string): Promise<Triage> {
  const triaged = await triage(await indexFolder(run));
  return { ...triaged, files: triaged.files.map((file) => ({ ...file, size: 0 })) };
}

/** What the answer says of the failure, with every line moved up by `lines`. */
function findings({ run, failures, causes, skipped, missing }: Triage, lines = 0): unknown {
  const text = JSON.stringify({ run, failures, causes, skipped, missing });
  return JSON.parse(text, (key, value: unknown) => (key === "line" ? Number(value) - lines : value));
}

suite("a run as people save it", () => {
  let clean: Triage;
  suiteSetup(async () => {
    clean = await answer(folderOf(RUN));
    assert.ok(clean.failures.length > 0 && clean.causes.length > 0);
  });

  const forms: Record<string, () => string | Promise<string>> = {
    "with CRLF": () => folderOf(saved((text) => text.replaceAll("\n", "\r\n"))),
    "with a byte order mark": () => folderOf(saved((text) => `\uFEFF${text}`)),
    "in UTF-16 with CRLF": () =>
      folderOf(saved((text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"))),
    "in big-endian UTF-16": () => folderOf(saved((text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16())),
    "gzipped under the same names": () => folderOf(saved((text) => gzipSync(text))),
    "without its last line ends": () => folderOf(saved((text) => text.replace(/\n$/, ""))),
    "under a path with spaces and accents": () =>
      path.join(folderOf(under("Téléchargés/a run", RUN)), "Téléchargés/a run"),
    "as .zip": async () => fileOf("run.zip", await zipOf(RUN)),
    "as .zip with a top folder": async () => fileOf("run.zip", await zipOf(under("exécution 1", RUN))),
    "as .tar": () => fileOf("run.tar", tarOf(under(".", RUN))),
    "as .tar with a top folder": () => fileOf("run.tar", tarOf(under("run", RUN))),
    "as .tar.gz": () => fileOf("run.tar.gz", gzipSync(tarOf(RUN))),
    "as .tar.gz with a top folder": () => fileOf("run.tar.gz", gzipSync(tarOf(under("run", RUN)))),
  };
  for (const [name, save] of Object.entries(forms)) {
    test(`${name} gives the clean run's answer`, async () => assert.deepEqual(await answer(await save()), clean));
  }

  test("gzipped under .gz names gives the clean run's answer", async () => {
    const files = Object.fromEntries(Object.entries(RUN).map(([name, text]) => [`${name}.gz`, gzipSync(text)]));
    const text = JSON.stringify(findings(await answer(folderOf(files))));
    assert.deepEqual(JSON.parse(text.replaceAll(".gz", "")), findings(clean));
  });

  test("with a title and a prompt above each file gives the same findings, two lines down", async () =>
    assert.deepEqual(findings(await answer(folderOf(saved((text) => TITLE + text))), TITLE_LINES), findings(clean)));

  test("with each log's last line cut gives the same findings", async () => {
    const cut = (text: string, name: string): string => (/\.(log|txt)$/.test(name) ? text + text.slice(0, 25) : text);
    assert.deepEqual(findings(await answer(folderOf(saved(cut)))), findings(clean));
  });

  test("with a binary file and a cut gzip lists them, and gives the same causes", async () => {
    const extra = {
      "artifacts/core": Buffer.from([127, 69, 76, 70, 2, 1, 1, 0]),
      "artifacts/x.log": gzipSync("x\n").subarray(0, -4),
    };
    const { causes, skipped } = await answer(folderOf({ ...RUN, ...extra }));
    assert.deepEqual(skipped.map(({ file }) => file).sort(), Object.keys(extra));
    assert.deepEqual(causes, clean.causes);
  });
});
