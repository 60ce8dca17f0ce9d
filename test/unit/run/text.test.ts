import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { constants, gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { openText } from "../../../src/run/text";
import { startUnpacking } from "../../../src/run/unpack/archive";
import { fileOf, folderOf } from "../../support/folders";

const LOG = Array.from(
  { length: 6000 },
  (_, n) => `é ${n} ${createHash("sha256").update(String(n)).digest("hex")}\n`,
).join("");
const FILE = { path: "a.log", size: 0, modified: 0, node: null, component: null, pod: null, log: "a.log" };

async function read(content: string | Buffer, cacheDir = folderOf()): Promise<{ text?: string; problem?: string }> {
  const opened = await openText(folderOf({ "a.log": content }), FILE, startUnpacking(cacheDir));
  if ("reason" in opened) return { problem: opened.reason };
  const bytes = readFileSync(opened.path);
  assert.equal(opened.size, bytes.length);
  return { text: bytes.toString(), ...(opened.problem && { problem: opened.problem }) };
}

suite("a file as text", () => {
  const forms: Record<string, string | Buffer> = {
    "UTF-8 with a mark": `\uFEFF${LOG}`,
    "UTF-16": Buffer.from(`\uFEFF${LOG}`, "utf16le"),
    "big-endian UTF-16": Buffer.from(`\uFEFF${LOG}`, "utf16le").swap16(),
    "bare carriage returns": LOG.replaceAll("\n", "\r"),
    gzip: gzipSync(LOG),
    "gzip twice over": gzipSync(gzipSync(LOG)),
    "gzip in two members": Buffer.concat([gzipSync(LOG.slice(0, 999)), gzipSync(LOG.slice(999))]),
    "gzip padded with zeros": Buffer.concat([gzipSync(LOG), Buffer.alloc(200_000)]),
    "gzipped UTF-16": gzipSync(Buffer.from(`\uFEFF${LOG}`, "utf16le")),
  };
  for (const [name, content] of Object.entries(forms)) {
    test(`reads ${name}`, async () => assert.deepEqual(await read(content), { text: LOG }));
  }

  test("reads a plain file where it lies", async () => {
    const root = folderOf({ "a.log": "x\r\n" });
    assert.deepEqual(await openText(root, FILE, startUnpacking(folderOf())), {
      path: path.join(root, "a.log"),
      size: 3,
    });
  });

  test("keeps an empty file, colours, and the zeros that a crash leaves", async () => {
    for (const text of ["", "\x1b[31mred\x1b[0m\n", `a\n${"\0".repeat(900)}${LOG}`, "\0".repeat(9000) + LOG]) {
      assert.deepEqual(await read(text), { text });
    }
  });

  test("skips a binary file, gzipped or not, and does not guess an encoding", async () => {
    const noise = gzipSync(LOG).subarray(100);
    for (const content of [noise, gzipSync(noise), Buffer.from(LOG, "utf16le")])
      assert.deepEqual(await read(content), { problem: "A binary file, or UTF-16 text without a byte order mark." });
  });

  test("names a compression that it cannot read", async () =>
    assert.match((await read(Buffer.from("fd377a585a00", "hex"))).problem ?? "", /xz\. Unpack it/));

  test("gives all that comes before the cut in a gzip, with the reason", async () => {
    for (const packed of [gzipSync(LOG), gzipSync(LOG.replace(/\w{64}/g, "same ".repeat(200)))]) {
      for (const lost of [3, 50, 1000, 5001]) {
        const cut = packed.subarray(0, -lost);
        const { text, problem = "" } = await read(cut);
        assert.ok(text === gunzipSync(cut, { finishFlush: constants.Z_SYNC_FLUSH }).toString(), `${lost} bytes lost`);
        assert.match(problem, /cut short/);
      }
    }
  });

  test("refuses a file that unpacks to far more than any log does", async () => {
    const member = gzipSync(Buffer.alloc(16 * 1024 ** 2, "a"));
    const cacheDir = folderOf();
    const { problem } = await read(Buffer.concat(Array.from({ length: 20 }, () => member)), cacheDir);
    assert.match(problem ?? "", /unpacks to more than 256 MiB/);
    assert.deepEqual(readdirSync(path.join(cacheDir, "unpacked")), []);
  });

  test("reports a file that has gone", async () =>
    assert.deepEqual(await openText(folderOf(), FILE, startUnpacking(folderOf())), {
      file: "a.log",
      reason: "Cannot be read: no such file or folder.",
    }));

  test("unpacks once, also for readers that race, and again after a change or a deletion", async () => {
    const [root, cacheDir] = [folderOf({ "a.log": gzipSync("one\n") }), folderOf()];
    const open = async (): Promise<string> => {
      const opened = await openText(root, FILE, startUnpacking(cacheDir));
      return "path" in opened ? opened.path : assert.fail(opened.reason);
    };
    assert.equal(new Set(await Promise.all([open(), open(), open()])).size, 1);
    assert.equal(readdirSync(path.join(cacheDir, "unpacked")).length, 1);
    writeFileSync(await open(), "o");
    assert.equal(readFileSync(await open(), "utf8"), "one\n");
    rmSync(await open());
    assert.equal(readFileSync(await open(), "utf8"), "one\n");
    writeFileSync(path.join(root, "a.log"), gzipSync("second\n"));
    assert.equal(readFileSync(await open(), "utf8"), "second\n");
  });

  test("falls back to the temporary folder when the cache cannot be written", async () => {
    const opened = await openText(
      folderOf({ "a.log": gzipSync("x\n") }),
      FILE,
      startUnpacking(fileOf("not a folder", "")),
    );
    assert.ok("path" in opened);
    assert.equal(readFileSync(opened.path, "utf8"), "x\n");
    rmSync(path.dirname(opened.path), { recursive: true });
  });

  test("never loses text silently, wherever a gzip is cut or mangled", () => {
    const packed = gzipSync(LOG);
    const damage = fc.tuple(fc.integer({ min: 10, max: packed.length - 1 }), fc.boolean());
    const property = fc.asyncProperty(damage, async ([at, cut]) => {
      const { text, problem } = await read(cut ? packed.subarray(0, at) : Buffer.from(packed).fill(0x55, at, at + 1));
      assert.ok(problem !== undefined || text === LOG);
    });
    return fc.assert(property, { seed: 3, numRuns: 40 });
  });
});
