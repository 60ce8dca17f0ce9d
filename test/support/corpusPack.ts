// How a set is packed. `npx tsx test/support/corpusPack.ts <tar> <truth.json> <set's folder>...` packs new ones.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { chunk, countBy, once } from "es-toolkit";
import { withoutTimes, withTimes } from "./packedTimes";
import { packText, unpackText } from "./packedText";
import { stepBytes, stepReader } from "./steps";

export const LABELS = "truth.json.br";
export const TEXT = "text.br";
/** The line templates of all sets. A new set only adds to their end. */
const TEMPLATES = join(__dirname, "../corpus/templates.br");
const LARGEST_WINDOW = { params: { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS } };
const TIMES = "times.br";
/** Taking out the ids saves a tenth. */
const IDS = "ids.br";
const ID = /[\da-f]{64}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;
const [NO_ID, NO_UID] = ["<<id>>", "<<uid>>"];
/** A mention is of a new id that never recurs, of one that does, or else a place among those, the latest first. */
const [ONLY, FIRST] = [-1, -2];

export function readLabels(folder: string): string {
  return brotliDecompressSync(readFileSync(join(folder, LABELS))).toString();
}

const sharedTemplates = once(() => brotliDecompressSync(readFileSync(TEMPLATES)).toString("latin1").split("\n"));

/** The tar of a set's runs. */
export function readPack(folder: string): Buffer {
  const read = (name: string) => brotliDecompressSync(readFileSync(join(folder, name)));
  const rest = unpackText(read(TEXT), sharedTemplates());
  return Buffer.from(withTimes(withIds(rest, read(IDS)), read(TIMES)), "latin1");
}

function withIds(text: string, ids: Buffer): string {
  let at = 4;
  const nextMention = stepReader(ids.subarray(at + ids.readUInt32LE()));
  const recent: string[] = [];
  return text.replace(new RegExp(`${NO_ID}|${NO_UID}`, "g"), (blank) => {
    const mention = nextMention();
    const hex =
      mention >= 0 ? recent.splice(mention, 1)[0] : ids.toString("hex", at, (at += blank === NO_ID ? 32 : 16));
    if (mention !== ONLY) recent.unshift(hex);
    return blank === NO_ID ? hex : hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  });
}

function withoutIds(text: string): { rest: string; ids: Buffer } {
  const counts = countBy(text.match(ID) ?? [], (id) => id);
  const [recent, hexes, mentions]: [string[], string[], number[]] = [[], [], []];
  const rest = text.replace(ID, (id) => {
    const place = recent.indexOf(id);
    mentions.push(place >= 0 ? place : counts[id] === 1 ? ONLY : FIRST);
    if (place >= 0) recent.splice(place, 1);
    else hexes.push(id.replaceAll("-", ""));
    if (counts[id] > 1) recent.unshift(id);
    return id.includes("-") ? NO_UID : NO_ID;
  });
  const ids = Buffer.concat([Buffer.alloc(4), Buffer.from(hexes.join(""), "hex")]);
  ids.writeUInt32LE(ids.length - 4);
  return { rest, ids: Buffer.concat([ids, stepBytes(mentions)]) };
}

function writePack(tar: Buffer, labels: Buffer, folder: string): void {
  const { rest: timeless, times } = withoutTimes(tar.toString("latin1"));
  const { rest, ids } = withoutIds(timeless);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, TEXT), brotliCompressSync(packText(rest, sharedTemplates())));
  writeFileSync(join(folder, TIMES), brotliCompressSync(times));
  writeFileSync(join(folder, IDS), brotliCompressSync(ids));
  writeFileSync(join(folder, LABELS), brotliCompressSync(labels));
  assert.ok(readPack(folder).equals(tar), "The pack does not give the tar back.");
}

if (require.main === module) {
  for (const [tar, labels, folder] of chunk(process.argv.slice(2), 3))
    writePack(readFileSync(tar), readFileSync(labels), folder);
  writeFileSync(TEMPLATES, brotliCompressSync(Buffer.from(sharedTemplates().join("\n"), "latin1"), LARGEST_WINDOW));
}
